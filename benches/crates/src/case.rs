//! What a workload provides, and how its cases are named.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::Result;

/// One use of one crate.
pub struct Workload {
    pub name: &'static str,
    pub sizes: &'static [Size],
    pub prepare: fn(usize) -> Job,
    /// If not, it only takes part in the output check.
    pub timed: bool,
}

/// An input's size, in the unit that the workload's `prepare` documents.
#[derive(Clone, Copy)]
// Which kinds are in use depends on the features.
#[allow(dead_code)]
pub enum Size {
    Small(usize),
    Large(usize),
    /// The length of a loop that has next to no work.
    Cheap(usize),
}

impl Size {
    /// The cases of a group are averaged together.
    pub fn group(self) -> &'static str {
        match self {
            Self::Small(_) => "small",
            Self::Large(_) => "large",
            Self::Cheap(_) => "cheap",
        }
    }
}

/// A workload at one of its sizes.
#[derive(Clone, Copy)]
pub struct Case {
    pub workload: &'static Workload,
    pub size: Size,
}

impl Case {
    pub fn name(self) -> String {
        match self.size {
            Size::Cheap(len) => format!("{}/{len}-items", self.workload.name),
            size => format!("{}/{}", self.workload.name, size.group()),
        }
    }

    pub fn prepare(self) -> Job {
        let (Size::Small(size) | Size::Large(size) | Size::Cheap(size)) = self.size;
        (self.workload.prepare)(size)
    }
}

/// The cases whose names contain any of the words, or all of them if there are no words.
pub fn choose(cases: impl Iterator<Item = Case>, words: &[&str]) -> Result<Vec<Case>> {
    let cases: Vec<Case> = cases.collect();
    let words = if words.is_empty() { &[""] } else { words };
    for word in words {
        if !cases.iter().any(|case| case.name().contains(word)) {
            let names: Vec<String> = cases.iter().map(|case| case.name()).collect();
            return Err(format!("no case's name contains {word:?}; there are {names:?}").into());
        }
    }
    let wanted = |case: &Case| words.iter().any(|word| case.name().contains(word));
    Ok(cases.into_iter().filter(wanted).collect())
}

pub struct Turn {
    /// The mean time of a run.
    pub seconds: f64,
    /// A hash of the last run's output.
    pub digest: u64,
}

/// A case with its input in place. It runs back to back for the given time, and at least once.
pub type Job = Box<dyn Fn(Duration) -> Turn>;

/// Only `run` is timed. `comparable` turns its output into what the contenders must agree on.
pub fn job<T, H: Hash>(
    run: impl Fn() -> T + 'static,
    comparable: impl Fn(T) -> H + 'static,
) -> Job {
    Box::new(move |length| {
        let start = Instant::now();
        let mut runs = 0;
        loop {
            let output = black_box(run());
            let elapsed = start.elapsed();
            runs += 1;
            if elapsed >= length {
                let mut hasher = DefaultHasher::new();
                comparable(output).hash(&mut hasher);
                return Turn {
                    seconds: elapsed.as_secs_f64() / f64::from(runs),
                    digest: hasher.finish(),
                };
            }
        }
    })
}
