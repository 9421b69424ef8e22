//! Who runs a pool's work, and how many at once.

use crate::support::*;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use tine::ThreadPoolBuilder;
use tine::prelude::*;

#[test]
fn each_running_thread_has_an_index_of_its_own() {
    for threads in [1, 2, 5] {
        let (pool, crowd) = (pool(threads), Crowd::default());
        let slots: Vec<Mutex<()>> = (0..threads).map(|_| Mutex::new(())).collect();
        let item = |micros| {
            let _slot = slots[tine::current_thread_index().unwrap()]
                .try_lock()
                .unwrap();
            crowd.during(|| nap(micros));
        };
        thread::scope(|callers| {
            for _ in 0..8 {
                callers.spawn(|| {
                    for _ in 0..15 {
                        pool.install(|| (0..5).into_par_iter().for_each(item));
                        pool.in_place_scope(|scope| scope.spawn(|_| item(1)));
                        assert_eq!(tine::current_thread_index(), None);
                    }
                });
            }
        });
        assert_eq!(crowd.most.load(SeqCst), threads);
    }
}

#[test]
fn the_caller_runs_unless_the_program_depends_on_its_threads() {
    let on_caller = |builder: ThreadPoolBuilder| {
        let pool = builder.num_threads(2).build().unwrap();
        pool.install(|| thread::current().id()) == thread::current().id()
    };
    let new = ThreadPoolBuilder::new;
    assert_eq!(on_caller(new()), !cfg!(feature = "broadcast"));
    assert!(!on_caller(new().caller_runs(false)));
    assert!(!on_caller(new().stack_size(1 << 20)));
    assert!(!on_caller(new().thread_name(|index| index.to_string())));
    assert!(!on_caller(new().start_handler(drop)));
    assert!(!on_caller(new().exit_handler(drop)));

    let open = || new().caller_runs(true);
    assert!(on_caller(open()));
    assert!(on_caller(open().stack_size(1 << 20)));
    assert!(on_caller(open().thread_name(|index| index.to_string())));
    assert!(!on_caller(open().start_handler(drop)));
    assert!(!on_caller(open().exit_handler(drop)));
}

#[test]
fn a_caller_does_not_jump_the_queue() {
    let pool = pool(1);
    for _ in 0..200 {
        let (sender, log) = std::sync::mpsc::channel();
        let (outer, inner) = (sender.clone(), sender.clone());
        pool.install(|| tine::spawn(move || inner.send(1).unwrap()));
        pool.spawn(move || outer.send(2).unwrap());
        pool.install(move || sender.send(3).unwrap());
        assert_eq!(log.iter().collect::<Vec<_>>(), [1, 2, 3]);
    }
}

#[test]
fn an_outside_in_place_scope_leaves_every_seat_to_its_tasks() {
    let meeting = Meeting::of(4);
    pool(3).in_place_scope(|scope| {
        (0..3).for_each(|_| scope.spawn(|_| meeting.attend()));
        meeting.attend();
    });
}

#[test]
fn stats_follow_the_threads() {
    let pool = pool(3);
    eventually(|| pool.stats().parked_threads == 3);
    let before = pool.stats();
    assert_eq!(
        (before.num_threads, before.active_threads, before.steals),
        (3, 0, 0)
    );
    let (arrived, seen) = (Meeting::of(2), Meeting::of(2));
    let arm = || {
        arrived.attend();
        eventually(|| pool.stats().active_threads == 2);
        seen.attend();
    };
    pool.join(arm, arm);
    eventually(|| pool.stats().parked_threads == 3);
    let after = pool.stats();
    assert_eq!((after.active_threads, after.steals), (0, 1));
    assert!(after.parks > before.parks);
    // Nothing wakes an idle pool.
    nap(20_000);
    assert_eq!(pool.stats(), after);
}

#[test]
fn a_thread_local_destructor_can_make_parallel_calls() {
    struct Farewell(std::sync::mpsc::Sender<u64>);
    impl Drop for Farewell {
        fn drop(&mut self) {
            let slow = (0..4).into_par_iter().inspect(|_| nap(500)).sum::<u64>();
            self.0.send(slow + fib(10)).unwrap();
        }
    }
    thread_local!(static LAST: std::cell::OnceCell<Farewell> = const { std::cell::OnceCell::new() });
    let (sender, receiver) = std::sync::mpsc::channel();
    thread::spawn(|| LAST.with(|last| (last.set(Farewell(sender)).is_ok(), fib(10))));
    assert_eq!(receiver.recv_timeout(HANG), Ok(61));
}

#[cfg(not(feature = "broadcast"))]
#[test]
fn a_stream_of_small_calls_puts_no_worker_to_sleep() {
    // Each sleep is a system call, and so is the wake-up by the next call.
    let pool = pool(4);
    let small = || pool.install(|| (0..3).into_par_iter().sum::<u32>());
    // On a busy machine a stream can be interrupted, so it gets many tries.
    eventually(|| {
        (0..100).for_each(|_| assert_eq!(small(), 3));
        let parks = pool.stats().parks;
        (0..2000).for_each(|_| assert_eq!(small(), 3));
        pool.stats().parks - parks < 20
    });
}
