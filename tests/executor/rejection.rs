//! What a saturated pool does.

use crate::support::*;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;
use tine::executor::*;
use tine::task::{DiscardReason, Handle, JoinError};

/// One busy thread and one queued task, which returns 1.
fn saturated(builder: Builder) -> (ThreadPoolExecutor, Gate, Handle<i32>) {
    let builder = builder.core_threads(1).queue(Queue::Bounded(1));
    let pool = builder.build().unwrap();
    let gate = occupy(&pool, 1);
    let queued = pool.submit(|| 1).unwrap();
    (pool, gate, queued)
}

fn policy(rejection: Rejection) -> Builder {
    ThreadPoolExecutor::builder().rejection(rejection)
}

fn discard_reason<T>(handle: Handle<T>) -> Option<DiscardReason> {
    match result(handle) {
        Err(JoinError::Discarded(reason)) => Some(reason),
        _ => None,
    }
}

#[test]
fn abort_gives_the_closure_back() {
    let (pool, gate, _) = saturated(ThreadPoolExecutor::builder());
    let text = String::from("mine");
    assert_eq!(pool.submit(|| text).unwrap_err().into_inner()(), "mine");
    gate.open();
    assert_eq!(finish(&pool).rejected, 1);
}

#[test]
fn caller_runs_on_the_submitting_thread_with_hooks() {
    let log = Log::new();
    let write = log.writer();
    let builder =
        policy(Rejection::CallerRuns).after_task(move |_, _| write(thread::current().id()));
    let (pool, gate, _) = saturated(builder);
    let here = thread::current().id();
    let handle = pool.submit(|| thread::current().id()).unwrap();
    assert!(handle.is_finished());
    assert_eq!(handle.join().unwrap(), here);
    pool.execute(fail).unwrap();
    assert_eq!(log.entries(), [here, here]);
    gate.open();
    let stats = finish(&pool);
    assert_eq!((stats.completed, stats.panicked, stats.rejected), (3, 1, 0));
}

#[test]
fn discard_tells_the_handle_the_counter_and_the_hook() {
    let log = Log::new();
    let (pool, gate, queued) = saturated(policy(Rejection::Discard).on_discard(log.writer()));
    let dropped = pool.submit(|| 2).unwrap();
    pool.execute(|| unreachable!()).unwrap();
    assert_eq!(discard_reason(dropped), Some(DiscardReason::Saturated));
    assert_eq!(log.entries(), [DiscardReason::Saturated; 2]);
    gate.open();
    assert_eq!(result(queued).unwrap(), 1);
    assert_eq!(finish(&pool).discarded, 2);
}

#[test]
fn discard_oldest_displaces_the_oldest_live_task() {
    let log = Log::new();
    let builder = sized(1, 1, Queue::Bounded(2)).rejection(Rejection::DiscardOldest);
    let pool = builder.on_discard(log.writer()).build().unwrap();
    let gate = occupy(&pool, 1);
    pool.submit(|| 0).unwrap().cancel();
    let [a, b, c] = [1, 2, 3].map(|n| pool.submit(move || n).unwrap());
    assert_eq!(discard_reason(a), Some(DiscardReason::Displaced));
    assert_eq!(
        log.entries(),
        [DiscardReason::Cancelled, DiscardReason::Displaced]
    );
    gate.open();
    assert_eq!([b, c].map(|task| result(task).unwrap()), [2, 3]);
    assert_eq!(finish(&pool).discarded, 1);
}

#[test]
fn block_gives_up_after_its_timeout() {
    let (pool, gate, _) = saturated(policy(Rejection::Block(MOMENT)));
    let (task, reason) = pool.submit(|| 2).unwrap_err().into_parts();
    assert!(matches!(reason, RejectReason::TimedOut));
    assert_eq!(task(), 2);
    gate.open();
    assert_eq!(finish(&pool).rejected, 1);
}

#[test]
fn block_ends_with_any_source_of_room_or_with_shutdown() {
    for release in ["finish", "cancel", "resize", "shutdown"] {
        let (pool, gate, queued) = saturated(policy(Rejection::Block(Duration::MAX)));
        thread::scope(|scope| {
            let blocked = scope.spawn(|| pool.submit(|| 2).map_err(|error| error.into_parts().1));
            thread::sleep(MOMENT);
            assert!(!blocked.is_finished());
            match release {
                "finish" => gate.open(),
                "cancel" => assert!(queued.cancel()),
                "resize" => pool.resize(1, 2).unwrap(),
                _ => pool.shutdown(),
            }
            eventually(|| blocked.is_finished());
            gate.open();
            match blocked.join().unwrap() {
                Ok(handle) => {
                    assert_eq!((result(handle).unwrap(), release == "shutdown"), (2, false))
                }
                Err(reason) => assert!(matches!(
                    (reason, release),
                    (RejectReason::Shutdown, "shutdown")
                )),
            }
        });
        finish(&pool);
    }
}

#[test]
fn blocked_producers_lose_nothing_and_keep_the_bound() {
    for (queue, bound) in [(Queue::HandOff, 0), (Queue::Bounded(3), 3)] {
        let builder = sized(2, 2, queue).rejection(Rejection::Block(Duration::MAX));
        let pool = builder.build().unwrap();
        let produce = || {
            for _ in 0..2_000 {
                pool.execute(|| ()).unwrap();
                assert!(pool.stats().queued <= bound);
            }
        };
        thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(produce))));
        assert_eq!(finish(&pool).completed, 12_000);
    }
}

#[test]
fn a_custom_handler_may_run_drop_or_keep_the_task() {
    let (sender, tasks) = mpsc::channel();
    let handler = Rejection::custom(move |task| sender.send(task).unwrap());
    let (pool, gate, _) = saturated(policy(handler));
    let [ran, dropped, kept] = [2, 3, 4].map(|n| pool.submit(move || n).unwrap());
    tasks.recv().unwrap().run();
    drop(tasks.recv());
    assert!(kept.cancel());
    assert_eq!(result(ran).unwrap(), 2);
    assert_eq!(discard_reason(dropped), Some(DiscardReason::Abandoned));
    assert!(result(kept).unwrap_err().is_cancelled());
    assert_eq!(pool.stats().queued, 1);
    gate.open();
    assert_eq!(finish(&pool).handed_back, 3);
}

#[test]
fn after_shutdown_every_policy_returns_an_error() {
    use Rejection::*;
    let custom = Rejection::custom(|_| unreachable!());
    for rejection in [
        Abort,
        CallerRuns,
        Discard,
        DiscardOldest,
        Block(Duration::MAX),
        custom,
    ] {
        let (pool, gate, queued) = saturated(policy(rejection));
        pool.shutdown();
        assert!(matches!(
            pool.execute(|| ()).unwrap_err().reason(),
            RejectReason::Shutdown
        ));
        assert!(matches!(
            pool.submit(|| ()).unwrap_err().reason(),
            RejectReason::Shutdown
        ));
        gate.open();
        assert_eq!(result(queued).unwrap(), 1);
        assert_eq!(finish(&pool).rejected, 2);
    }
}
