//! Joining and cancelling.

use crate::support::*;
use std::sync::Arc;
use std::time::Duration;
use tine::executor::*;
use tine::task::{CancelToken, JoinError};

#[test]
fn a_panic_reaches_the_handle_with_its_message() {
    let pool = ThreadPoolExecutor::single();
    let error = result(pool.submit(fail).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the task panicked: on purpose");
    assert!(error.is_panic() && !error.is_cancelled() && !error.is_discarded());
}

#[test]
fn a_timed_join_gives_the_handle_back_and_huge_timeouts_mean_never() {
    let pool = ThreadPoolExecutor::single();
    for endless in [
        Duration::MAX,
        Duration::from_secs(u64::MAX),
        Duration::from_secs(1 << 62),
    ] {
        let gate = Gate::default();
        let handle = pool.submit(gate.task()).unwrap();
        let handle = handle.join_timeout(Duration::ZERO).unwrap_err();
        let handle = handle.join_timeout(MOMENT).unwrap_err();
        std::thread::spawn(move || {
            std::thread::sleep(MOMENT);
            gate.open();
        });
        handle.join_timeout(endless).unwrap().unwrap();
    }
}

#[test]
fn cancelling_a_queued_task_frees_its_slot_and_its_closure_at_once() {
    let pool = sized(1, 1, Queue::Bounded(1)).build().unwrap();
    let gate = occupy(&pool, 1);
    for _ in 0..100 {
        let captured = Arc::new(());
        let copy = captured.clone();
        let handle = pool.submit(move || drop(copy)).unwrap();
        assert!(handle.cancel() && !handle.cancel());
        assert!(handle.is_finished());
        assert_eq!((Arc::strong_count(&captured), pool.stats().queued), (1, 0));
        assert!(handle.join().unwrap_err().is_cancelled());
    }
    gate.open();
    assert_eq!(finish(&pool).cancelled, 100);
}

#[test]
fn a_running_task_sees_its_token_and_its_partial_result_is_withheld() {
    let pool = ThreadPoolExecutor::single();
    let (gate, log) = (Gate::default(), Log::new());
    let (pass, write) = (gate.task(), log.writer());
    let handle = pool.submit(move || {
        let token = CancelToken::current();
        write(token.is_cancelled());
        pass();
        write(
            std::thread::spawn(move || token.check().is_err())
                .join()
                .unwrap(),
        );
        "half"
    });
    let handle = handle.unwrap();
    gate.await_arrivals(1);
    assert!(handle.cancel());
    assert!(!handle.is_finished());
    gate.open();
    assert!(matches!(result(handle), Err(JoinError::Cancelled)));
    assert_eq!(log.entries(), [false, true]);
    let next = pool.submit(|| CancelToken::current().is_cancelled());
    assert!(!result(next.unwrap()).unwrap());
    assert_eq!(finish(&pool).cancelled, 1);
}

#[test]
fn cancelling_after_the_end_changes_nothing() {
    let pool = ThreadPoolExecutor::single();
    let handle = pool.submit(|| 5).unwrap();
    eventually(|| handle.is_finished());
    assert!(!handle.cancel());
    assert_eq!(handle.join().unwrap(), 5);
}

#[test]
fn dropping_a_handle_cancels_only_on_request() {
    let (pool, log) = (ThreadPoolExecutor::single(), Log::new());
    let gate = occupy(&pool, 1);
    drop(pool.submit(log.task("detached")).unwrap());
    drop(pool.submit(log.task("cancelled")).unwrap().cancel_on_drop());
    gate.open();
    finish(&pool);
    assert_eq!(log.entries(), ["detached"]);
}

#[test]
fn a_result_that_nobody_takes_is_dropped() {
    let (pool, value) = (ThreadPoolExecutor::single(), Arc::new(()));
    let gate = occupy(&pool, 1);
    let [early, late] = [value.clone(), value.clone()].map(|copy| pool.submit(|| copy).unwrap());
    drop(early);
    gate.open();
    finish(&pool);
    assert_eq!(Arc::strong_count(&value), 2);
    drop(late);
    assert_eq!(Arc::strong_count(&value), 1);
}

#[test]
fn subtasks_do_not_deadlock_a_full_pool() {
    fn fibonacci(pool: Arc<ThreadPoolExecutor>, n: u32) -> u32 {
        if n < 2 {
            return n;
        }
        let halves = [n - 1, n - 2].map(|n| {
            let inner = pool.clone();
            pool.submit(move || fibonacci(inner, n)).unwrap()
        });
        halves.into_iter().map(|half| half.join().unwrap()).sum()
    }

    for threads in [1, 2, 5] {
        let pool = Arc::new(ThreadPoolExecutor::fixed(threads));
        let inner = pool.clone();
        assert_eq!(
            result(pool.submit(|| fibonacci(inner, 16)).unwrap()).unwrap(),
            987
        );
        assert_eq!(finish(&pool).completed, 3_193);
    }
}

#[test]
fn a_joining_worker_runs_that_task_and_no_other() {
    let (pool, log) = (Arc::new(ThreadPoolExecutor::single()), Log::new());
    let (inner, write) = (pool.clone(), log.writer());
    let (other, wanted) = (log.task("other"), log.task("wanted"));
    let parent = pool.submit(move || {
        inner.execute(other).unwrap();
        let child = inner.submit(wanted).unwrap();
        let child = child
            .join_timeout(MOMENT)
            .expect_err("a timed join runs nothing");
        child.join().unwrap();
        write("parent");
    });
    result(parent.unwrap()).unwrap();
    finish(&pool);
    assert_eq!(log.entries(), ["wanted", "parent", "other"]);
}

#[test]
fn a_task_run_by_its_joiner_has_its_own_token() {
    let pool = Arc::new(ThreadPoolExecutor::single());
    let (gate, log) = (Gate::default(), Log::new());
    let (inner, pass, write) = (pool.clone(), gate.task(), log.writer());
    let parent = pool.submit(move || {
        pass();
        let child = inner.submit(|| CancelToken::current().is_cancelled());
        write(child.unwrap().join().unwrap());
        write(CancelToken::current().is_cancelled());
    });
    gate.await_arrivals(1);
    parent.unwrap().cancel();
    gate.open();
    eventually(|| log.entries().len() == 2);
    assert_eq!(log.entries(), [false, true]);
}

#[test]
fn a_worker_of_another_pool_does_not_run_the_task() {
    let (home, other) = (ThreadPoolExecutor::single(), ThreadPoolExecutor::single());
    let gate = occupy(&home, 1);
    let task = home.submit(|| ()).unwrap();
    let joiner = other.submit(|| task.join()).unwrap();
    let joiner = joiner.join_timeout(MOMENT * 10).unwrap_err();
    gate.open();
    result(joiner).unwrap().unwrap();
}
