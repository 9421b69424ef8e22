//! Promises that depend on time, checked in virtual time, in both kinds of pool.

use super::machine::{Machine, micros, spawn, timed, work};
use crate::prelude::*;
use crate::scheduler::Pool;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::atomic::{AtomicBool, AtomicUsize};
use crate::sync::thread;
use std::sync::Arc;
use std::time::Duration;

const MS: Duration = Duration::from_millis(1);

fn both_kinds(cores: usize) -> [Machine; 2] {
    [true, false].map(|is_open| Machine::new(cores, is_open))
}

/// How long a tiny call takes, 5 ms into `long`, which another thread has called.
fn tiny_call_during(machine: Machine, long: fn()) -> Duration {
    machine.run(move |pool| {
        let (theirs, is_over) = (pool.clone(), Arc::new(AtomicBool::new(false)));
        let ended = is_over.clone();
        spawn(move || {
            timed(&theirs, long);
            ended.store(true, Relaxed);
        });
        thread::sleep(5 * MS);
        let took = timed(pool, || micros(1));
        while !is_over.load(Relaxed) {
            thread::sleep(MS);
        }
        took
    })
}

#[test]
fn a_thread_that_only_waits_does_not_hold_up_a_call() {
    let waits: [fn(); 3] = [
        || {
            (0..2)
                .into_par_iter()
                .for_each(|item| micros(100 + item * 1_000_000))
        },
        || _ = crate::join(|| micros(100), || micros(1_000_000)),
        // The long part is stolen back, so the thread that waits is a worker.
        || {
            _ = crate::join(
                || micros(100),
                || crate::join(|| micros(500), || micros(1_000_000)),
            )
        },
    ];
    for machine in both_kinds(2) {
        // These waiters are inside the closure of a call, so in a fixed pool it takes the last resort.
        let limit = if machine.is_open { MS / 5 } else { 160 * MS };
        for long in waits {
            let took = tiny_call_during(machine, long);
            assert!(took < limit, "{took:?} on {machine:?}");
        }
    }
}

#[test]
fn a_call_waits_for_only_a_few_blocks_of_a_loop_that_fills_the_pool() {
    let loops: [fn(); 2] = [
        || (0..4000).into_par_iter().for_each(|_| micros(100)),
        || (0..100_000).into_par_iter().for_each(|_| micros(1)),
    ];
    for machine in [2, 8].into_iter().flat_map(both_kinds) {
        for long in loops {
            let took = tiny_call_during(machine, long);
            assert!(took < MS, "{took:?} on {machine:?}");
        }
    }
}

#[test]
fn a_long_loop_gets_thieves_amid_short_calls() {
    for machine in both_kinds(8) {
        let (took, calls) = machine.run(|pool| {
            let shared = Arc::new((AtomicBool::new(false), AtomicUsize::new(0)));
            for _ in 0..16 {
                let (pool, shared): (Arc<Pool>, _) = (pool.clone(), shared.clone());
                spawn(move || {
                    while !shared.0.load(Relaxed) {
                        timed(&pool, || micros(100));
                        shared.1.fetch_add(1, Relaxed);
                    }
                });
            }
            thread::sleep(MS);
            let took = timed(pool, || (0..640).into_par_iter().for_each(|_| work(MS)));
            shared.0.store(true, Relaxed);
            while Arc::strong_count(&shared) > 1 {
                thread::sleep(MS);
            }
            (took, shared.1.load(Relaxed))
        });
        assert!(
            took < 105 * MS && calls > 500,
            "{took:?}, {calls} calls on {machine:?}"
        );
    }
}

#[test]
fn equal_items_lose_no_round() {
    for machine in both_kinds(32) {
        for rounds in [1, 2, 3, 10] {
            let items = move || (0..32 * rounds).into_par_iter().for_each(|_| work(50 * MS));
            let took = machine.run(move |pool| timed(pool, items));
            assert!(
                took < (50 * rounds + 2) * MS,
                "{took:?} for {rounds} on {machine:?}"
            );
        }
    }
}

#[test]
fn a_slow_inner_loop_amid_quick_ones_is_shared() {
    for machine in both_kinds(32) {
        for (quick_len, slow_group) in [(20, 30), (20, 250), (20, 490), (400, 250)] {
            let group = move |group| {
                let (len, nanos) = match group == slow_group {
                    true => (400, 1_000_000),
                    false => (quick_len, 2),
                };
                (0..len)
                    .into_par_iter()
                    .map(move |_| work(Duration::from_nanos(nanos)))
            };
            let all = move || (0..500).into_par_iter().flat_map(group).for_each(drop);
            let took = machine.run(move |pool| timed(pool, all));
            assert!(
                took < 16 * MS,
                "{took:?} for group {slow_group} on {machine:?}"
            );
        }
    }
}

