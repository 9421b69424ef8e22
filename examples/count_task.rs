//! Sums `0..=END` by fork/join, in the manner of Java's classic `CountTask`.

use std::process::ExitCode;
use tine::pool::{RecursiveTask, Subtasks};

const USAGE: &str = "usage: count_task [END]\nSums the numbers from 0 to END (default 200000).";

/// A range of at most this many numbers is summed directly.
const THRESHOLD: u128 = 10_000;
const PARTS: u128 = 100;

/// The numbers in `start..end`. Wide enough that no `u64` makes the sum overflow.
struct CountTask {
    start: u128,
    end: u128,
}

impl RecursiveTask for CountTask {
    type Output = u128;

    fn compute(self, subtasks: &Subtasks<Self>) -> u128 {
        let len = self.end - self.start;
        if len <= THRESHOLD {
            return (self.start..self.end).sum();
        }
        let boundary = |part| self.start + len * part / PARTS;
        let subtask = |part| CountTask {
            start: boundary(part),
            end: boundary(part + 1),
        };
        let forks: Vec<_> = (0..PARTS)
            .map(|part| subtasks.fork(subtask(part)))
            .collect();
        forks.into_iter().map(|fork| fork.join()).sum()
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let last = match &arguments[..] {
        [] => Ok(200_000),
        [help] if help == "--help" => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        [end] => (end.to_string_lossy().parse::<u64>())
            .map_err(|error| format!("END must be a whole number from 0 up, not {end:?}: {error}")),
        _ => Err("too many arguments".to_owned()),
    };
    match last {
        Ok(last) => {
            let end = u128::from(last) + 1;
            println!("{}", CountTask { start: 0, end }.invoke());
            ExitCode::SUCCESS
        }
        Err(problem) => {
            eprintln!("count_task: {problem}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}
