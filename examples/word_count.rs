//! Counts words with nested parallel iterators, behind a progress bar.

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::ProgressBar;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tine::prelude::*;

/// Prints the most frequent words of UTF-8 text files, ignoring case.
#[derive(Parser)]
#[command(name = "word_count")]
struct Options {
    /// The files to read
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// How many words to print
    #[arg(long, default_value_t = 10)]
    top: usize,
}

type Counts = HashMap<String, u64>;

fn merge(a: Counts, b: Counts) -> Counts {
    let (mut large, small) = if a.len() < b.len() { (b, a) } else { (a, b) };
    for (word, count) in small {
        *large.entry(word).or_default() += count;
    }
    large
}

fn count_file(path: &Path, bar: &ProgressBar) -> Result<Counts> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))?;
    bar.inc_length(text.len() as u64);
    let count_line = |mut counts: Counts, line: &str| {
        let words = line.split(|c: char| !c.is_alphanumeric());
        for word in words.filter(|word| !word.is_empty()) {
            *counts.entry(word.to_lowercase()).or_default() += 1;
        }
        bar.inc(line.len() as u64);
        counts
    };
    let lines = text.par_split_inclusive('\n');
    Ok(lines
        .fold(Counts::new, count_line)
        .reduce(Counts::new, merge))
}

fn main() -> Result<()> {
    let options = Options::parse();
    let bar = ProgressBar::new(0);
    let counts = (options.files.par_iter())
        .map(|path| count_file(path, &bar))
        .try_reduce(Counts::new, |a, b| Ok(merge(a, b)));
    bar.finish_and_clear();

    let mut ranking: Vec<_> = (counts?.into_iter())
        .map(|(word, count)| (Reverse(count), word))
        .collect();
    ranking.par_sort_unstable();
    let mut out = BufWriter::new(io::stdout());
    for (Reverse(count), word) in ranking.iter().take(options.top) {
        writeln!(out, "{count} {word}")?;
    }
    Ok(out.flush()?)
}
