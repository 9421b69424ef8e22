//! A panic reaches the caller, nothing leaks, and the pool goes on.

use crate::support::*;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use tine::prelude::*;
use tine::{ThreadPoolBuilder, join};

/// A payload that panics with another like it when it is dropped.
struct Bomb(u32);

impl Drop for Bomb {
    fn drop(&mut self) {
        if self.0 > 0 {
            resume_unwind(Box::new(Bomb(self.0 - 1)));
        }
    }
}

#[test]
fn the_first_arms_panic_wins_even_over_a_bomb() {
    for pool in pools() {
        let second = || resume_unwind(Box::new(Bomb(2)));
        assert_eq!(
            panic_of(|| pool.join(
                || {
                    nap(200);
                    fail("a")
                },
                second
            )),
            "a"
        );
        assert_eq!(panic_of(|| pool.join(|| nap(200), || fail("b"))), "b");
        assert_eq!(pool.install(|| fib(12)), 144);
    }
}

#[test]
fn every_leaf_runs_even_amid_very_short_joins() {
    fn tree(depth: u32, at: usize, ran: &AtomicUsize) {
        if depth > 0 {
            join(
                || tree(depth - 1, 2 * at, ran),
                || tree(depth - 1, 2 * at + 1, ran),
            );
        } else {
            ran.fetch_add(1, SeqCst);
            if at % 1000 == 778 {
                fail("leaf")
            }
        }
    }
    for pool in pools() {
        let ran = AtomicUsize::new(0);
        assert_eq!(panic_of(|| pool.install(|| tree(13, 0, &ran))), "leaf");
        assert_eq!(ran.into_inner(), 1 << 13);
    }
}

#[test]
fn a_panic_waits_for_borrowed_work() {
    let (started, finished) = (Meeting::of(2), AtomicBool::new(false));
    let slow = || {
        started.attend();
        nap(10_000);
        finished.store(true, SeqCst);
    };
    let pool = pool(2);
    assert_eq!(
        panic_of(|| pool.join(
            || {
                started.attend();
                fail("early")
            },
            slow
        )),
        "early"
    );
    assert!(finished.load(SeqCst));
}

#[test]
fn a_scope_runs_every_task_and_passes_on_the_first_panic() {
    for pool in pools() {
        let ran = AtomicUsize::new(0);
        let message = panic_of(|| {
            pool.scope(|scope| {
                for _ in 0..100 {
                    scope.spawn(|_| {
                        ran.fetch_add(1, SeqCst);
                        fail("task")
                    });
                }
            })
        });
        assert_eq!((message.as_str(), ran.into_inner()), ("task", 100));
    }
    let bombs = || {
        pool(1).scope(|scope| {
            (0..3).for_each(|_| scope.spawn(|_| resume_unwind(Box::new(Bomb(1)))));
            fail("body")
        })
    };
    assert_eq!(panic_of(bombs), "body");
}

#[test]
fn a_loop_stops_soon_after_a_panic() {
    for pool in pools() {
        let item = |item: u64| {
            if item == 1000 {
                fail("item")
            }
        };
        let endless = || (0..u64::MAX).into_par_iter();
        assert_eq!(
            panic_of(|| pool.install(|| endless().for_each(item))),
            "item"
        );
    }
    // Here the panic is a thief's, and the owner must notice.
    let thief = |item: u64| {
        if item >= u64::MAX / 2 {
            fail("thief")
        }
    };
    let endless = (0..u64::MAX).into_par_iter().map(std::hint::black_box);
    assert_eq!(
        watched(move || panic_of(|| pool(2).install(|| endless.for_each(thief)))),
        "thief"
    );
}

