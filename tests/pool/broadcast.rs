//! Broadcasts.

use crate::support::*;
use std::cell::Cell;
use std::sync::mpsc;
use tine::prelude::*;

#[test]
fn thread_locals_gathered_by_a_broadcast_miss_nothing() {
    thread_local!(static SUM: Cell<u64> = const { Cell::new(0) });
    for threads in [1, 4] {
        let pool = pool(threads);
        pool.install(|| {
            (0..10_000)
                .into_par_iter()
                .for_each(|item| SUM.set(SUM.get() + item))
        });
        assert_eq!(
            pool.broadcast(|_| SUM.take()).iter().sum::<u64>(),
            49_995_000
        );
    }
}

#[test]
fn waiting_threads_take_broadcasts() {
    let nested = watched(|| {
        let (pool, other) = (pool(4), pool(2));
        let everywhere = || tine::broadcast(|context| context.index());
        let looped = pool.install(|| {
            (0..16)
                .into_par_iter()
                .map(|_| everywhere().len())
                .sum::<usize>()
        });
        let crossed = pool.broadcast(|_| other.install(|| pool.broadcast(|_| ()).len()));
        (looped, crossed, pool.broadcast(|_| everywhere()))
    });
    assert_eq!(nested, (64, vec![4; 4], vec![vec![0, 1, 2, 3]; 4]));
}

#[test]
fn a_worker_runs_its_own_spawns_before_a_broadcast() {
    let (sender, log) = mpsc::channel();
    pool(1).install(move || {
        let first = sender.clone();
        tine::spawn_broadcast(move |_| sender.send("broadcast").unwrap());
        tine::spawn(move || first.send("spawn").unwrap());
    });
    assert_eq!(log.iter().collect::<Vec<_>>(), ["spawn", "broadcast"]);
}

#[test]
fn a_panic_in_a_broadcast_reaches_the_caller_after_every_thread_has_run() {
    let (pool, meeting) = (pool(3), Meeting::of(3));
    let op = |context: tine::BroadcastContext<'_>| {
        meeting.attend();
        if context.index() == 1 {
            fail("one")
        }
    };
    assert_eq!(panic_of(|| pool.broadcast(op)), "one");
}

#[test]
fn a_clone_may_broadcast_while_its_loop_is_cut() {
    struct Loud;
    impl Clone for Loud {
        fn clone(&self) -> Loud {
            nap(200);
            tine::broadcast(|_| ());
            Loud
        }
    }
    let count = watched(|| pool(4).install(|| tine::iter::repeat_n(Loud, 40).count()));
    assert_eq!(count, 40);
}
