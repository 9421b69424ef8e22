//! Long work is shared, with no hints.

use crate::support::*;
use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::join;
use tine::prelude::*;

fn balanced(leaves: usize, leaf: &(impl Fn() + Sync)) {
    match leaves {
        1 => leaf(),
        _ => {
            _ = join(
                || balanced(leaves / 2, leaf),
                || balanced(leaves.div_ceil(2), leaf),
            )
        }
    }
}

fn chain(leaves: usize, leans_left: bool, leaf: &(impl Fn() + Sync)) {
    let rest = || chain(leaves - 1, leans_left, leaf);
    match leaves {
        1 => leaf(),
        _ if leans_left => _ = join(rest, leaf),
        _ => _ = join(leaf, rest),
    }
}

#[test]
fn both_arms_run_at_once_whether_the_workers_sleep_or_spin() {
    let pool = pool(2);
    for round in 0..200 {
        let meeting = Meeting::of(2);
        pool.join(|| meeting.attend(), || meeting.attend());
        nap(round % 20 * 10);
    }
}

#[test]
fn both_arms_run_at_once_after_a_burst_of_short_joins() {
    let pool = pool(4);
    for _ in 0..50 {
        let meeting = Meeting::of(3);
        let attend = || meeting.attend();
        pool.join(|| (fib(12), join(attend, attend)), attend);
    }
}

#[test]
fn every_leaf_of_a_tree_gets_a_thread() {
    for threads in [3, 8, 32] {
        let pool = pool(threads);
        let meetings: [_; 3] = std::array::from_fn(|_| Meeting::of(threads));
        pool.install(|| balanced(threads, &|| meetings[0].attend()));
        pool.install(|| chain(threads, true, &|| meetings[1].attend()));
        pool.install(|| chain(threads, false, &|| meetings[2].attend()));
    }
}

#[test]
fn every_leaf_gets_a_thread_after_a_burst_of_short_joins() {
    let pool = pool(8);
    for _ in 0..20 {
        let meetings: [_; 3] = std::array::from_fn(|_| Meeting::of(8));
        pool.install(|| {
            fib(16);
            balanced(8, &|| meetings[0].attend());
            fib(16);
            chain(8, true, &|| meetings[1].attend());
            let beside = || meetings[2].attend();
            join(|| (fib(10), balanced(7, &beside)), beside);
        });
    }
}

#[test]
fn every_item_of_a_short_loop_gets_a_thread() {
    for threads in [2, 3, 7, 32] {
        let pool = pool(threads);
        let meetings: [_; 4] = std::array::from_fn(|_| Meeting::of(threads));
        let items = || (0..threads).into_par_iter();
        pool.install(|| {
            items().for_each(|_| meetings[0].attend());
            items()
                .map_init(|| (), |_, _| meetings[1].attend())
                .enumerate()
                .count();
            items().with_max_len(2).for_each(|_| meetings[2].attend());
            tine::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| meetings[3].attend())));
        });
    }
}

#[test]
fn nested_loops_use_every_thread() {
    let meeting = Meeting::of(32);
    let row = |_| (0..8).into_par_iter().for_each(|_| meeting.attend());
    pool(32).install(|| (0..4).into_par_iter().for_each(row));
}

#[test]
fn two_slow_items_far_apart_run_at_once() {
    let pool = pool(2);
    for slow in [[0, 9_999], [3_000, 4_500], [8_000, 9_999]] {
        let meeting = Meeting::of(2);
        let items = (0..10_000)
            .into_par_iter()
            .filter(|item| slow.contains(item));
        pool.install(|| items.for_each(|_| meeting.attend()));
    }
}

#[test]
fn a_cluster_of_slow_items_is_spread() {
    let pool = pool(8);
    for start in [0, 4_000, 9_000] {
        let meeting = Meeting::of(8);
        let cluster = (0..10_000)
            .into_par_iter()
            .filter(|item| (start..start + 1000).contains(item));
        pool.install(|| cluster.for_each(|_| meeting.attend()));
    }
}

#[test]
fn a_sleeping_waiter_is_woken_to_help() {
    let (stolen, together) = (Meeting::of(2), Meeting::of(2));
    let late_fork = || {
        stolen.attend();
        nap(5_000);
        join(|| together.attend(), || together.attend());
    };
    pool(2).join(|| stolen.attend(), late_fork);
}

#[test]
fn slow_items_need_few_states() {
    let pool = pool(8);
    for through_producer in [false, true] {
        let (states, threads) = (AtomicUsize::new(0), Mutex::new(HashSet::new()));
        let items = (0..4000).into_par_iter().map_init(
            || states.fetch_add(1, SeqCst),
            |_, _| {
                threads.lock().unwrap().insert(tine::current_thread_index());
                nap(50);
            },
        );
        let count = pool.install(|| match through_producer {
            true => items.enumerate().count(),
            false => items.count(),
        });
        assert_eq!((count, threads.into_inner().unwrap().len()), (4000, 8));
        assert!(states.load(SeqCst) <= 350, "{states:?} states");
    }
}
