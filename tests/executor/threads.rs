//! Starting, ending and resizing.

use crate::support::*;
use std::io;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;
use tine::executor::*;

#[track_caller]
fn start_error<F>(rejected: Rejected<F>) -> io::Error {
    match rejected.into_parts().1 {
        RejectReason::ThreadStart(error) => error,
        other => panic!("{other}"),
    }
}

#[test]
fn threads_are_named_after_their_pool() {
    let name = |pool: &ThreadPoolExecutor| {
        result(
            pool.submit(|| thread::current().name().unwrap().to_owned())
                .unwrap(),
        )
        .unwrap()
    };
    let pool = ThreadPoolExecutor::fixed(2);
    let first = name(&pool);
    let number = first
        .strip_prefix("pool-")
        .unwrap()
        .strip_suffix("-thread-1");
    let number: usize = number.unwrap().parse().unwrap();
    assert_eq!(name(&pool), format!("pool-{number}-thread-2"));
    assert_ne!(name(&ThreadPoolExecutor::single()), first);
}

#[test]
fn idle_threads_end_down_to_the_core_size_or_to_none() {
    for (core_too, left) in [(false, 2), (true, 0)] {
        let threads = Threads::default();
        let builder = sized(2, 5, Queue::HandOff).thread_factory(threads.factory());
        let builder = builder
            .keep_alive(MOMENT)
            .allow_core_thread_timeout(core_too);
        let pool = builder.build().unwrap();
        for _ in 0..2 {
            occupy(&pool, 5).open();
            eventually(|| threads.alive() == left);
            thread::sleep(MOMENT * 3);
            assert_eq!(pool.stats().pool_size, left);
        }
    }
}

#[test]
fn an_endless_keep_alive_keeps_threads() {
    let pool = sized(0, 3, Queue::HandOff)
        .keep_alive(Duration::MAX)
        .build()
        .unwrap();
    occupy(&pool, 3).open();
    eventually(|| pool.stats().active == 0);
    thread::sleep(MOMENT);
    assert_eq!(pool.stats().pool_size, 3);
}

#[test]
fn a_trickle_of_tasks_lets_spare_threads_end() {
    let pool = sized(0, 8, Queue::HandOff)
        .keep_alive(MOMENT * 10)
        .build()
        .unwrap();
    occupy(&pool, 8).open();
    eventually(|| pool.stats().active == 0);
    eventually(|| {
        result(pool.submit(|| ()).unwrap()).unwrap();
        pool.stats().pool_size <= 2
    });
}

#[test]
fn prestarting_fills_the_core_once() {
    let pool = ThreadPoolExecutor::fixed(3);
    pool.execute(|| ()).unwrap();
    assert_eq!(
        [(); 2].map(|()| pool.prestart_core_threads().unwrap()),
        [2, 0]
    );
    finish(&pool);
    assert_eq!(pool.prestart_core_threads().unwrap(), 0);
}

#[test]
fn growing_starts_threads_for_queued_tasks_only() {
    let pool = ThreadPoolExecutor::single();
    let gate = occupy(&pool, 1);
    (0..3).for_each(|_| pool.execute(gate.task()).unwrap());
    pool.resize(10, 10).unwrap();
    gate.await_arrivals(4);
    assert_eq!(pool.stats().pool_size, 4);
    gate.open();
}

#[test]
fn shrinking_takes_effect_as_tasks_end_even_with_a_backlog() {
    let pool = ThreadPoolExecutor::fixed(4);
    let (first, second) = (occupy(&pool, 4), Gate::default());
    (0..8).for_each(|_| pool.execute(second.task()).unwrap());
    pool.resize(1, 1).unwrap();
    first.open();
    eventually(|| pool.stats().completed == 4);
    let stats = pool.stats();
    assert_eq!((stats.pool_size, stats.queued), (1, 7));
    second.open();
    assert_eq!(finish(&pool).completed, 12);
}

#[test]
fn a_smaller_core_starts_the_keep_alive_of_sleeping_threads() {
    let pool = sized(3, 3, Queue::HandOff)
        .keep_alive(MOMENT)
        .build()
        .unwrap();
    pool.prestart_core_threads().unwrap();
    thread::sleep(MOMENT);
    pool.resize(1, 3).unwrap();
    eventually(|| pool.stats().pool_size == 1);
}

