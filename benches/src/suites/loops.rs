//! Loops: small, nested, uneven and even.

use crate::inputs::{burn, numbers};
use crate::{Case, Contender, race};
use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

/// The sum of `work` over `items`, by all five contenders.
fn mapped_sum(
    items: Vec<u64>,
    work: impl Fn(&u64) -> u64 + Copy + Send + Sync + 'static,
) -> Vec<Contender> {
    let items = Rc::new(items);
    let mut all = race!(
        items.clone(),
        |items| items.iter().map(work).sum::<u64>(),
        items.par_iter().map(work).sum::<u64>()
    );
    let shared = items.clone();
    all.push(Contender::new("orx-parallel", move || {
        use orx_parallel::*;
        black_box(&shared[..]).into_par().map(work).sum::<u64>()
    }));
    use paralight::prelude::*;
    let builder = ThreadPoolBuilder {
        num_threads: ThreadCount::AvailableParallelism,
        range_strategy: RangeStrategy::WorkStealing,
        cpu_pinning: CpuPinningPolicy::No,
    };
    let mut pool = builder.build();
    all.push(Contender::new("paralight", move || {
        let items = black_box(&items[..]).par_iter();
        items.with_thread_pool(&mut pool).map(work).sum::<u64>()
    }));
    all
}

fn small(cases: &mut Vec<Case>) {
    for len in [10, 100, 1000] {
        let mut add = |name, prepare: fn(Vec<u64>) -> Vec<Contender>| {
            cases.push(Case::new("small", format!("{name}, {len}"), move || {
                prepare(numbers(len))
            }));
        };
        add("sum", |items| mapped_sum(items, |item| *item));
        add("map and collect", |items| {
            race!(
                items,
                |items| items.iter().map(|n| n * 3).collect::<Vec<_>>(),
                items.par_iter().map(|n| n * 3).collect::<Vec<_>>()
            )
        });
        add("filter and count", |items| {
            race!(
                items,
                |items| items.iter().filter(|n| *n % 3 == 0).count(),
                items.par_iter().filter(|n| *n % 3 == 0).count()
            )
        });
        add("zip and max", |items| {
            race!(
                items,
                |items| items.iter().zip(items).map(|(a, b)| a + b).max(),
                items.par_iter().zip(items).map(|(a, b)| a + b).max()
            )
        });
    }
}

fn small_from_several(cases: &mut Vec<Case>) {
    cases.push(Case::new("small", "sum, 100, from four threads", || {
        race!(
            numbers(100),
            |v| from_four_threads(500, || black_box(v).iter().sum()),
            from_four_threads(500, || v.par_iter().sum())
        )
    }));
}

fn nested(cases: &mut Vec<Case>) {
    for (rows, columns) in [
        (20_000, 4),
        (10_000, 16),
        (2_000, 100),
        (500, 1_000),
        (16, 8),
    ] {
        let matrix = move || vec![numbers(columns); rows];
        cases.push(Case::new(
            "nested",
            format!("row sums, {rows} x {columns}"),
            move || {
                race!(
                    matrix(),
                    |rows| rows.iter().map(|row| row.iter().sum::<u64>()).max(),
                    rows.par_iter().map(|row| row.par_iter().sum::<u64>()).max()
                )
            },
        ));
    }
    for side in [24, 96] {
        cases.push(Case::new(
            "nested",
            format!("three levels, {side} each"),
            move || {
                race!(
                    numbers(side),
                    |v| v
                        .iter()
                        .map(|a| v
                            .iter()
                            .map(|b| v.iter().map(|c| a ^ b ^ c).sum::<u64>() % 7)
                            .sum::<u64>())
                        .sum::<u64>(),
                    v.par_iter()
                        .map(|a| v
                            .par_iter()
                            .map(|b| v.par_iter().map(|c| a ^ b ^ c).sum::<u64>() % 7)
                            .sum::<u64>())
                        .sum::<u64>()
                )
            },
        ));
    }
}

/// Each item is its own cost.
fn uneven(cases: &mut Vec<Case>) {
    for (len, slow) in [(1_000_u64, 100_000), (10_000, 16_000), (200_000, 1_000)] {
        let mut add = |name, cost: Box<dyn Fn(u64) -> u64>| {
            let costs = move || mapped_sum((0..len).map(&cost).collect(), |cost| burn(*cost));
            cases.push(Case::new("uneven", format!("{name}, {len}"), costs));
        };
        for (name, percent) in [("slow head", 0), ("slow cluster", 41), ("slow tail", 95)] {
            let cluster = len * percent / 100..len * (percent + 5) / 100;
            add(
                name,
                Box::new(move |item| if cluster.contains(&item) { slow } else { 2 }),
            );
        }
        add("power law", Box::new(|item| 500_000 / (item + 1)));
    }
}

fn after_a_pause(mut contender: Contender) -> Contender {
    let mut once = move |_| {
        std::thread::sleep(Duration::from_millis(1));
        (contender.time)(1)
    };
    Contender {
        name: contender.name,
        time: Box::new(move |runs| (0..runs).map(&mut once).sum()),
    }
}

fn from_four_threads(calls: usize, call: impl Fn() -> u64 + Sync) {
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| (0..calls).for_each(|_| _ = black_box(call())));
        }
    });
}

fn even(cases: &mut Vec<Case>) {
    let mut add = |name: String, prepare: Box<dyn Fn() -> Vec<Contender>>| {
        cases.push(Case::new("even", name, prepare))
    };
    for micros in [50, 3000] {
        let rounds = micros * 1000;
        let leaves = move || {
            race!(
                rounds,
                |&n| (burn(n), burn(n + 1)),
                lib::join(|| burn(n), || burn(n + 1))
            )
        };
        add(format!("two leaves of {micros} us"), Box::new(leaves));
        add(
            format!("three items of {micros} us"),
            Box::new(move || mapped_sum(vec![rounds; 3], |n| burn(*n))),
        );
    }
    add(
        "10000 items of 200 ns".into(),
        Box::new(|| mapped_sum(vec![200; 10_000], |n| burn(*n))),
    );
    for len in [1_000_000, 10_000_000] {
        add(
            format!("vectorised sum, {len}"),
            Box::new(move || mapped_sum(numbers(len), |n| *n)),
        );
        let collect = move || {
            race!(
                numbers(len),
                |v| v.iter().map(|n| *n as f32 * 0.5).collect::<Vec<_>>(),
                v.par_iter().map(|n| *n as f32 * 0.5).collect::<Vec<_>>()
            )
        };
        add(format!("vectorised collect, {len}"), Box::new(collect));
    }
    for len in [1_000, 10_000] {
        let paused = move || {
            mapped_sum(vec![100; len], |n| burn(*n))
                .into_iter()
                .map(after_a_pause)
                .collect()
        };
        add(
            format!("first call after a pause, {len} x 100 ns"),
            Box::new(paused),
        );
    }
    for (calls, len) in [(20, 2_000), (4, 20_000)] {
        let callers = move || {
            race!(
                vec![100; len],
                |v| from_four_threads(calls, || v
                    .iter()
                    .map(|n| burn(*n))
                    .fold(0, u64::wrapping_add)),
                from_four_threads(calls, || v
                    .par_iter()
                    .map(|n| burn(*n))
                    .reduce(|| 0, u64::wrapping_add))
            )
        };
        add(
            format!("four callers at once, {len} x 100 ns"),
            Box::new(callers),
        );
    }
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for family in [small, small_from_several, nested, uneven, even] {
        family(&mut cases);
    }
    cases
}