#[test]
fn loops_that_run_as_several_stop_after_a_panic_too() {
    watched(|| {
        for pool in pools() {
            let check = |item: u64| if item == 1000 { fail("item") } else { false };
            let endless = || (0..u64::MAX / 2).into_par_iter();
            let later = || (2000..u64::MAX / 2).into_par_iter();
            pool.install(|| {
                assert_eq!(panic_of(|| endless().position_first(check)), "item");
                assert_eq!(
                    panic_of(|| endless().rev().find_last(|item| check(*item))),
                    "item"
                );
                assert_eq!(
                    panic_of(|| endless().chain(later()).map(check).count()),
                    "item"
                );
                assert_eq!(
                    panic_of(|| endless()
                        .chain(later())
                        .map(check)
                        .with_threshold(9)
                        .count()),
                    "item"
                );
            });
        }
    });
}

#[test]
fn every_forced_piece_runs_after_a_panic() {
    for pool in pools() {
        let ran = AtomicUsize::new(0);
        let item = |item| {
            ran.fetch_add(1, SeqCst);
            if item == 3 {
                fail("item")
            }
        };
        panic_of(|| pool.install(|| (0..500).into_par_iter().with_max_len(1).for_each(item)));
        assert_eq!(ran.into_inner(), 500);
    }
}

#[test]
fn no_item_leaks_or_is_dropped_twice() {
    for pool in pools() {
        for bad in [0, 1, 63, 500, 999] {
            let census = Census::default();
            let items = || {
                (0..1000)
                    .map(|item| census.make(item))
                    .collect::<Vec<_>>()
                    .into_par_iter()
            };
            let check = |item: Counted| {
                if item.0.is_multiple_of(100) {
                    nap(20);
                }
                if item.0 == bad { fail("item") } else { item }
            };
            pool.install(|| {
                panic_of(|| items().map(check).collect::<Vec<_>>());
                panic_of(|| items().map(check).filter(|_| true).collect::<Vec<_>>());
                panic_of(|| {
                    items()
                        .map_with(census.make(0), |_, item| check(item))
                        .rev()
                        .max_by_key(|item| item.0)
                });
                panic_of(|| {
                    items()
                        .zip(items())
                        .flat_map(|(a, b)| vec![a, check(b)])
                        .collect::<Vec<_>>()
                });
                panic_of(|| {
                    items()
                        .chunks(7)
                        .flatten_iter()
                        .map(check)
                        .find_last(|_| false)
                });
            });
            assert_eq!(census.alive(), 0);
        }
    }
}

#[test]
fn a_detached_panic_goes_to_the_handler_and_costs_no_thread() {
    let (sender, panics) = mpsc::channel();
    let handler = move |payload| {
        sender.send(payload).unwrap();
        resume_unwind(Box::new(Bomb(1)))
    };
    let handled = ThreadPoolBuilder::new()
        .num_threads(2)
        .panic_handler(handler)
        .build()
        .unwrap();
    for pool in [handled, pool(2)] {
        (0..4).for_each(|_| pool.spawn(|| fail("detached")));
        let meeting = Meeting::of(2);
        pool.in_place_scope(|scope| (0..2).for_each(|_| scope.spawn(|_| meeting.attend())));
    }
    let messages: Vec<_> = panics
        .iter()
        .map(|payload| *payload.downcast::<&str>().unwrap())
        .collect();
    assert_eq!(messages, ["detached"; 4]);
}

#[test]
fn a_fuse_stops_items_within_a_block() {
    let (blown, after) = (AtomicBool::new(false), AtomicUsize::new(0));
    let meeting = Meeting::of(2);
    let item = |item: u32| match item {
        0 => {
            meeting.attend();
            blown.store(true, SeqCst);
            fail("item");
        }
        50_000 => {
            meeting.attend();
            eventually(|| blown.load(SeqCst));
        }
        _ => _ = (after.fetch_add(1, SeqCst), nap(100)),
    };
    let items = (0..100_000)
        .into_par_iter()
        .with_threshold(50_000)
        .panic_fuse();
    panic_of(|| pool(2).install(|| items.for_each(item)));
    assert!(after.into_inner() < 49_999);
}
