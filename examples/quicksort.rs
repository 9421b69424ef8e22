//! Quicksort, with a `join` for the two sides of each pivot.

use anyhow::{Context, Result};
use clap::Parser;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use tine::{pool, prelude::*};

/// Sorts whole numbers, one to a line.
#[derive(Parser)]
#[command(name = "quicksort")]
struct Options {
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
}

fn quicksort<T: Ord + Send>(items: &mut [T]) {
    if items.len() > 1 {
        // With the median as its pivot, no input makes the recursion deep.
        let (below, _, above) = items.select_nth_unstable(items.len() / 2);
        pool::join(|| quicksort(below), || quicksort(above));
    }
}

fn parse((index, line): (usize, &str)) -> Result<i64> {
    let problem = || format!("line {}: {line:?} is not a 64-bit integer", index + 1);
    line.trim().parse().with_context(problem)
}

fn main() -> Result<()> {
    let text = match Options::parse().file {
        Some(path) => fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?,
        None => io::read_to_string(io::stdin()).context("cannot read standard input")?,
    };
    let lines: Vec<_> = text.par_lines().collect();
    let numbers = lines.into_par_iter().enumerate().map(parse);
    let mut numbers = numbers.collect::<Result<Vec<_>>>()?;
    quicksort(&mut numbers);

    let mut out = BufWriter::new(io::stdout());
    for number in numbers {
        writeln!(out, "{number}")?;
    }
    Ok(out.flush()?)
}
