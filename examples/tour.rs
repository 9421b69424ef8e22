//! The main uses of tine, each timed beside the sequential code.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};
use tine::{pool, prelude::*};

fn fib(n: u32) -> u64 {
    if n < 2 {
        n.into()
    } else {
        fib(n - 1) + fib(n - 2)
    }
}

fn parallel_fib(n: u32) -> u64 {
    if n < 2 {
        return n.into();
    }
    let (a, b) = pool::join(|| parallel_fib(n - 1), || parallel_fib(n - 2));
    a + b
}

/// How many steps of the Collatz rule lead from `n` to 1.
fn collatz(&(mut n): &u64) -> u32 {
    let mut steps = 0;
    while n > 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

/// The result, and the best of a few times.
fn timed<R>(work: impl Fn() -> R) -> (R, Duration) {
    let once = |_| {
        let start = Instant::now();
        (black_box(work()), start.elapsed())
    };
    (0..7)
        .map(once)
        .min_by_key(|(_, time)| *time)
        .expect("it ran")
}

fn compare<R: PartialEq + Debug>(name: &str, sequential: impl Fn() -> R, parallel: impl Fn() -> R) {
    let ((expected, before), (result, after)) = (timed(sequential), timed(parallel));
    assert_eq!(result, expected);
    let result = format!("{result:?}");
    println!("{name:36} {result:>12} {before:>12.1?} {after:>12.1?}");
}

fn main() {
    let title = format!("on {} threads", pool::current_num_threads());
    println!(
        "{title:36} {:>12} {:>12} {:>12}",
        "result", "sequential", "tine"
    );

    // `black_box` keeps the compiler from replacing each loop with a formula.
    compare::<u64>(
        "sum of 0..200_000",
        || (0..200_000_u64).map(black_box).sum(),
        || (0..200_000_u64).into_par_iter().map(black_box).sum(),
    );
    compare::<u64>(
        "sum of 0..=200_000",
        || (0..=200_000_u64).map(black_box).sum(),
        || (0..=200_000_u64).into_par_iter().map(black_box).sum(),
    );
    compare(
        "fib(32), a join for every call",
        || fib(black_box(32)),
        || parallel_fib(black_box(32)),
    );

    let data: Vec<u64> = (1..=200_000).collect();
    let longest = |steps: Vec<u32>| steps.into_iter().max().unwrap_or(0);
    compare(
        "longest Collatz path, with_threshold",
        || longest(data.iter().map(collatz).collect()),
        || {
            longest(
                data.par_iter()
                    .with_threshold(10_000)
                    .map(collatz)
                    .collect(),
            )
        },
    );
}
