//! What wall time on few cores cannot show: how well many threads are kept busy (their tasks sleep,
//! so they need no cores), what a rare small call costs in CPU, and how many states a loop makes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const THREADS: usize = 32;

static SLEPT: AtomicU64 = AtomicU64::new(0);

fn task() {
    let start = Instant::now();
    std::thread::sleep(Duration::from_millis(2));
    SLEPT.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
}

fn median(measure: impl FnMut() -> f64) -> f64 {
    let mut samples: Vec<f64> = std::iter::repeat_with(measure).take(5).collect();
    samples.sort_by(f64::total_cmp);
    samples[2]
}

/// The share of all threads' time that `work` spends in tasks.
fn percent_busy(work: &dyn Fn()) -> f64 {
    median(|| {
        SLEPT.store(0, Relaxed);
        let start = Instant::now();
        work();
        100.0 * SLEPT.load(Relaxed) as f64 / (start.elapsed().as_nanos() as f64 * THREADS as f64)
    })
}

/// The process's CPU time for each call, beyond that of the pauses between them.
fn cpu_micros_per_call(call: &dyn Fn()) -> f64 {
    let per_round = |call: &dyn Fn()| {
        let start = cpu_time::ProcessTime::now();
        for _ in 0..100 {
            call();
            std::thread::sleep(Duration::from_millis(2));
        }
        start.elapsed().as_secs_f64() * 1e6 / 100.0
    };
    median(|| per_round(call) - per_round(&|| ()))
}

macro_rules! figures {
    ($lib:ident) => {{
        use $lib::prelude::*;
        fn tree(leaves: usize, left_percent: usize) {
            if leaves == 1 {
                return task();
            }
            let left = (leaves * left_percent / 100).max(1);
            $lib::join(
                || tree(left, left_percent),
                || tree(leaves - left, left_percent),
            );
        }
        let pool = |threads| {
            $lib::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
        };
        let (wide, medium, narrow) = (pool(THREADS), pool(16), pool(8));
        let busy = |work: &(dyn Fn() + Sync)| percent_busy(&|| wide.install(work));
        let items = |len: usize| (0..len).into_par_iter();
        let cluster = |len, start| {
            items(len)
                .filter(|item| (start..start + 640).contains(item))
                .for_each(|_| task())
        };
        let states = || {
            let made = AtomicU64::new(0);
            let slow = |_: &mut u64, _| std::thread::sleep(Duration::from_micros(100));
            narrow.install(|| items(4000).for_each_init(|| made.fetch_add(1, Relaxed), slow));
            made.into_inner() as f64
        };
        let small = || {
            _ = std::hint::black_box(
                medium.install(|| items(100).map(std::hint::black_box).sum::<usize>()),
            )
        };
        [
            (
                "% busy: even loop of 640",
                busy(&|| items(640).for_each(|_| task())),
            ),
            (
                "% busy: 640 slow at the head of 10,000",
                busy(&|| cluster(10_000, 0)),
            ),
            (
                "% busy: 640 slow amid 10,000",
                busy(&|| cluster(10_000, 4_321)),
            ),
            (
                "% busy: 640 slow amid 100,000",
                busy(&|| cluster(100_000, 43_210)),
            ),
            ("% busy: balanced join tree of 640", busy(&|| tree(640, 50))),
            ("% busy: lopsided join tree of 640", busy(&|| tree(640, 85))),
            (
                "% busy: nested loops, 8 x 80",
                busy(&|| items(8).for_each(|_| items(80).for_each(|_| task()))),
            ),
            (
                "% busy: nested loops, 80 x 8",
                busy(&|| items(80).for_each(|_| items(8).for_each(|_| task()))),
            ),
            (
                "CPU us: small call every 2 ms, 16 threads",
                cpu_micros_per_call(&small),
            ),
            ("states: 4,000 slow items, 8 threads", median(states)),
        ]
    }};
}

fn main() {
    println!("{:44} {:>8} {:>8}", "", "tine", "rayon");
    for ((name, ours), (_, theirs)) in figures!(tine).into_iter().zip(figures!(rayon)) {
        println!("{name:44} {ours:8.0} {theirs:8.0}");
    }
}
