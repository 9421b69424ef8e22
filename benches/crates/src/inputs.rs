//! Inputs that are the same in every process.

use std::hash::{DefaultHasher, Hash, Hasher};

pub fn numbers(seed: u64) -> impl Iterator<Item = u64> {
    (0u64..).map(move |i| {
        let mut hasher = DefaultHasher::new();
        (seed, i).hash(&mut hasher);
        hasher.finish()
    })
}

/// Between 0 and 1.
pub fn fractions(seed: u64) -> impl Iterator<Item = f32> {
    numbers(seed).map(|n| f32::from(n as u16) / 65536.0)
}

/// A square of RGB pixels: gradients under a little noise, which compress as a photograph does.
pub fn picture(side: usize, seed: u64) -> Vec<u8> {
    (0..side * side)
        .zip(numbers(seed))
        .flat_map(|(i, noise)| {
            let (x, y, noise) = (i % side, i / side, noise.to_le_bytes());
            let smooth = [2 * x, 2 * y, x + y];
            [0, 1, 2].map(|c| (smooth[c] * 120 / side) as u8 + noise[c] % 8)
        })
        .collect()
}

/// Lines of 5 to 24 made-up words, a few of which are far more common than the rest.
pub fn sentences(count: usize, seed: u64) -> Vec<String> {
    let word = |rank: u64| -> String {
        let letters = numbers(rank).map(|n| char::from(b'a' + (n % 26) as u8));
        letters.take(2 + rank as usize % 8).collect()
    };
    let mut words = fractions(!seed).map(|f| word(5000f32.powf(f) as u64));
    numbers(seed)
        .take(count)
        .map(|n| Vec::from_iter(words.by_ref().take(5 + (n % 20) as usize)).join(" "))
        .collect()
}
