//! What a benchmark case is.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// One piece of work, done in several ways.
pub struct Case {
    /// The cases of a family share a geometric mean.
    pub family: &'static str,
    pub name: String,
    /// Builds inputs and pools, so a case that is filtered out costs nothing.
    pub prepare: Box<dyn Fn() -> Vec<Contender>>,
}

impl Case {
    pub fn new(
        family: &'static str,
        name: impl Into<String>,
        prepare: impl Fn() -> Vec<Contender> + 'static,
    ) -> Self {
        Case {
            family,
            name: name.into(),
            prepare: Box::new(prepare),
        }
    }
}

/// One way to do a case's work: `"tine"`, `"sequential"` or the name of a peer.
pub struct Contender {
    pub name: &'static str,
    /// Does the work this many times, and says how long that took.
    pub time: Box<dyn FnMut(u64) -> Duration>,
}

impl Contender {
    /// Times back-to-back calls of `work`.
    pub fn new<R>(name: &'static str, mut work: impl FnMut() -> R + 'static) -> Self {
        let time = Box::new(move |runs| {
            let start = Instant::now();
            for _ in 0..runs {
                black_box(work());
            }
            start.elapsed()
        });
        Contender { name, time }
    }

    /// Times `work` alone, on a fresh input from `setup` each time.
    pub fn with_setup<I, R>(
        name: &'static str,
        mut setup: impl FnMut() -> I + 'static,
        mut work: impl FnMut(I) -> R + 'static,
    ) -> Self {
        let mut once = move || {
            let input = black_box(setup());
            let start = Instant::now();
            let _output = black_box(work(input));
            start.elapsed()
        };
        let time = Box::new(move |runs| (0..runs).map(|_| once()).sum());
        Contender { name, time }
    }
}
