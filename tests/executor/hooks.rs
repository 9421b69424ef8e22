//! Hooks, task times, and user code that calls back into the pool or panics.

use crate::support::*;
use std::sync::{Arc, OnceLock, Weak};
use std::task::{Context, Wake, Waker};
use std::thread;
use tine::executor::*;

#[test]
fn hooks_surround_each_task_and_come_before_its_result() {
    let log = Log::new();
    let (before, after) = (log.writer(), log.writer());
    let pool = sized(1, 1, Queue::Unbounded)
        .before_task(move || before("before".to_owned()))
        .after_task(move |outcome, _| after(format!("{outcome:?}")))
        .on_terminate(log.task("terminated".to_owned()))
        .build()
        .unwrap();
    result(pool.submit(log.task("task".to_owned())).unwrap()).unwrap();
    assert_eq!(log.entries(), ["before", "task", "Completed"]);
    pool.execute(fail).unwrap();
    finish(&pool);
    pool.shutdown_now();
    drop(pool);
    assert_eq!(
        log.entries()[3..],
        ["before", "Panicked(\"on purpose\")", "terminated"]
    );
}

#[test]
fn task_times_are_opt_in_and_agree_with_the_hook() {
    let log = Log::new();
    let write = log.writer();
    let builder = sized(2, 2, Queue::Unbounded).time_tasks(true);
    let timed = builder
        .after_task(move |_, time| write(time))
        .build()
        .unwrap();
    let untimed = ThreadPoolExecutor::single();
    for length in 0..3 {
        timed
            .execute(move || thread::sleep(MOMENT * length))
            .unwrap();
        untimed.execute(|| ()).unwrap();
    }
    assert_eq!(finish(&untimed).task_times, None);
    let times = finish(&timed).task_times.unwrap();
    let mut seen = log.entries();
    seen.sort();
    assert_eq!((times.shortest, times.longest), (seen[0], seen[2]));
    assert_eq!(times.mean, (seen[0] + seen[1] + seen[2]) / 3);
    assert!(times.longest >= MOMENT * 2);
}

#[test]
fn no_panic_costs_a_thread() {
    let pool = sized(1, 1, Queue::Bounded(8))
        .before_task(fail)
        .after_task(|_, _| fail())
        .on_discard(|_| fail())
        .on_terminate(fail)
        .build()
        .unwrap();
    let worker = || result(pool.submit(|| thread::current().id()).unwrap()).unwrap();
    let original = worker();
    let gate = occupy(&pool, 1);
    let bomb = || OnDrop(fail);
    pool.execute(move || std::panic::resume_unwind(Box::new(bomb())))
        .unwrap();
    drop(pool.submit(move || std::panic::resume_unwind(Box::new(bomb()))));
    drop(pool.submit(bomb));
    let captured = bomb();
    let cancelled = pool.submit(move || drop(captured)).unwrap();
    cancelled.cancel();
    assert!(result(cancelled).unwrap_err().is_cancelled());

    struct Failing;
    impl Wake for Failing {
        fn wake(self: Arc<Self>) {
            fail();
        }
    }
    let mut awaited = std::pin::pin!(pool.submit(|| ()).unwrap());
    let waker = Waker::from(Arc::new(Failing));
    assert!(
        awaited
            .as_mut()
            .poll(&mut Context::from_waker(&waker))
            .is_pending()
    );

    gate.open();
    assert_eq!(worker(), original);
    let stats = finish(&pool);
    assert_eq!(
        (stats.panicked, stats.cancelled, stats.completed),
        (2, 1, 5)
    );
}

/// `stats` takes every lock, so any of these calls would hang if it were made under one.
#[test]
fn no_user_code_runs_under_a_lock() {
    for rejection in [
        Rejection::Discard,
        Rejection::DiscardOldest,
        Rejection::custom(drop),
    ] {
        let (slot, log) = (
            Arc::new(OnceLock::<Weak<ThreadPoolExecutor>>::new()),
            Log::new(),
        );
        let reenter = |place: &'static str| {
            let (slot, write) = (slot.clone(), log.writer());
            move || {
                slot.get().unwrap().upgrade().unwrap().stats();
                write(place);
            }
        };
        let [after, discard, factory] = ["after", "discard", "factory"].map(reenter);
        let builder = sized(1, 1, Queue::Bounded(1))
            .rejection(rejection)
            .before_task(reenter("before"))
            .after_task(move |_, _| after())
            .on_discard(move |_| discard())
            .on_terminate(reenter("terminate"))
            .thread_factory(move |worker| {
                factory();
                thread::Builder::new().spawn(|| worker.run())
            });
        let pool = Arc::new(builder.build().unwrap());
        slot.set(Arc::downgrade(&pool)).unwrap();
        let closure = || {
            let captured = OnDrop(reenter("drop"));
            move || drop(captured)
        };
        let gate = occupy(&pool, 1);
        pool.submit(closure()).unwrap().cancel();
        pool.execute(closure()).unwrap();
        pool.submit(closure()).unwrap();
        pool.execute(closure()).unwrap();
        pool.shutdown_now();
        pool.submit(closure()).unwrap_err();
        gate.open();
        finish(&pool);
        let count = |place| {
            log.entries()
                .into_iter()
                .filter(|&entry| entry == place)
                .count()
        };
        assert_eq!(
            ["drop", "before", "after", "factory", "terminate"].map(count),
            [5, 1, 1, 1, 1]
        );
        assert!(count("discard") > 0);
    }
}
