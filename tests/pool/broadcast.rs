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

fn open_pool(threads: usize) -> tine::ThreadPool {
    let builder = tine::ThreadPoolBuilder::new().num_threads(threads);
    builder.caller_runs(true).build().unwrap()
}

fn indices() -> Vec<usize> {
    tine::broadcast(|_| tine::current_thread_index().unwrap())
}

#[test]
fn an_open_pool_reaches_a_caller_that_waits() {
    watched(|| {
        let pool = open_pool(2);
        for _ in 0..10 {
            let meeting = Meeting::of(2);
            let once_the_caller_sleeps = || {
                meeting.attend();
                nap(5_000);
                indices()
            };
            assert_eq!(
                pool.join(|| meeting.attend(), once_the_caller_sleeps).1,
                [0, 1]
            );
        }
    });
}

#[test]
fn an_open_pool_reaches_an_index_after_its_caller_has_left() {
    let (pool, (sender, log)) = (open_pool(1), mpsc::channel());
    for _ in 0..10 {
        eventually(|| pool.stats().parked_threads == 1);
        let sender = sender.clone();
        pool.install(|| {
            // This makes the pool look for a worker, and find that the caller has its place.
            tine::join(|| (), || ());
            tine::spawn_broadcast(move |context| sender.send(context.index()).unwrap());
        });
        assert_eq!(log.recv_timeout(HANG), Ok(0));
    }
}

#[test]
fn an_open_pool_broadcasts_among_many_callers() {
    watched(|| {
        let pool = open_pool(3);
        let caller = || {
            for _ in 0..100 {
                assert_eq!(pool.broadcast(|context| context.index()), [0, 1, 2]);
                let nested = || (0..4).into_par_iter().flat_map_iter(|_| indices()).sum();
                assert_eq!(pool.install::<_, usize>(nested), 12);
            }
        };
        std::thread::scope(|threads| (0..4).for_each(|_| drop(threads.spawn(caller))));
    });
}

#[test]
fn a_broadcast_reaches_workers_that_a_spawn_handler_dropped() {
    watched(|| {
        let mut kept = None;
        let start = |worker: tine::ThreadBuilder| {
            match worker.index() {
                0 => drop(std::thread::spawn(|| worker.run())),
                1 => drop(worker),
                _ => kept = Some(worker),
            }
            Ok(())
        };
        let builder = tine::ThreadPoolBuilder::new().num_threads(3);
        let pool = builder.spawn_handler(start).build().unwrap();
        let (sender, log) = mpsc::channel();
        pool.spawn_broadcast(move |context| sender.send(context.index()).unwrap());
        drop(kept);
        assert_eq!(log.iter().take(3).sum::<usize>(), 3);
        assert_eq!(pool.install(indices), [0, 1, 2]);
        pool.shutdown_and_wait();
    });
}
