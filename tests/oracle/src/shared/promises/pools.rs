use super::super::lib::{self, ThreadPoolBuilder, Yield, prelude::*};
use super::super::{each_pool, on_each_pool, pools_of, stall};
use super::{fail, payload_of};
use crate::seeds::HANG;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};
use std::thread;

#[test]
fn both_arms_of_a_join_run_and_the_first_one_s_panic_wins() {
    on_each_pool(|| {
        // Often enough for joins to count as short.
        for _ in 0..300 {
            let ran = AtomicUsize::new(0);
            let second = || {
                ran.fetch_add(1, SeqCst);
                fail(2)
            };
            assert_eq!(payload_of(|| lib::join(|| fail(1), second)), 1);
            assert_eq!(payload_of(|| lib::join(|| (), second)), 2);
            assert_eq!(ran.into_inner(), 2);
        }
    });
}

#[test]
fn an_arm_has_migrated_if_it_runs_on_another_thread() {
    on_each_pool(|| {
        let home = thread::current().id();
        let arm = |context: lib::FnContext| {
            assert_eq!(context.migrated(), thread::current().id() != home)
        };
        for _ in 0..50 {
            lib::join_context(|context| (arm(context), stall(&7)), arm);
        }
    });
}

#[test]
fn spawned_tasks_run_although_their_scope_panics() {
    on_each_pool(|| {
        let ran = AtomicUsize::new(0);
        let count = || _ = ran.fetch_add(1, SeqCst);
        let payload = payload_of(|| {
            lib::scope(|scope| {
                for _ in 0..20 {
                    scope.spawn(|scope| {
                        scope.spawn(|_| count());
                        fail(3)
                    });
                }
                fail(3)
            })
        });
        assert_eq!(payload, 3);
        assert_eq!(ran.into_inner(), 20);
    });
}

#[test]
fn an_in_place_scope_stays_outside_and_its_tasks_are_inside() {
    for pool in each_pool() {
        let (home, mut inside) = (thread::current().id(), None);
        pool.in_place_scope(|scope| {
            assert_eq!(
                (thread::current().id(), pool.current_thread_index()),
                (home, None)
            );
            scope.spawn(|_| inside = pool.current_thread_index());
        });
        assert!(inside.unwrap() < pool.current_num_threads());
    }
}

#[test]
fn a_pool_answers_only_for_its_own_threads() {
    assert_eq!(
        (
            lib::current_thread_index(),
            lib::yield_now(),
            lib::yield_local()
        ),
        (None, None, None)
    );
    for (pool, other) in pools_of(1).iter().zip(&pools_of(2)) {
        pool.install(|| {
            assert_eq!(
                (pool.current_thread_index(), other.current_thread_index()),
                (Some(0), None)
            );
            assert_eq!(
                (pool.yield_now(), other.yield_now()),
                (Some(Yield::Idle), None)
            );
            assert_eq!(
                (pool.yield_local(), other.yield_local()),
                (Some(Yield::Idle), None)
            );
            assert_eq!(other.current_thread_has_pending_tasks(), None);
            assert_eq!(
                other.install(|| (lib::current_num_threads(), pool.current_thread_index())),
                (2, None)
            );
            assert_eq!(other.install(|| pool.install(lib::current_num_threads)), 1);
        });
    }
}

#[test]
fn a_spawn_or_a_waiting_arm_is_a_pending_task() {
    for pool in pools_of(1) {
        let pending = || pool.current_thread_has_pending_tasks();
        pool.scope(|scope| {
            assert_eq!(pending(), Some(false));
            assert_eq!(lib::join(pending, pending), (Some(true), Some(false)));
            scope.spawn(|_| {});
            assert_eq!(pending(), Some(true));
        });
    }
}

