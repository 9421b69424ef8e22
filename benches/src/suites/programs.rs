//! Whole programs, written once against rayon's API.

use crate::inputs::numbers;
use crate::{Case, race};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

type Point = [f64; 3];

fn pull(on: &Point, by: &Point) -> Point {
    let gap = [0, 1, 2].map(|axis| by[axis] - on[axis]);
    let squared = gap.iter().map(|side| side * side).sum::<f64>() + 0.01;
    gap.map(|side| side / (squared * squared.sqrt()))
}

fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

fn n_body(bodies: usize) -> Case {
    Case::new("programs", format!("n-body, {bodies}"), move || {
        let places: Vec<Point> = numbers(3 * bodies)
            .as_chunks()
            .0
            .iter()
            .map(|at: &[u64; 3]| at.map(|n| n as f64 * 1e-9))
            .collect();
        race!(
            places,
            |all| all
                .iter()
                .map(|a| all.iter().map(|b| pull(a, b)).fold([0.0; 3], plus))
                .collect::<Vec<_>>(),
            all.par_iter()
                .map(|a| all.par_iter().map(|b| pull(a, b)).reduce(|| [0.0; 3], plus))
                .collect::<Vec<_>>()
        )
    })
}

fn shade(pixel: usize, side: usize) -> u8 {
    let scaled = |at: usize| at as f64 / side as f64 * 2.5;
    let (re, im) = (scaled(pixel % side) - 2.0, scaled(pixel / side) - 0.5);
    let orbit = std::iter::successors(Some((re, im)), |(x, y)| {
        Some((x * x - y * y + re, 2.0 * x * y + im))
    });
    orbit
        .take(255)
        .take_while(|(x, y)| x * x + y * y < 4.0)
        .count() as u8
}

fn mandelbrot(side: usize) -> Case {
    Case::new(
        "programs",
        format!("Mandelbrot, {side} x {side}"),
        move || {
            race!(
                side,
                |&side| (0..side * side)
                    .map(|pixel| shade(pixel, side))
                    .collect::<Vec<_>>(),
                (0..side * side)
                    .into_par_iter()
                    .map(|pixel| shade(pixel, side))
                    .collect::<Vec<_>>()
            )
        },
    )
}

macro_rules! queens {
    ($iterate:ident, $size:expr) => {{
        fn place(size: u32, columns: u32, left: u32, right: u32) -> u64 {
            if columns.count_ones() == size {
                return 1;
            }
            let free = (0..size)
                .$iterate()
                .map(|column| 1 << column)
                .filter(|bit| (columns | left | right) & bit == 0);
            free.map(|bit| place(size, columns | bit, (left | bit) << 1, (right | bit) >> 1))
                .sum()
        }
        place($size, 0, 0, 0)
    }};
}

fn n_queens(size: u32) -> Case {
    Case::new("programs", format!("n-queens, {size}"), move || {
        race!(
            size,
            |&size| queens!(into_iter, size),
            queens!(into_par_iter, size)
        )
    })
}

fn row_times(row: &[f32], matrix: &[f32], product: &mut [f32]) {
    for (factor, other) in row.iter().zip(matrix.chunks(row.len())) {
        product
            .iter_mut()
            .zip(other)
            .for_each(|(sum, cell)| *sum += factor * cell);
    }
}

fn matrix_product(side: usize) -> Case {
    Case::new("programs", format!("matrix multiply, {side}"), move || {
        let matrix: Vec<f32> = numbers(side * side)
            .into_iter()
            .map(|n| (n % 100) as f32)
            .collect();
        race!(
            matrix,
            |m| {
                let mut product = vec![0.0; m.len()];
                product
                    .chunks_mut(side)
                    .zip(m.chunks(side))
                    .for_each(|(out, row)| row_times(row, m, out));
                product
            },
            {
                let mut product = vec![0.0; m.len()];
                product
                    .par_chunks_mut(side)
                    .zip(m.par_chunks(side))
                    .for_each(|(out, row)| row_times(row, m, out));
                product
            }
        )
    })
}

macro_rules! levels {
    ($iterate:ident, $edges:expr) => {{
        let seen: Vec<_> = $edges.iter().map(|_| AtomicBool::new(false)).collect();
        let is_new =
            |node: &&usize| !seen[**node].load(Relaxed) && !seen[**node].swap(true, Relaxed);
        let widen = |frontier: &Vec<usize>| {
            let next: Vec<_> = frontier
                .$iterate()
                .flat_map(|&node| &$edges[node])
                .filter(is_new)
                .copied()
                .collect();
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(vec![0]), widen).count()
    }};
}

/// Each node has edges to nodes within `reach` of it, so a short reach makes many small levels.
fn breadth_first(name: &str, nodes: usize, reach: usize) -> Case {
    Case::new(
        "programs",
        format!("breadth-first search, {name}"),
        move || {
            let hops = numbers(nodes * 6);
            let from = |(node, hops): (usize, &[u64])| {
                hops.iter()
                    .map(|hop| (node + *hop as usize % reach) % nodes)
                    .collect()
            };
            let edges: Vec<Vec<usize>> = hops.chunks(6).enumerate().map(from).collect();
            race!(
                edges,
                |edges| levels!(iter, edges),
                levels!(par_iter, edges)
            )
        },
    )
}

type Counts<'a> = HashMap<&'a str, usize>;

fn tally<'a>(mut counts: Counts<'a>, (word, count): (&'a str, usize)) -> Counts<'a> {
    *counts.entry(word).or_default() += count;
    counts
}

fn word_count(words: usize) -> Case {
    Case::new("programs", format!("word count, {words}"), move || {
        let text: String = numbers(words)
            .iter()
            .map(|n| format!("w{} ", n % (n % 50_000 + 1)))
            .collect();
        race!(
            text,
            |text| text
                .split_whitespace()
                .map(|word| (word, 1))
                .fold(Counts::new(), tally)
                .len(),
            {
                let runs = text
                    .par_split_whitespace()
                    .map(|word| (word, 1))
                    .fold(Counts::new, tally);
                runs.reduce(Counts::new, |left, right| {
                    right.into_iter().fold(left, tally)
                })
                .len()
            }
        )
    })
}

pub fn cases() -> Vec<Case> {
    vec![
        n_body(64),
        n_body(1500),
        mandelbrot(400),
        n_queens(10),
        matrix_product(32),
        matrix_product(384),
        breadth_first("few wide levels", 200_000, 200_000),
        breadth_first("many narrow levels", 200_000, 300),
        word_count(1_000_000),
    ]
}
