//! Fallible loops keep the first error in order, and stop promptly.

use crate::support::*;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use tine::prelude::*;

type Check<'a> = &'a (dyn Fn(u64) -> Result<(), u64> + Sync);
type Loop = fn(usize, Check<'_>) -> Result<(), u64>;

/// Fallible loops over `0..len`, one for each way that a loop can be driven.
const LOOPS: [Loop; 7] = [
    |len, check| (0..len as u64).into_par_iter().try_for_each(check),
    |len, check| {
        (0..len as u64)
            .into_par_iter()
            .filter(|_| true)
            .map(check)
            .collect()
    },
    |len, check| {
        (0..len)
            .into_par_iter()
            .with_max_len(1)
            .try_for_each(|it| check(it as u64))
    },
    |len, check| {
        let states = (0..len)
            .into_par_iter()
            .map_init(|| (), |(), item| item)
            .enumerate();
        states.try_for_each(|(_, item)| check(item as u64))
    },
    |len, check| {
        let folded = (0..len as u64)
            .into_par_iter()
            .try_fold(|| (), |(), item| check(item));
        folded.try_reduce(|| (), |(), ()| Ok(()))
    },
    |len, check| {
        let middle = len as u64 / 2 + len as u64 / 100;
        (0..middle)
            .into_par_iter()
            .chain(middle..len as u64)
            .try_for_each(check)
    },
    |len, check| {
        (0..len as u64)
            .into_par_iter()
            .flat_map(Some)
            .try_for_each(check)
    },
];

#[test]
fn an_endless_loop_ends_at_an_error() {
    for run in LOOPS {
        for pool in both_kinds(4) {
            let outcome = watched(move || {
                let calls = AtomicU64::new(0);
                let check = |item| {
                    if calls.fetch_add(1, SeqCst) == 200_000 {
                        Err(item)
                    } else {
                        Ok(())
                    }
                };
                (
                    pool.install(|| run(usize::MAX, &check)).is_err(),
                    calls.into_inner(),
                )
            });
            assert!(outcome.0 && outcome.1 < 20_000_000, "{outcome:?}");
        }
    }
}

#[test]
fn sources_without_an_order_or_a_length_end_at_an_error() {
    type Run = fn(Check<'_>) -> Result<(), u64>;
    let runs: [Run; 3] = [
        |check| tine::iter::repeat(0).try_for_each(check),
        |check| {
            (0..u128::MAX)
                .into_par_iter()
                .try_for_each(|item| check(item as u64))
        },
        |check| (0..=u64::MAX).into_par_iter().try_for_each(check),
    ];
    for run in runs {
        for pool in both_kinds(4) {
            watched(move || {
                let (calls, first) = (AtomicU64::new(0), std::sync::OnceLock::new());
                let check = |item| {
                    // It comes from a thief, if there is one by then.
                    let is_thief = *first.get_or_init(|| std::thread::current().id())
                        != std::thread::current().id();
                    let count = calls.fetch_add(1 + u64::from(is_thief) * (1 << 32), SeqCst);
                    if is_thief && count >> 32 == 1000 {
                        Err(item)
                    } else {
                        Ok(())
                    }
                };
                assert!(pool.install(|| run(&check)).is_err());
            });
        }
    }
}

#[test]
fn few_slow_items_start_after_a_failure() {
    for run in LOOPS {
        for pool in both_kinds(8) {
            let (has_failed, late) = (AtomicBool::new(false), AtomicUsize::new(0));
            let check = |item| {
                // Those after it may start until its error is in, however long that takes.
                late.fetch_add(usize::from(has_failed.load(SeqCst) && item < 1010), SeqCst);
                nap(200);
                has_failed.fetch_or(item >= 1010, SeqCst);
                if item >= 1010 { Err(item) } else { Ok(()) }
            };
            assert_eq!(pool.install(|| run(2000, &check)), Err(1010));
            assert!(late.load(SeqCst) < 100, "{late:?}");
        }
    }
}

#[test]
fn a_fallible_loop_uses_every_thread() {
    for run in LOOPS {
        for pool in both_kinds(8) {
            for len in [8, 2000] {
                let meeting = Meeting::of(8);
                assert_eq!(
                    pool.install(|| run(len, &|_| (meeting.attend(), Ok(())).1)),
                    Ok(())
                );
            }
        }
    }
}