#[test]
fn a_refused_resize_changes_nothing() {
    let pool = ThreadPoolExecutor::fixed(2);
    for (core, max) in [(3, 1), (0, 0), (1, 5)] {
        assert!(pool.resize(core, max).is_err());
    }
    assert_eq!((pool.core_threads(), pool.max_threads()), (2, 2));
}

#[test]
fn a_failed_start_queues_the_task_or_hands_it_back() {
    let threads = Threads::default();
    let builder = sized(2, 3, Queue::Bounded(1)).thread_factory(threads.factory());
    let pool = builder.build().unwrap();
    threads.refuse(true);
    let no_thread = pool.submit(|| 1).unwrap_err();
    assert_eq!(start_error(no_thread).kind(), io::ErrorKind::OutOfMemory);
    assert!(pool.prestart_core_threads().is_err());
    threads.refuse(false);
    let gate = occupy(&pool, 1);
    threads.refuse(true);
    let queued = pool.submit(|| 2).unwrap();
    let no_room = pool.submit(|| 3).unwrap_err();
    assert_eq!(start_error(no_room).kind(), io::ErrorKind::OutOfMemory);
    gate.open();
    assert_eq!(result(queued).unwrap(), 2);
    let stats = finish(&pool);
    assert_eq!((stats.largest_pool_size, stats.rejected), (1, 2));
}

#[test]
fn no_task_is_queued_behind_a_start_that_then_fails() {
    let gate = Gate::default();
    let slow = gate.clone();
    let builder = sized(1, 1, Queue::Unbounded).thread_factory(move |worker| {
        if slow.arrived() == 0 {
            slow.pass();
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        thread::Builder::new().spawn(|| worker.run())
    });
    let pool = builder.build().unwrap();
    thread::scope(|scope| {
        let first = scope.spawn(|| pool.execute(|| ()).is_ok());
        gate.await_arrivals(1);
        let second = scope.spawn(|| pool.submit(|| 2).unwrap());
        thread::sleep(MOMENT);
        gate.open();
        assert!(!first.join().unwrap());
        assert_eq!(result(second.join().unwrap()).unwrap(), 2);
    });
}

#[test]
fn a_factory_that_panics_or_drops_its_worker_fails_the_start() {
    let panicking = ThreadPoolExecutor::builder().thread_factory(|_| {
        fail();
        unreachable!()
    });
    let dropping =
        ThreadPoolExecutor::builder().thread_factory(|_| thread::Builder::new().spawn(|| ()));
    for (builder, cause) in [(panicking, "on purpose"), (dropping, "dropped its worker")] {
        let pool = builder.build().unwrap();
        let error = start_error(pool.execute(|| ()).unwrap_err());
        assert!(error.to_string().contains(cause), "{error}");
        finish(&pool);
    }
}

#[test]
fn a_thread_that_panics_before_its_worker_runs_loses_no_task() {
    let gate = Gate::default();
    let setup = gate.clone();
    let builder = ThreadPoolExecutor::builder().thread_factory(move |worker| {
        let pass = setup.task();
        thread::Builder::new().spawn(|| {
            pass();
            fail();
            worker.run();
        })
    });
    let pool = builder.max_threads(1).build().unwrap();
    let [panics, returns] = [fail, || ()].map(|task| pool.submit(task).unwrap());
    gate.open();
    assert!(result(panics).unwrap_err().is_panic());
    result(returns).unwrap();
    finish(&pool);
}

#[test]
fn a_factory_that_submits_gets_an_error_and_not_a_deadlock() {
    let refused = Arc::new(OnceLock::new());
    let pool = Arc::<ThreadPoolExecutor>::new_cyclic(|pool| {
        let (pool, note) = (pool.clone(), refused.clone());
        let builder = sized(1, 1, Queue::Unbounded).thread_factory(move |worker| {
            note.get_or_init(|| pool.upgrade().unwrap().execute(|| ()).is_err());
            thread::Builder::new().spawn(|| worker.run())
        });
        builder.build().unwrap()
    });
    result(pool.submit(|| ()).unwrap()).unwrap();
    assert_eq!(refused.get(), Some(&true));
    finish(&pool);
}
