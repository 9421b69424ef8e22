//! Reductions whose operation gets slower as its operands grow, and some whose operation does not.

use crate::kernel;
use crate::loops::words;
use num_bigint::BigUint;
use std::collections::HashMap;
use tine_benches::Case;

const FEW: [usize; 3] = [2_000, 10_000, 50_000];
const MANY: [usize; 3] = [2_000, 50_000, 1_000_000];

fn merged(left: Vec<u32>, right: Vec<u32>) -> Vec<u32> {
    let mut all = [left, right].concat();
    all.sort();
    all
}

fn appended<T>(mut left: Vec<T>, mut right: Vec<T>) -> Vec<T> {
    left.append(&mut right);
    left
}

fn counted(mut counts: HashMap<u32, u32>, (key, count): (u32, u32)) -> HashMap<u32, u32> {
    *counts.entry(key).or_default() += count;
    counts
}

#[rustfmt::skip]
pub fn cases() -> Vec<Case> {
    let mut all = Vec::new();
    kernel!(all, "growing", "factorial", FEW, |len| len, |len| (1..=*len).into_par_iter().map(BigUint::from).product::<BigUint>());
    kernel!(all, "growing", "fold and product", FEW, words, |v| v.par_iter().fold(|| BigUint::from(1_u8), |total, n| total * (n | 1)).product::<BigUint>());
    kernel!(all, "growing", "format", FEW, words, |v| v.par_iter().map(u32::to_string).reduce(String::new, |a, b| format!("{a}{b}")));
    kernel!(all, "growing", "sorted lists", FEW, words, |v| v.par_iter().map(|n| vec![*n]).reduce_with(merged));

    kernel!(all, "not growing", "append", MANY, words, |v| v.par_iter().map(|n| vec![*n; 3]).reduce(Vec::new, appended));
    kernel!(all, "not growing", "merge maps", MANY, words, |v| v.par_iter().map(|n| (*n, 1)).fold(HashMap::new, counted).reduce(HashMap::new, |a, b| b.into_iter().fold(a, counted)));
    kernel!(all, "not growing", "uneven lines", [2_000, 50_000], words, |v| v.par_iter().flat_map_iter(|&n| (0..(n % 8).pow(2)).map(move |word| (n.rotate_left(word) >> 12, 1))).fold(HashMap::new, counted).reduce(HashMap::new, |a, b| b.into_iter().fold(a, counted)));
    kernel!(all, "not growing", "histogram", MANY, words, |v| v.par_iter().fold(|| vec![0_u32; 1 << 16], |mut bins, n| { bins[*n as usize >> 16] += 1; bins }).reduce_with(|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect()));
    kernel!(all, "not growing", "ever slower items", [500, 5_000], |len| len, |len| (0..*len).into_par_iter().map(|n| (tine_benches::inputs::burn(n as u64) as u32, 1)).fold(HashMap::new, counted).reduce(HashMap::new, |a, b| b.into_iter().fold(a, counted)));
    all
}
