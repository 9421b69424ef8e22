//! Building pools, and ending them.

use crate::support::*;
use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::{io, thread};
use tine::ThreadPoolBuilder;

#[test]
fn handlers_run_once_on_each_worker_as_part_of_the_pool() {
    let (sender, log) = mpsc::channel();
    let note = move |event| {
        let sender = sender.clone();
        move |index| {
            sender
                .send((event, index, tine::current_thread_index()))
                .unwrap()
        }
    };
    let builder = ThreadPoolBuilder::new().num_threads(2);
    builder
        .start_handler(note(0))
        .exit_handler(note(1))
        .build()
        .unwrap()
        .shutdown_and_wait();
    let mut log: Vec<_> = log.try_iter().collect();
    log.sort();
    assert_eq!(
        log,
        [
            (0, 0, Some(0)),
            (0, 1, Some(1)),
            (1, 0, Some(0)),
            (1, 1, Some(1))
        ]
    );
}

#[test]
fn a_panicking_start_handler_costs_no_thread() {
    let builder = ThreadPoolBuilder::new()
        .num_threads(2)
        .start_handler(|_| fail("start"));
    let meeting = Meeting::of(2);
    builder
        .build()
        .unwrap()
        .join(|| meeting.attend(), || meeting.attend());
}

#[test]
fn a_refused_thread_is_an_error_and_ends_the_others() {
    let mut threads = Vec::new();
    let start = |worker: tine::ThreadBuilder| {
        if worker.index() == 2 {
            return Err(io::Error::other("no more threads"));
        }
        threads.push(thread::spawn(|| worker.run()));
        Ok(())
    };
    let error = ThreadPoolBuilder::new()
        .num_threads(4)
        .spawn_handler(start)
        .build()
        .unwrap_err();
    assert_eq!(error.source().unwrap().to_string(), "no more threads");
    assert_eq!(
        watched(|| threads.into_iter().flat_map(|thread| thread.join()).count()),
        2
    );
}

#[test]
fn the_global_pool_is_built_once() {
    assert_eq!(fib(3), 2);
    let error = ThreadPoolBuilder::new().build_global().unwrap_err();
    assert_eq!(
        error.to_string(),
        "The global thread pool has already been initialized."
    );
    assert!(error.source().is_none());
}

#[test]
fn shutdown_waits_for_spawns_and_thread_locals() {
    static ENDED: AtomicUsize = AtomicUsize::new(0);
    struct Resident;
    impl Drop for Resident {
        fn drop(&mut self) {
            nap(2_000);
            ENDED.fetch_add(1, SeqCst);
        }
    }
    thread_local!(static RESIDENT: Resident = const { Resident });
    let (pool, meeting) = (pool(3), Arc::new(Meeting::of(3)));
    for meeting in std::iter::repeat_n(meeting, 3) {
        pool.spawn(move || RESIDENT.with(|_| meeting.attend()));
    }
    pool.shutdown_and_wait();
    assert_eq!(ENDED.load(SeqCst), 3);
}

#[test]
fn a_pool_cannot_wait_for_itself() {
    let (hand_over, inside) = mpsc::channel::<tine::ThreadPool>();
    let (sender, message) = mpsc::channel();
    let pool = pool(1);
    pool.spawn(move || {
        sender
            .send(panic_of(|| inside.recv().unwrap().shutdown_and_wait()))
            .unwrap()
    });
    hand_over.send(pool).unwrap();
    assert!(
        message
            .recv_timeout(HANG)
            .unwrap()
            .contains("from inside the pool")
    );
}

#[test]
fn the_current_thread_can_be_thread_zero_of_one_pool() {
    watched(|| {
        let adopt = || {
            ThreadPoolBuilder::new()
                .num_threads(2)
                .use_current_thread()
                .build()
        };
        let pool = adopt().unwrap();
        let meeting = Meeting::of(2);
        let index = || (meeting.attend(), pool.current_thread_index()).1;
        assert_eq!(tine::join(index, index), (Some(0), Some(1)));
        assert!(
            adopt()
                .unwrap_err()
                .to_string()
                .contains("already works for another pool")
        );
    });
}

#[test]
fn a_dropped_pool_is_freed_when_its_thread_zero_ends() {
    let census = Census::default();
    let held = census.make(0);
    let adopted = std::thread::spawn(move || {
        let builder = ThreadPoolBuilder::new().num_threads(2).use_current_thread();
        let builder = builder.panic_handler(move |_| drop(held.clone()));
        assert_eq!(builder.build().unwrap().install(|| fib(10)), 55);
    });
    adopted.join().unwrap();
    eventually(|| census.alive() == 0);
}

#[test]
fn a_wrapper_that_panics_before_its_worker_runs_is_the_callers_panic() {
    for (threads, failing) in [(1, 1), (3, 1), (3, 3)] {
        let wrapper = move |worker: tine::ThreadBuilder| match worker.index() < failing {
            true => fail("wrapper"),
            false => worker.run(),
        };
        let build = move || ThreadPoolBuilder::new().num_threads(threads);
        let messages = watched(move || {
            [
                panic_of(|| build().build_scoped(wrapper, |_| ())),
                panic_of(|| build().build_scoped(wrapper, |pool| pool.install(|| fib(10)))),
                panic_of(|| build().build_scoped(wrapper, |_| fail("consequence"))),
            ]
        });
        assert_eq!(messages, ["wrapper"; 3]);
    }
}

#[test]
fn a_pool_does_without_a_worker_that_its_wrapper_drops() {
    let wrapper = |worker: tine::ThreadBuilder| {
        if worker.index() == 1 {
            worker.run();
        }
    };
    let with_pool = |pool: &tine::ThreadPool| {
        let index = || (nap(5_000), tine::current_thread_index()).1;
        pool.join(index, index)
    };
    let build = move || {
        ThreadPoolBuilder::new()
            .num_threads(3)
            .build_scoped(wrapper, with_pool)
    };
    assert_eq!(watched(build).unwrap(), (Some(1), Some(1)));
}

#[test]
fn no_work_is_lost_when_a_spawn_handler_drops_every_worker() {
    // In the handler, while the pool lives, and after it is dropped.
    for when in 0..3 {
        let (mut kept, (sender, log)) = (Vec::new(), mpsc::channel());
        let keep = |worker| {
            kept.extend((when > 0).then_some(worker));
            Ok(())
        };
        let exit = sender.clone();
        let builder = ThreadPoolBuilder::new().num_threads(3).spawn_handler(keep);
        let builder = builder.exit_handler(move |_| exit.send("exit").unwrap());
        let pool = builder.build().unwrap();
        pool.spawn(move || sender.send("spawn").unwrap());
        kept.retain(|_| when == 2);
        drop(pool);
        drop(kept);
        // The channel ends only when the pool has been freed.
        assert_eq!(watched(move || Vec::from_iter(log)), ["spawn", "exit"]);
    }
}