/// The time of a loop of cheap items in a stream of them.
fn cheap_loop(machine: Machine, len: usize) -> Duration {
    let items = move || {
        (0..len)
            .into_par_iter()
            .for_each(|_| work(Duration::from_nanos(1)))
    };
    machine.run(move |pool| (0..30).map(|_| timed(pool, items)).min().unwrap())
}

#[test]
fn a_small_call_costs_about_the_same_on_any_pool() {
    for is_open in [true, false] {
        let [small, large @ ..] =
            [2, 16, 128].map(|it| cheap_loop(Machine::new(it, is_open), 1000));
        assert!(
            large.iter().all(|&it| it < 2 * small),
            "{small:?}, then {large:?}"
        );
    }
}

#[test]
fn a_slow_clock_leaves_blocks_long() {
    for machine in both_kinds(4) {
        let slow = Machine {
            clock: 3000,
            ..machine
        };
        let [fast, slow] = [machine, slow].map(|machine| cheap_loop(machine, 200_000));
        assert!(slow < fast * 3 / 2, "{slow:?} against {fast:?}");
    }
}

#[test]
fn few_slow_items_start_after_a_failure() {
    let with_each_clock = |machine| [23, 3000].map(|clock| Machine { clock, ..machine });
    for machine in [2, 8, 32]
        .into_iter()
        .flat_map(both_kinds)
        .flat_map(with_each_clock)
    {
        for failing in [0, 700, 1000, 1500] {
            let late = machine.run(move |pool| {
                let (has_failed, late) = (AtomicBool::new(false), AtomicUsize::new(0));
                let item = |item| {
                    late.fetch_add(has_failed.load(Relaxed).into(), Relaxed);
                    work(MS);
                    (item != failing).then_some(()).or_else(|| {
                        has_failed.store(true, Relaxed);
                        None
                    })
                };
                timed(pool, || {
                    assert_eq!((0..2000).into_par_iter().try_for_each(item), None)
                });
                late.load(Relaxed)
            });
            assert!(late < 100, "{late} after {failing} on {machine:?}");
        }
    }
}

#[test]
fn a_fallible_loop_of_slow_items_uses_every_thread() {
    for machine in both_kinds(32) {
        let start = |_| (work(MS), Some(())).1;
        let items = move || (0..1920).into_par_iter().try_for_each(start).unwrap();
        let took = machine.run(move |pool| timed(pool, items));
        assert!(took < 63 * MS, "{took:?} on {machine:?}");
    }
}

/// How long it takes to reduce lists of one item, if joining two costs these nanoseconds.
fn reduction(machine: Machine, cost: fn(u64, u64) -> u64) -> Duration {
    let join = move |left: Box<u64>, right: Box<u64>| {
        work(Duration::from_nanos(cost(*left, *right)));
        Box::new(*left + *right)
    };
    let ones = || (0..100_000).into_par_iter().map(|_| Box::new(1));
    machine.run(move |pool| {
        timed(pool, || {
            assert_eq!(*ones().reduce_with(join).unwrap(), 100_000)
        })
    })
}

#[test]
fn only_a_reduction_that_gets_slower_as_it_grows_is_made_a_tree() {
    for machine in both_kinds(2) {
        let copies_both = reduction(machine, |left, right| 50 + (left + right) / 4);
        assert!(copies_both < 8 * MS, "{copies_both:?} on {machine:?}");
        // As a table does that outgrows two caches.
        let inserts = reduction(machine, |left, right| {
            right * (10 + left.min(40_000) / 1000)
        });
        assert!(inserts < 5 * MS, "{inserts:?} on {machine:?}");
    }
}

#[test]
fn items_that_block_all_block_at_once() {
    for machine in [1, 2, 8].into_iter().flat_map(both_kinds) {
        let item = |_| crate::blocking(|| thread::sleep(50 * MS));
        let took = machine.run(move |pool| timed(pool, || (0..64).into_par_iter().for_each(item)));
        assert!(took < 55 * MS, "{took:?} on {machine:?}");
    }
}

#[test]
fn a_running_loop_follows_the_limit_on_active_threads() {
    for machine in both_kinds(8) {
        // A third of the items each on 8 threads, on 2, and on 8 again.
        let took = machine.run(|pool| {
            let done = AtomicUsize::new(0);
            let item = |_| match (micros(100), done.fetch_add(1, Relaxed)).1 {
                800 => pool.set_max_active(2),
                1600 => pool.set_max_active(8),
                _ => {}
            };
            timed(pool, || (0..2400).into_par_iter().for_each(item))
        });
        assert!(
            (55 * MS..63 * MS).contains(&took),
            "{took:?} on {machine:?}"
        );
    }
}