#[test]
fn a_yield_in_the_first_arm_runs_the_second() {
    for pool in pools_of(1) {
        pool.install(|| {
            for round in 0..3000 {
                let ran = AtomicUsize::new(0);
                let first = || (lib::yield_now(), ran.load(SeqCst));
                let (seen, ()) = lib::join(first, || ran.store(1, SeqCst));
                assert_eq!(seen, (Some(Yield::Executed), 1), "in round {round}");
                (0..50).for_each(|_| _ = lib::join(|| (), || ()));
            }
        });
    }
}

#[test]
fn a_dropped_pool_finishes_its_spawns() {
    for pool in pools_of(2) {
        let (sender, receiver) = mpsc::channel();
        for task in 0..100 {
            let sender = sender.clone();
            pool.spawn(move || lib::spawn_fifo(move || sender.send(task).unwrap()));
        }
        drop((pool, sender));
        assert_eq!(receiver.iter().sum::<i32>(), 4950);
    }
}

#[test]
fn panics_of_spawns_and_of_thread_handlers_go_to_the_panic_handler() {
    let (sender, receiver) = mpsc::channel();
    let builder = ThreadPoolBuilder::new().num_threads(2);
    let builder = builder.start_handler(|_| fail(1)).exit_handler(|_| fail(3));
    let pool = builder
        .panic_handler(move |payload| sender.send(payload).unwrap())
        .build()
        .unwrap();
    pool.spawn(|| fail(2));
    assert_eq!(pool.install(|| (0..10).into_par_iter().count()), 10);
    drop(pool);
    let mut payloads = Vec::from_iter(
        receiver
            .iter()
            .take(5)
            .map(|any| *any.downcast::<u32>().unwrap()),
    );
    payloads.sort_unstable();
    assert_eq!(payloads, [1, 1, 2, 3, 3]);
}

#[test]
fn a_spawn_handler_is_told_what_the_builder_was() {
    let told = Mutex::new(Vec::new());
    let wrapper = |thread: lib::ThreadBuilder| {
        told.lock().unwrap().push((
            thread.index(),
            thread.name().map(String::from),
            thread.stack_size(),
        ));
        thread.run();
    };
    let builder = || ThreadPoolBuilder::new().num_threads(1);
    builder().build_scoped(wrapper, |_| ()).unwrap();
    let builder = builder()
        .thread_name(|index| format!("w{index}"))
        .stack_size(1 << 20);
    builder.build_scoped(wrapper, |_| ()).unwrap();
    assert_eq!(
        told.into_inner().unwrap(),
        [(0, None, None), (0, Some("w0".into()), Some(1 << 20))]
    );
}

#[test]
fn the_global_pool_is_built_once() {
    lib::join(|| (), || ());
    assert!(ThreadPoolBuilder::new().build_global().is_err());
}

#[test]
fn a_join_from_outside_has_migrated() {
    let has_migrated = |context: lib::FnContext| context.migrated();
    assert_eq!(lib::join_context(has_migrated, has_migrated), (true, true));
}

#[test]
fn an_adopted_thread_is_the_first_and_has_no_handlers() {
    let (sender, started) = mpsc::channel();
    let adopted = thread::spawn(move || {
        let builder = ThreadPoolBuilder::new().num_threads(2).use_current_thread();
        let builder = builder.start_handler(move |index| sender.send(index).unwrap());
        let pool = builder.build().unwrap();
        assert_eq!(pool.current_thread_index(), Some(0));
        assert_eq!(lib::current_num_threads(), 2);
        assert!(
            ThreadPoolBuilder::new()
                .use_current_thread()
                .build()
                .is_err()
        );
        assert_eq!(started.recv(), Ok(1));
        assert!(started.try_recv().is_err());
    });
    adopted.join().unwrap();
}

#[test]
fn a_thread_that_waits_for_another_pool_runs_its_own_spawns() {
    for (pool, other) in pools_of(1).iter().zip(&pools_of(1)) {
        let (sender, receiver) = mpsc::channel();
        pool.install(|| {
            lib::spawn(move || sender.send(()).unwrap());
            other.install(move || receiver.recv_timeout(HANG)).unwrap();
        });
    }
}
