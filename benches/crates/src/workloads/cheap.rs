//! Streams of short loops from outside the pool, where the hand-off is nearly all of the time.

use std::hint::black_box;

use rayon::prelude::*;

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

const SIZES: &[Size] = &[Size::Cheap(10), Size::Cheap(100), Size::Cheap(1000)];

pub const SUM: Workload = Workload {
    name: "cheap-sum",
    sizes: SIZES,
    prepare: sum,
    timed: true,
};

pub const COLLECT: Workload = Workload {
    name: "cheap-collect",
    sizes: SIZES,
    prepare: collect,
    timed: true,
};

pub const UPDATE: Workload = Workload {
    name: "cheap-update",
    sizes: SIZES,
    prepare: update,
    timed: true,
};

/// The calls in a run, so that its milliseconds are a call's microseconds.
const CALLS: u64 = 1000;

fn sum(len: usize) -> Job {
    stream(len, |items, call| {
        items.par_iter().map(|item| item ^ call).sum()
    })
}

fn collect(len: usize) -> Job {
    stream(len, |items, call| {
        let mapped: Vec<u64> = items.par_iter().map(|item| item ^ call).collect();
        // Reading them all would take as long as the loop.
        black_box(mapped)[call as usize % items.len()]
    })
}

fn update(len: usize) -> Job {
    stream(len, |items, call| {
        items.par_iter_mut().for_each(|item| *item += call);
        items[0]
    })
}

/// Calls `body` back to back on that many items. The output is each result, and the items after.
fn stream(len: usize, body: impl Fn(&mut [u64], u64) -> u64 + 'static) -> Job {
    let items: Vec<u64> = inputs::numbers(11).take(len).map(|n| n >> 32).collect();
    job(
        move || {
            let mut items = items.clone();
            let results = (0..CALLS).map(|call| body(black_box(&mut items), call));
            (Vec::from_iter(results), items)
        },
        |both| both,
    )
}
