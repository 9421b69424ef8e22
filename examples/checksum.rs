//! Hashes files on a bounded `ThreadPoolExecutor`, and prints its stats.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tine::executor::{Queue, Rejection, ThreadPoolExecutor, sizing};
use walkdir::WalkDir;

/// Prints the SHA-256 of every file below a directory, in the format of sha256sum.
/// Links below it are not followed.
#[derive(Parser)]
#[command(name = "checksum")]
struct Options {
    /// The directory to walk
    directory: PathBuf,
    /// The most threads to read with [default: one more than the cores]
    #[arg(long)]
    threads: Option<NonZero<usize>>,
}

fn sha256(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = Sha256::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let len = chunk.len();
        reader.consume(len);
    }
    let digest = hasher.finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn line_for(path: &Path) -> Result<String> {
    let digest = sha256(path).with_context(|| format!("cannot read {path:?}"))?;
    let name = path.to_string_lossy();
    // A leading backslash marks an escaped name, so that no name can pass for a second line.
    let escaped = name.replace('\\', r"\\").replace('\n', r"\n");
    let mark = if escaped == name { "" } else { r"\" };
    Ok(format!("{mark}{digest}  {escaped}"))
}

fn main() -> Result<()> {
    let options = Options::parse();
    let threads = (options.threads).map_or_else(sizing::cpu_bound_with_spare, NonZero::get);
    let pool = ThreadPoolExecutor::builder()
        .core_threads(threads)
        .queue(Queue::Bounded(64))
        .rejection(Rejection::Block(Duration::MAX))
        .time_tasks(true)
        .build()?;

    let mut failures = 0;
    let mut report = |error: anyhow::Error| {
        eprintln!("{error:#}");
        failures += 1;
    };
    let mut lines = Vec::new();
    for entry in WalkDir::new(&options.directory).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                lines.push(pool.submit(move || line_for(entry.path()))?);
            }
            Ok(_) => {}
            Err(error) => report(error.into()),
        }
    }
    for line in lines {
        match line.join()? {
            Ok(line) => writeln!(io::stdout(), "{line}")?,
            Err(error) => report(error),
        }
    }

    let stats = pool.stats();
    let (files, threads) = (stats.completed, stats.largest_pool_size);
    eprintln!("files: {files}, threads: {threads}");
    if let Some(times) = stats.task_times {
        eprintln!(
            "a file took {:.1?} on average, {:.1?} at most",
            times.mean, times.longest
        );
    }
    ensure!(failures == 0, "{failures} of the paths could not be read");
    Ok(())
}
