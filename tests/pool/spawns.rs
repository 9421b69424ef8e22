//! Scopes, detached spawns and yields.

use crate::support::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};
use tine::prelude::*;
use tine::{Scope, Yield};

#[test]
fn one_thread_runs_a_scope_newest_or_oldest_first() {
    let (pool, log) = (pool(1), &Mutex::new(Vec::new()));
    let note = |task| log.lock().unwrap().push(task);
    pool.scope(|scope| {
        for task in [10, 20] {
            scope.spawn(move |scope| (1..3).for_each(|sub| scope.spawn(move |_| note(task + sub))));
        }
    });
    pool.scope_fifo(|scope| {
        for task in [30, 40] {
            scope.spawn_fifo(move |scope| {
                (1..3).for_each(|sub| scope.spawn_fifo(move |_| note(task + sub)))
            });
        }
    });
    assert_eq!(*log.lock().unwrap(), [22, 21, 12, 11, 31, 32, 41, 42]);
}

#[test]
fn detached_spawns_of_both_orders_mix() {
    let (sender, log) = mpsc::channel();
    pool(1).install(move || {
        for (task, fifo) in [(1, true), (2, false), (3, true), (4, false)] {
            let sender = sender.clone();
            let note = move || sender.send(task).unwrap();
            if fifo {
                tine::spawn_fifo(note)
            } else {
                tine::spawn(note)
            }
        }
    });
    assert_eq!(log.iter().collect::<Vec<_>>(), [4, 1, 2, 3]);
}

#[test]
fn a_scope_waits_for_tasks_spawned_from_anywhere() {
    fn tree<'s>(scope: &Scope<'s>, depth: u32, ran: &'s AtomicUsize) {
        ran.fetch_add(1, SeqCst);
        for _ in 0..2 * depth.min(1) {
            scope.spawn(move |scope| tree(scope, depth - 1, ran));
        }
    }
    let other = pool(2);
    for pool in pools() {
        for in_place in [false, true] {
            let ran = AtomicUsize::new(0);
            let ran_ref = &ran;
            let body = |scope: &_| {
                let grow = || tree(scope, 5, ran_ref);
                grow();
                (0..20).into_par_iter().for_each(|_| grow());
                other.install(grow);
                std::thread::scope(|threads| _ = threads.spawn(grow));
            };
            if in_place {
                pool.in_place_scope(body)
            } else {
                pool.scope(body)
            }
            assert_eq!(ran.into_inner(), 23 * 63);
        }
    }
}

#[test]
fn closures_of_any_size_and_alignment_arrive_intact() {
    #[repr(align(256))]
    struct Aligned(u8);
    let (census, total) = (Census::default(), &AtomicUsize::new(0));
    pool(3).scope(|scope| {
        for _ in 0..500 {
            let (small, large, aligned) = (census.make(1), [2_usize; 40], Aligned(3));
            scope.spawn(move |_| _ = total.fetch_add({ small }.0, SeqCst));
            scope.spawn(move |_| _ = total.fetch_add(large.iter().sum(), SeqCst));
            scope.spawn(move |_| _ = total.fetch_add({ aligned }.0.into(), SeqCst));
        }
    });
    assert_eq!((total.load(SeqCst), census.alive()), (500 * 84, 0));
}

#[test]
fn yields_run_each_kind_of_waiting_work() {
    let (pool, ran) = (pool(1), &AtomicUsize::new(0));
    pool.scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(|_| _ = ran.fetch_add(1, SeqCst));
        std::thread::scope(|threads| {
            _ = threads.spawn(|| pool.spawn(move || sender.send(()).unwrap()))
        });
        let yields = || {
            [
                tine::yield_local(),
                tine::yield_local(),
                tine::yield_local(),
            ]
        };
        let (yields, _) = tine::join(yields, || ran.fetch_add(1, SeqCst));
        assert_eq!(
            yields,
            [Yield::Executed, Yield::Executed, Yield::Idle].map(Some)
        );
        assert_eq!((ran.load(SeqCst), receiver.try_recv().is_ok()), (2, false));
        assert_eq!(tine::yield_now(), Some(Yield::Executed));
        assert!(receiver.try_recv().is_ok());
    });
    assert_eq!(tine::yield_now(), None);
}

#[test]
fn a_dropped_pool_keeps_all_its_threads_until_its_work_is_done() {
    let (release, blocked) = mpsc::channel();
    let (sender, done) = mpsc::channel();
    let pool = pool(3);
    pool.spawn(move || {
        blocked.recv().unwrap();
        let meeting = Meeting::of(3);
        sender
            .send((0..3).into_par_iter().map(|_| meeting.attend()).count())
            .unwrap();
    });
    drop(pool);
    nap(2_000);
    release.send(()).unwrap();
    assert_eq!(done.recv_timeout(2 * HANG), Ok(3));
}

