//! Writes a timeline of two loops, one even and one with a single long item.

use anyhow::{Context, Result};
use clap::Parser;
use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;
use tine::prelude::*;
use tracing::info_span;
use tracing_subscriber::prelude::*;

/// Writes a trace that Perfetto or chrome://tracing can open.
#[derive(Parser)]
#[command(name = "timeline")]
struct Options {
    /// The file to create, which must not exist
    output: PathBuf,
}

/// Sleeps, so that the picture is the same on any number of cores.
fn row(millis: u64) {
    info_span!("row").in_scope(|| std::thread::sleep(Duration::from_millis(millis)));
}

fn main() -> Result<()> {
    let Options { output } = Options::parse();
    let file = File::create_new(&output).with_context(|| format!("cannot create {output:?}"))?;
    let (layer, _written_on_drop) = tracing_chrome::ChromeLayerBuilder::new()
        .writer(file)
        .build();
    tracing_subscriber::registry().with(layer).init();

    let pool = tine::ThreadPoolBuilder::new().num_threads(4).build()?;
    let rows =
        |millis: fn(u64) -> u64| pool.install(|| (0..24).into_par_iter().map(millis).for_each(row));
    info_span!("even").in_scope(|| rows(|_| 4));
    info_span!("uneven").in_scope(|| rows(|at| if at == 10 { 27 } else { 3 }));
    pool.shutdown_and_wait();
    Ok(())
}
