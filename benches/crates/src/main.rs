//! Runs published crates on rayon and on tine's stand-ins, and compares their outputs and times.
//!
//! The program is built twice. One copy referees, and starts both as its contenders.

mod case;
mod contender;
// Which generators are in use depends on the features.
#[allow(dead_code)]
mod inputs;
mod race;
mod report;
mod serve;
mod workloads;

use std::path::Path;
use std::process::ExitCode;

use case::Case;
use race::Plan;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// `compare` puts the command line together.
fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["--serve", name] => serve::serve(name),
        ["--time", on_tine, ref words @ ..] => time(on_tine.as_ref(), words),
        ["--check", on_tine, ref words @ ..] => check(on_tine.as_ref(), words),
        _ => Err(
            "expected `--time ON_TINE [WORD...]`, `--check ON_TINE [WORD...]` or `--serve CASE`"
                .into(),
        ),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}

fn check(on_tine: &Path, words: &[&str]) -> Result<()> {
    each(&case::choose(workloads::cases(), words)?, |case| {
        let heats = race::run(case, on_tine, &Plan::CHECK)?;
        report::agreed(case, heats.concat().len());
        Ok(())
    })
}

fn time(on_tine: &Path, words: &[&str]) -> Result<()> {
    let timed = workloads::cases().filter(|case| case.workload.timed);
    let cases = case::choose(timed, words)?;
    let mut table = report::Table::start();
    let outcome = each(&cases, |case| {
        table.row(case, &race::run(case, on_tine, &Plan::TIME)?);
        Ok(())
    });
    table.finish();
    outcome
}

/// Goes on past a failure, so that one run shows them all.
fn each(cases: &[Case], mut run: impl FnMut(Case) -> Result<()>) -> Result<()> {
    let mut failures = 0;
    for &case in cases {
        if let Err(error) = run(case) {
            report::failed(case, &error);
            failures += 1;
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(format!("{failures} of {} cases failed", cases.len()).into()),
    }
}