#[test]
fn clones_in_two_loops_may_yield_into_each_other() {
    struct Polite;
    impl Clone for Polite {
        fn clone(&self) -> Polite {
            nap(100);
            (0..3).for_each(|_| _ = tine::yield_now());
            Polite
        }
    }
    let count = || tine::iter::repeat_n(Polite, 20).count();
    for threads in [2, 4] {
        assert_eq!(watched(move || pool(threads).join(count, count)), (20, 20));
    }
}

#[test]
fn closures_of_every_size_and_alignment_arrive_whole() {
    #[repr(align(64))]
    struct Aligned(usize);

    fn check<const WORDS: usize>() {
        let census = Census::default();
        tine::scope(|scope| {
            for number in 0..300 {
                let (words, counted) = ([number; WORDS], census.make(number));
                scope.spawn(move |_| assert_eq!(words, [{ counted }.0; WORDS]));
                let aligned = Aligned(number);
                scope.spawn(move |_| assert_eq!({ aligned }.0, number));
            }
        });
        assert_eq!(census.alive(), 0);
    }
    on_each_pool(|| {
        for check in [
            check::<4>,
            check::<5>,
            check::<31>,
            check::<125>,
            check::<126>,
            check::<2000>,
        ] {
            check();
        }
    });
}

#[test]
fn an_item_that_yields_for_its_spawn_runs_that_first() {
    thread_local!(static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    let deepest = |pool: &tine::ThreadPool| {
        let item = |_| {
            let depth = DEPTH.replace(DEPTH.get() + 1);
            let (sender, receiver) = mpsc::channel();
            tine::spawn(move || sender.send(()).unwrap());
            tine::join(|| (), || ());
            while receiver.try_recv().is_err() {
                tine::yield_local();
            }
            DEPTH.replace(depth)
        };
        pool.install(|| {
            (0..12_000)
                .into_par_iter()
                .with_max_len(500)
                .map(item)
                .max()
        })
    };
    for pool in both_kinds(1) {
        assert_eq!(deepest(&pool), Some(1));
    }
    // An item whose spawn was stolen has nothing newer than the rest of the loop.
    for pool in both_kinds(4) {
        assert!(deepest(&pool) < Some(50));
    }
}

#[test]
fn spawns_into_an_outer_scope_keep_its_order() {
    for pool in both_kinds(1) {
        let log = &Mutex::new(Vec::new());
        let note = |task| log.lock().unwrap().push(task);
        pool.scope(|outer| {
            outer.spawn(move |_| note(1));
            tine::scope(|_| (2..5).for_each(|task| outer.spawn(move |_| note(task))));
        });
        pool.scope_fifo(|outer| {
            tine::scope(|_| (5..8).for_each(|task| outer.spawn_fifo(move |_| note(task))));
            outer.spawn_fifo(move |_| note(8));
        });
        assert_eq!(*log.lock().unwrap(), [4, 3, 2, 1, 5, 6, 7, 8]);
    }
}

#[test]
fn a_stuck_fifo_task_holds_no_other_back() {
    for pool in both_kinds(2) {
        // The thief has had many quick tasks when it gets stuck, and the owner then sees a gap.
        let (started, stuck) = (&Mutex::new(Vec::new()), &Meeting::of(2));
        let resumed = &Meeting::of(2);
        pool.scope_fifo(|scope| {
            for task in 0..5000 {
                scope.spawn_fifo(move |_| {
                    started.lock().unwrap().push(task);
                    match task {
                        3000 => (stuck.attend(), resumed.attend()).1,
                        4999 => resumed.attend(),
                        _ => {}
                    }
                });
                if task == 4000 {
                    stuck.attend();
                }
            }
        });
        assert!(started.lock().unwrap().is_sorted());
    }
}

#[test]
fn spawns_from_a_loop_are_run_while_it_goes_on() {
    for pool in both_kinds(2) {
        let (ran, owner) = (&AtomicUsize::new(0), std::sync::OnceLock::new());
        let (spawned, most_waiting) = (AtomicUsize::new(0), AtomicUsize::new(0));
        pool.scope(|scope| {
            (0..200_000).into_par_iter().for_each(|item| {
                // The owner stands still, so it is all up to the thief.
                if *owner.get_or_init(|| item) == item {
                    return eventually(|| ran.load(SeqCst) > 150_000);
                }
                scope.spawn(|_| _ = ran.fetch_add(1, SeqCst));
                let waiting = spawned
                    .fetch_add(1, SeqCst)
                    .saturating_sub(ran.load(SeqCst));
                if ran.load(SeqCst) < 150_000 {
                    most_waiting.fetch_max(waiting, SeqCst);
                }
            });
        });
        assert_eq!(ran.load(SeqCst), 199_999);
        assert!(most_waiting.load(SeqCst) < 20_000, "{most_waiting:?}");
    }
}
