//! Going over text by characters, words and lines.

use super::collects::three_ways;
use crate::Case;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::HashMap;

/// About `len` bytes of words, a few of them common, in lines of about ten.
fn prose(len: usize) -> String {
    let mut rng = StdRng::seed_from_u64(1);
    let letters: Vec<char> = ('a'..='z').chain(['é']).collect();
    let mut word = || -> String {
        (0..rng.random_range(2..10))
            .map(|_| letters[rng.random_range(0..letters.len())])
            .collect()
    };
    let words: Vec<String> = (0..20_000).map(|_| word()).collect();
    let mut text = String::new();
    while text.len() < len {
        text += &words[(words.len() as f64).powf(rng.random()) as usize - 1];
        text.push(if rng.random_ratio(1, 10) { '\n' } else { ' ' });
    }
    text
}

fn cyrillic(letter: char) -> char {
    char::from_u32(0x400 + u32::from(letter) % 0x100).unwrap_or(letter)
}

type Counts<'a> = HashMap<&'a str, usize>;

fn count<'a>(mut counts: Counts<'a>, word: &'a str) -> Counts<'a> {
    *counts.entry(word).or_default() += 1;
    counts
}

fn add<'a>(mut left: Counts<'a>, right: Counts<'a>) -> Counts<'a> {
    for (word, count) in right {
        *left.entry(word).or_default() += count;
    }
    left
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    macro_rules! case {
        ($name:literal, |$text:ident| $sequential:expr, $parallel:expr) => {
            for len in [100, 10_000, 4_000_000] {
                let name = format!("{} {len}", $name);
                cases.push(three_ways!(
                    "text",
                    name,
                    prose(len),
                    |$text| $sequential,
                    $parallel
                ));
            }
        };
    }
    macro_rules! chain {
        ($name:literal, $std:ident / $parallel:ident ($($pattern:expr)?) $($chain:tt)*) => {
            case!($name, |text| text.$std($($pattern)?)$($chain)*, text.$parallel($($pattern)?)$($chain)*)
        };
    }
    chain!("sum chars", chars / par_chars().map(u64::from).sum::<u64>());
    chain!(
        "upper case",
        chars
            / par_chars()
                .map(|c| c.to_ascii_uppercase())
                .collect::<String>()
    );
    chain!(
        "utf16",
        encode_utf16 / par_encode_utf16().collect::<Vec<_>>()
    );
    chain!(
        "to cyrillic",
        chars / par_chars().map(cyrillic).collect::<String>()
    );
    chain!("longest line", lines / par_lines().map(str::len).max());
    chain!("split", split / par_split(' ').collect::<Vec<_>>());
    chain!("no separator", split / par_split('\0').count());
    chain!(
        "join words",
        split_whitespace / par_split_whitespace().collect::<String>()
    );
    chain!(
        "ascii words",
        split_ascii_whitespace / par_split_ascii_whitespace().count()
    );
    chain!("matches", matches / par_matches(['a', 'é']).count());
    case!(
        "word count",
        |text| text.split_whitespace().fold(Counts::new(), count),
        (text.par_split_whitespace().fold(Counts::new, count)).reduce(Counts::new, add)
    );
    cases
}
