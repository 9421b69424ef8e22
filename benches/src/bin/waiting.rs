//! What waiting costs, and how callers share a pool. Items sleep, to stand in for cores.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

fn nap(micros: u64) {
    thread::sleep(Duration::from_micros(micros));
}

fn millis(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(measure: impl FnMut() -> f64) -> f64 {
    let mut samples: Vec<f64> = std::iter::repeat_with(measure).take(5).collect();
    samples.sort_by(f64::total_cmp);
    samples[2]
}

/// Runs `measure` after `threads` other threads have been repeating `background` for 20 ms.
fn amid(threads: usize, background: impl Fn() + Sync, measure: impl FnOnce()) -> f64 {
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    background();
                }
            });
        }
        nap(20_000);
        let took = millis(measure);
        is_over.store(true, Relaxed);
        took
    })
}

macro_rules! figures {
    ($lib:ident, $builder:expr) => {{
        use $lib::prelude::*;
        let pool = |threads| $builder.num_threads(threads).build().unwrap();
        let (two, eight, wide) = (pool(2), pool(8), pool(32));
        let naps = |len: u64, micros| (0..len).into_par_iter().for_each(|_| nap(micros));
        let tiny_call = |long: &(dyn Fn() + Sync)| {
            median(|| amid(1, || two.install(long), || two.install(|| ())))
        };
        let one_long_item = || {
            let item = |item| nap(1000 + item * 300_000);
            (0..2_u64).into_par_iter().for_each(item)
        };
        let group = |group| {
            let (len, micros) = if group == 250 { (400, 1000) } else { (20, 0) };
            (0..len)
                .into_par_iter()
                .filter(move |_| micros > 0)
                .map(move |_| nap(micros))
        };
        let groups = || (0..500).into_par_iter().flat_map(group).for_each(drop);
        let numbers: Vec<u32> = (0..1000).collect();
        let sums = |threads| {
            let pool = pool(threads);
            let sum = || black_box(&numbers).par_iter().sum::<u32>();
            median(|| millis(|| (0..1000).for_each(|_| _ = black_box(pool.install(sum)))))
        };
        let spawns = || {
            two.scope(|scope| {
                let spawn = |item| scope.spawn(move |_| _ = black_box(item));
                (0..10_000_000).into_par_iter().for_each(spawn)
            })
        };
        let short_call = || eight.install(|| nap(100));
        [
            (
                "ms: a tiny call while a loop waits for an item of 300 ms, 2 threads",
                tiny_call(&one_long_item),
            ),
            (
                "ms: a tiny call while 600 items of 1 ms fill 2 threads",
                tiny_call(&|| naps(600, 1000)),
            ),
            (
                "ms: 640 items of 1 ms amid 16 callers of short calls, 8 threads",
                median(|| amid(16, short_call, || eight.install(|| naps(640, 1000)))),
            ),
            (
                "ms: 96 items of 50 ms, 32 threads",
                median(|| millis(|| wide.install(|| naps(96, 50_000)))),
            ),
            (
                "ms: 400 items of 1 ms in one of 500 quick groups, 32 threads",
                median(|| millis(|| wide.install(groups))),
            ),
            ("us: a sum of 1,000 items, 2 threads", sums(2)),
            ("us: the same, 16 threads", sums(16)),
            ("us: the same, 128 threads", sums(128)),
            (
                "ms: 10 million scope spawns from a loop, 2 threads",
                median(|| millis(spawns)),
            ),
        ]
    }};
}

fn main() {
    let open = figures!(tine, tine::ThreadPoolBuilder::new().caller_runs(true));
    let fixed = figures!(tine, tine::ThreadPoolBuilder::new().caller_runs(false));
    let rayon = figures!(rayon, rayon::ThreadPoolBuilder::new());
    println!("{:68} {:>8} {:>8} {:>8}", "", "open", "fixed", "rayon");
    for (((name, open), (_, fixed)), (_, rayon)) in open.into_iter().zip(fixed).zip(rayon) {
        println!("{name:68} {open:8.2} {fixed:8.2} {rayon:8.2}");
    }
}
