//! Slices in pieces, drains, the small sources and tree walks.

use crate::{Case, Contender};
use std::hint::black_box;

const SIZES: [(&str, usize); 3] = [("100", 100), ("10k", 10_000), ("2M", 2_000_000)];

pub(super) fn numbers(len: usize) -> Vec<u64> {
    (0..len as u64).map(|item| scramble(item, 2)).collect()
}

/// About a nanosecond and a half for each round.
pub(super) fn scramble(seed: u64, rounds: u32) -> u64 {
    let mix = |state: u64, _| (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (0..rounds).fold(seed + 1, mix) >> 40
}

fn total(items: &[u64]) -> u64 {
    items.iter().sum()
}

/// The children of a node in a complete binary tree of `len` nodes.
fn heap(len: usize) -> impl Fn(&usize) -> std::ops::Range<usize> + Copy {
    move |&node| 2 * node + 1..(2 * node + 3).min(len)
}

/// The children of a tree of `size` nodes, nine tenths of them on one side.
fn lopsided(&size: &usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
    let small = (size - 1) / 10;
    [size - 1 - small, small]
        .into_iter()
        .filter(|&size| size > 0)
}

fn sum_tree<I: Iterator<Item = usize>>(root: usize, children: impl Fn(&usize) -> I) -> usize {
    let (mut pending, mut sum) = (vec![root], 0);
    while let Some(node) = pending.pop() {
        sum += node;
        pending.extend(children(&node));
    }
    sum
}

/// Adds a case for each size. The parallel code is compiled once for each library, as `$library`.
macro_rules! compare {
    ($cases:ident, $family:literal, $name:expr, $sizes:expr, |$items:ident, $library:ident| $sequential:expr, $parallel:expr) => {
        for &(label, len) in &$sizes {
            $cases.push(Case::new($family, format!("{} {label}", $name), move || {
                vec![
                    compare!(@"tine", len, $items, {
                        use tine::{self as $library};
                        use $library::prelude::*;
                        $parallel
                    }),
                    compare!(@"sequential", len, $items, $sequential),
                    compare!(@"rayon", len, $items, {
                        use rayon::{self as $library};
                        use $library::prelude::*;
                        $parallel
                    }),
                ]
            }));
        }
    };
    (@$contender:literal, $len:ident, $items:ident, $work:expr) => {{
        let mut items = numbers($len);
        Contender::new($contender, move || {
            let $items = black_box(&mut items);
            $work
        })
    }};
}

pub fn cases() -> Vec<Case> {
    [slices(), others()].into_iter().flatten().collect()
}

fn slices() -> Vec<Case> {
    let mut cases = Vec::new();
    compare!(
        cases,
        "sources",
        "chunks",
        SIZES,
        |items, lib| items.chunks(16).map(total).max(),
        items.par_chunks(16).map(total).max()
    );
    compare!(
        cases,
        "sources",
        "rchunks_exact_mut",
        SIZES,
        |items, lib| items.rchunks_exact_mut(8).for_each(<[u64]>::reverse),
        items.par_rchunks_exact_mut(8).for_each(<[u64]>::reverse)
    );
    compare!(
        cases,
        "sources",
        "windows",
        SIZES,
        |items, lib| items.windows(4).map(total).sum::<u64>(),
        items.par_windows(4).map(total).sum::<u64>()
    );
    compare!(
        cases,
        "sources",
        "array_windows",
        SIZES,
        |items, lib| items.array_windows().filter(|[a, b]| a < b).count(),
        items.par_array_windows().filter(|[a, b]| a < b).count()
    );
    compare!(
        cases,
        "sources",
        "split",
        SIZES,
        |items, lib| items.split(|item| item % 16 == 0).map(total).max(),
        items.par_split(|item| item % 16 == 0).map(total).max()
    );
    compare!(
        cases,
        "sources",
        "split, no separator",
        SIZES,
        |items, lib| items.split(|&item| item == u64::MAX).count(),
        items.par_split(|&item| item == u64::MAX).count()
    );
    compare!(
        cases,
        "sources",
        "split, long pieces",
        SIZES,
        |items, lib| items.split(|item| item % 65536 == 0).map(total).max(),
        items.par_split(|item| item % 65536 == 0).map(total).max()
    );
    compare!(
        cases,
        "sources",
        "chunk_by",
        SIZES,
        |items, lib| items.chunk_by(|a, b| a % 16 != b % 16).map(total).max(),
        items.par_chunk_by(|a, b| a % 16 != b % 16).map(total).max()
    );
    compare!(
        cases,
        "sources",
        "chunk_by, one group",
        SIZES,
        |items, lib| items.chunk_by(|a, b| a + b != u64::MAX).count(),
        items.par_chunk_by(|a, b| a + b != u64::MAX).count()
    );
    cases
}

fn others() -> Vec<Case> {
    let mut cases = Vec::new();
    compare!(
        cases,
        "sources",
        "clone and drain",
        SIZES,
        |items, lib| items
            .clone()
            .drain(9..)
            .map(|item| scramble(item, 2))
            .sum::<u64>(),
        items
            .clone()
            .par_drain(9..)
            .map(|item| scramble(item, 2))
            .sum::<u64>()
    );
    compare!(
        cases,
        "sources",
        "tuple",
        SIZES,
        |items, lib| items
            .iter()
            .zip(&items[1..])
            .zip(&items[2..])
            .map(|((a, b), c)| (a * b) ^ c)
            .sum::<u64>(),
        (&items[..], &items[1..], &items[2..])
            .into_par_iter()
            .map(|(a, b, c)| (a * b) ^ c)
            .sum::<u64>()
    );
    compare!(
        cases,
        "sources",
        "repeat_n",
        SIZES,
        |items, lib| Vec::from_iter(std::iter::repeat_n(items[0], items.len())),
        Vec::from_par_iter(lib::iter::repeat_n(items[0], items.len()))
    );
    compare!(
        cases,
        "sources",
        "flat_map of options",
        SIZES,
        |items, lib| items
            .iter()
            .flat_map(|item| item.checked_sub(1 << 20))
            .sum::<u64>(),
        items
            .par_iter()
            .flat_map(|item| item.checked_sub(1 << 20))
            .sum::<u64>()
    );
    compare!(
        cases,
        "sources",
        "flat_map of arrays",
        SIZES,
        |items, lib| items
            .iter()
            .flat_map(|&item| [item, item >> 1, item >> 2])
            .sum::<u64>(),
        items
            .par_iter()
            .flat_map(|&item| [item, item >> 1, item >> 2])
            .sum::<u64>()
    );
    compare!(
        cases,
        "sources",
        "walk_tree_prefix",
        SIZES,
        |items, lib| sum_tree(0, heap(items.len())),
        lib::iter::walk_tree_prefix(0, heap(items.len())).sum::<usize>()
    );
    compare!(
        cases,
        "sources",
        "walk_tree_postfix",
        SIZES,
        |items, lib| sum_tree(0, heap(items.len())),
        lib::iter::walk_tree_postfix(0, heap(items.len())).sum::<usize>()
    );
    compare!(
        cases,
        "sources",
        "walk_tree, lopsided",
        SIZES,
        |items, lib| sum_tree(items.len(), lopsided),
        lib::iter::walk_tree(items.len(), lopsided).sum::<usize>()
    );
    cases
}
