//! A waiting thread runs only descendants of what it waits for.

use crate::support::*;
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use tine::prelude::*;
use tine::{join, scope};

/// Each kind of parallel call, slow enough to be robbed and so to wait.
const INNER_CALLS: [fn(); 4] = [
    || _ = join(|| nap(30), || nap(200)),
    || (0..6).into_par_iter().for_each(|item| nap(item * 30)),
    || scope(|scope| (0..4).for_each(|task| scope.spawn(move |_| nap(task * 50)))),
    || {
        tine::fork_scope(|scope| {
            [0, 150, 50]
                .map(|micros| scope.fork(move || nap(micros)))
                .map(|fork| fork.join())[0]
        })
    },
];

#[test]
fn a_lock_held_across_an_inner_call_is_safe() {
    for inner in INNER_CALLS {
        let total = watched(move || {
            let locks: [Mutex<u32>; 3] = Default::default();
            let item = |item: usize| {
                let mut count = locks[item % 3].lock().unwrap();
                inner();
                *count += 1;
            };
            pool(8).install(|| (0..150).into_par_iter().for_each(item));
            locks.map(|count| count.into_inner().unwrap())
        });
        assert_eq!(total, [50; 3]);
    }
}

#[test]
fn a_thread_local_borrow_held_across_an_inner_call_is_safe() {
    thread_local!(static SCRATCH: RefCell<()> = const { RefCell::new(()) });
    let pool = pool(8);
    for inner in INNER_CALLS {
        let item = || SCRATCH.with_borrow_mut(|()| inner());
        assert_eq!(
            pool.install(|| (0..100).into_par_iter().map(|_| item()).count()),
            100
        );
        pool.scope(|scope| (0..100).for_each(|_| scope.spawn(|_| item())));
    }
}

#[test]
fn a_lazy_value_may_be_computed_in_parallel() {
    let total = watched(|| {
        let table = OnceLock::new();
        let build = || (0..64).into_par_iter().inspect(|_| nap(100)).sum::<u32>();
        pool(4).install(|| {
            (0..64)
                .into_par_iter()
                .map(|_| table.get_or_init(build))
                .sum::<u32>()
        })
    });
    assert_eq!(total, 64 * 2016);
}

#[test]
fn a_waiter_leaves_its_thiefs_older_forks_alone() {
    thread_local!(static WAITING: Cell<bool> = const { Cell::new(false) });
    fn tree(depth: u32) {
        assert!(!WAITING.get(), "unrelated work ran on a waiting thread");
        if depth > 0 {
            join(|| tree(depth - 1), || tree(depth - 1));
        } else {
            WAITING.set(true);
            INNER_CALLS[0]();
            WAITING.set(false);
        }
    }
    for threads in [3, 16] {
        pool(threads).install(|| tree(8));
    }
}

#[test]
fn a_join_does_not_run_what_its_arm_spawned_in_an_outer_scope() {
    let (joined, ran_after) = (AtomicBool::new(false), AtomicBool::new(false));
    pool(1).scope(|outer| {
        let spawn = || outer.spawn(|_| ran_after.store(joined.load(SeqCst), SeqCst));
        join(spawn, || ());
        scope(|_| spawn());
        joined.store(true, SeqCst);
    });
    assert!(ran_after.into_inner());
}

#[test]
fn a_call_returns_while_a_spawn_that_it_made_is_blocked() {
    watched(|| {
        let pool = pool(3);
        for _ in 0..50 {
            let (release, blocked) = mpsc::channel();
            let spawn = || tine::spawn(move || blocked.recv().unwrap());
            pool.join(|| (spawn(), nap(100)), || nap(500));
            release.send(()).unwrap();
        }
    });
}

#[test]
fn pools_can_call_each_other_back() {
    fn bounce(pools: &[tine::ThreadPool; 2], left: usize) -> usize {
        let pool = &pools[left % 2];
        pool.install(|| {
            assert_eq!(pool.current_thread_index(), Some(0));
            if left == 0 {
                0
            } else {
                1 + bounce(pools, left - 1)
            }
        })
    }
    let pools = Arc::new([pool(1), pool(1)]);
    let callers = [20, 21].map(|depth| {
        let pools = pools.clone();
        std::thread::spawn(move || bounce(&pools, depth))
    });
    assert_eq!(
        watched(|| callers.map(|caller| caller.join().unwrap())),
        [20, 21]
    );
}

#[test]
fn recursion_can_be_ten_thousand_joins_deep() {
    fn descend(depth: u32, leans_left: bool) -> u32 {
        let rest = || descend(depth - 1, leans_left);
        match depth {
            0 => 0,
            _ if leans_left => join(rest, || ()).0 + 1,
            _ => join(|| (), rest).1 + 1,
        }
    }
    // Unoptimised frames are several times as large.
    let stack = if cfg!(debug_assertions) {
        128 << 20
    } else {
        8 << 20
    };
    let pool = tine::ThreadPoolBuilder::new()
        .num_threads(3)
        .stack_size(stack)
        .build()
        .unwrap();
    for leans_left in [true, false] {
        assert_eq!(pool.install(|| descend(10_000, leans_left)), 10_000);
    }
}

#[test]
fn a_value_that_is_cloned_to_cut_a_loop_may_yield() {
    struct Yielder;

    impl Clone for Yielder {
        fn clone(&self) -> Yielder {
            tine::yield_local();
            Yielder
        }
    }

    watched(|| {
        let (pool, done) = (pool(2), Meeting::of(2));
        let started = Meeting::of(2);
        // The other thread is kept busy, so the yield finds the rest of its own loop.
        let occupy = || (started.attend(), done.attend());
        let count = || {
            started.attend();
            let items = tine::iter::repeat_n(Yielder, 1000).map(|_| 1).sum::<u32>();
            done.attend();
            items
        };
        assert_eq!(pool.join(count, occupy).0, 1000);
    });
}

#[test]
fn loops_can_be_nested_three_thousand_deep_on_a_stack_that_suits_rayon() {
    fn descend(depth: u32) -> u32 {
        let item = |item| {
            if item == 0 && depth > 0 {
                descend(depth - 1) + 1
            } else {
                0
            }
        };
        (0..2).into_par_iter().map(item).sum()
    }
    // Unoptimised frames are several times as large.
    let stack = if cfg!(debug_assertions) {
        64 << 20
    } else {
        2 << 20
    };
    let builder = tine::ThreadPoolBuilder::new().num_threads(2);
    let pool = builder.stack_size(stack).build().unwrap();
    assert_eq!(pool.install(|| descend(3000)), 3000);
}
