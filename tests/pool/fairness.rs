//! A thread that only waits keeps no other work from running.

use crate::support::*;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;
use tine::prelude::*;
use tine::{join, scope};

/// Ways to wait for `long`, which meets the caller and so runs on another thread.
fn waits_for(stolen: &Meeting, long: &(dyn Fn() + Sync), way: usize) {
    let (own, other) = (|| stolen.attend(), || (stolen.attend(), long()).1);
    match way {
        0 => _ = join(own, other),
        1 => (0..2)
            .into_par_iter()
            .for_each(|item| if item == 0 { own() } else { other() }),
        2 => scope(|scope| (scope.spawn(|_| other()), own()).1),
        // Having read its index, the waiter keeps its seat.
        _ => _ = join(|| (tine::current_thread_index(), own()), other),
    }
}

#[test]
fn an_item_may_wait_for_another_threads_parallel_call() {
    for way in 0..4 {
        for pool in both_kinds(2) {
            watched(move || {
                let (table, stolen, filling) = (OnceLock::new(), Meeting::of(2), Meeting::of(2));
                let fill = || {
                    filling.attend();
                    pool.install(|| (0..1000).into_par_iter().sum::<u32>())
                };
                let read = || (filling.attend(), assert_eq!(table.wait(), &499_500)).1;
                thread::scope(|threads| {
                    threads.spawn(|| table.get_or_init(fill));
                    pool.install(|| waits_for(&stolen, &read, way));
                });
            });
        }
    }
}

#[test]
fn a_waiter_goes_on_though_its_seat_went_to_work_that_wants_its_lock() {
    for way in 0..3 {
        let [pool, _] = both_kinds(2);
        let log = watched(move || {
            let (log, stolen, blocked) = (Mutex::new(Vec::new()), Meeting::of(2), Meeting::of(2));
            let is_waiting = Meeting::of(2);
            thread::scope(|threads| {
                threads.spawn(|| {
                    is_waiting.attend();
                    pool.install(|| (blocked.attend(), log.lock().unwrap().push("other")));
                });
                pool.install(|| {
                    let mut log = log.lock().unwrap();
                    waits_for(&stolen, &|| (is_waiting.attend(), blocked.attend()).1, way);
                    log.push("waiter");
                });
            });
            log.into_inner().unwrap()
        });
        assert_eq!(log, ["waiter", "other"]);
    }
}

#[test]
fn a_spare_thread_stands_in_for_a_waiting_worker_and_ends() {
    let [pool, _] = both_kinds(2);
    let ((sender, spare), (finished, done)) = (mpsc::channel(), mpsc::channel());
    let release = std::sync::Arc::new(Meeting::of(2));
    let held = release.clone();
    pool.spawn(move || {
        let stand_in = || {
            let (sender, held) = (sender.clone(), held.clone());
            tine::spawn(move || {
                thread_local!(static ALIVE: OnceLock<mpsc::Sender<String>> = const { OnceLock::new() });
                sender.send(thread::current().name().unwrap().to_owned()).unwrap();
                ALIVE.with(|alive| alive.set(sender).unwrap());
                held.attend();
            });
            release.attend();
        };
        waits_for(&Meeting::of(2), &stand_in, 0);
        finished.send(()).unwrap();
    });
    assert_eq!(spare.recv_timeout(HANG).unwrap(), "tine-spare");
    done.recv_timeout(HANG).unwrap();
    assert_eq!(
        spare.recv_timeout(HANG),
        Err(mpsc::RecvTimeoutError::Disconnected)
    );
}

#[test]
fn code_that_has_read_its_index_keeps_it() {
    let [pool, _] = both_kinds(3);
    let call = || {
        let index = tine::current_thread_index();
        join(|| nap(100), || nap(600));
        assert_eq!(tine::current_thread_index(), index);
    };
    thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| (0..30).for_each(|_| _ = pool.join(call, || join(|| nap(50), call))));
        }
    });
}

#[test]
fn passing_seats_lets_no_more_threads_run() {
    fn tree(depth: u64, leaf: &(dyn Fn(u64) + Sync)) {
        match depth {
            0 => {}
            _ => {
                _ = join(
                    || (leaf(depth), tree(depth - 1, leaf)),
                    || (tree(depth - 1, leaf), leaf(9)),
                )
            }
        }
    }
    let ([pool, _], crowd) = (both_kinds(3), Crowd::default());
    thread::scope(|threads| {
        for _ in 0..5 {
            threads.spawn(|| pool.install(|| tree(6, &|size| crowd.during(|| nap(size * 20)))));
        }
    });
    assert_eq!(crowd.most.load(SeqCst), 3);
}

#[test]
fn a_call_gets_in_while_a_loop_fills_the_pool() {
    for pool in both_kinds(3) {
        let (started, has_called) = (AtomicUsize::new(0), AtomicBool::new(false));
        let item = |_| {
            started.fetch_add(1, SeqCst);
            if !has_called.load(SeqCst) {
                nap(200);
            }
        };
        let len = 100_000;
        thread::scope(|threads| {
            threads.spawn(|| pool.install(|| (0..len).into_par_iter().for_each(item)));
            eventually(|| pool.stats().active_threads == 3 && started.load(SeqCst) > 30);
            assert!(pool.install(|| started.load(SeqCst)) < len / 4);
            has_called.store(true, SeqCst);
        });
        assert_eq!(started.into_inner(), len);
    }
}

#[test]
fn parts_that_thieves_give_back_keep_their_order() {
    for pool in both_kinds(4) {
        let is_over = AtomicBool::new(false);
        thread::scope(|threads| {
            for _ in 0..6 {
                threads.spawn(|| {
                    while !is_over.load(SeqCst) {
                        pool.install(|| nap(100));
                    }
                });
            }
            let items = || (0..2000).into_par_iter().inspect(|_| nap(20));
            let all: (Vec<_>, Vec<_>) =
                pool.install(|| (items().collect(), items().filter(|_| true).collect()));
            is_over.store(true, SeqCst);
            assert_eq!(all, ((0..2000).collect(), (0..2000).collect()));
        });
    }
}

#[test]
fn a_blocked_item_gets_its_spawn_run_while_the_other_thread_waits() {
    for pool in both_kinds(2) {
        let needs_spawn = || {
            let (sender, receiver) = mpsc::channel();
            tine::spawn(move || sender.send(()).unwrap());
            receiver.recv_timeout(HANG).unwrap();
        };
        pool.install(|| waits_for(&Meeting::of(2), &needs_spawn, 0));
    }
}

#[test]
fn a_thread_that_waits_for_another_pool_runs_the_spawns_that_it_needs() {
    for pool in both_kinds(1) {
        let other = crate::support::pool(1);
        let (sender, receiver) = mpsc::channel();
        pool.scope(|scope| {
            let detached = sender.clone();
            tine::spawn(move || detached.send(1).unwrap());
            scope.spawn(move |_| sender.send(2).unwrap());
            let both = move || [(); 2].map(|()| receiver.recv_timeout(HANG));
            assert_eq!(other.install(both), [Ok(1), Ok(2)]);
        });
    }
}

#[test]
fn a_parallel_call_leaves_the_threads_park_token_alone() {
    for pool in both_kinds(2) {
        watched(move || {
            let (caller, stolen) = (thread::current(), Meeting::of(2));
            pool.install(|| waits_for(&stolen, &|| (caller.unpark(), nap(5_000)).1, 0));
            thread::park();
        });
    }
}
