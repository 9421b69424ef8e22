//! `invoke_all`, `invoke_any` and completion order.

use crate::support::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use tine::executor::*;
use tine::task::{CancelToken, Completions};

/// Panics for zero, waits to be cancelled for one, and returns anything else.
fn task(n: u32) -> impl FnOnce() -> u32 + Send {
    move || {
        match n {
            0 => fail(),
            1 => eventually(|| CancelToken::current().is_cancelled()),
            _ => {}
        }
        n
    }
}

#[test]
fn invoke_all_keeps_the_order_and_each_outcome() {
    let results = ThreadPoolExecutor::fixed(3).invoke_all([4, 0, 2, 3].map(task));
    let values: Vec<_> = results.unwrap().into_iter().map(Result::ok).collect();
    assert_eq!(values, [Some(4), None, Some(2), Some(3)]);
}

#[test]
fn invoke_all_cancels_what_is_late() {
    let pool = ThreadPoolExecutor::single();
    let results = pool.invoke_all_timeout([1, 2].map(task), MOMENT).unwrap();
    assert!(
        results
            .into_iter()
            .all(|result| result.unwrap_err().is_cancelled())
    );
    assert_eq!(finish(&pool).cancelled, 2);
}

/// Runs `batch` on a pool that has no room, under each policy that holds up a submitter. Its tasks
/// outlast a `MOMENT`, so no more than the first may start.
fn when_full(batch: impl Fn(&ThreadPoolExecutor, Vec<Box<dyn FnOnce() + Send>>)) -> [Stats; 3] {
    let policies = [
        Rejection::CallerRuns,
        Rejection::Block(Duration::MAX),
        Rejection::custom(Task::run),
    ];
    policies.map(|policy| {
        let pool = sized(1, 1, Queue::HandOff)
            .rejection(policy)
            .build()
            .unwrap();
        let (gate, started) = (occupy(&pool, 1), Arc::new(AtomicUsize::new(0)));
        let slow = |started: Arc<AtomicUsize>| -> Box<dyn FnOnce() + Send> {
            Box::new(move || {
                started.fetch_add(1, SeqCst);
                std::thread::sleep(MOMENT);
                fail()
            })
        };
        batch(
            &pool,
            std::iter::repeat_n(started.clone(), 40).map(slow).collect(),
        );
        gate.open();
        let stats = finish(&pool);
        assert!(started.load(SeqCst) <= 1);
        stats
    })
}

#[test]
fn a_timeout_covers_the_submitting_of_a_batch() {
    let all = when_full(|pool, tasks| {
        let results = pool.invoke_all_timeout(tasks, MOMENT).unwrap();
        let later = results.into_iter().skip(1).map(Result::unwrap_err);
        assert_eq!(later.filter(|error| error.is_cancelled()).count(), 39);
    });
    assert!(
        all.iter()
            .all(|stats| stats.cancelled >= 39 && stats.rejected == 0)
    );
    when_full(|pool, tasks| {
        let first = pool.invoke_any_timeout(tasks, MOMENT);
        assert!(matches!(first, Err(InvokeAnyError::TimedOut)));
    });
}

#[test]
fn a_timeout_cancels_the_task_that_the_caller_runs() {
    let builder = sized(1, 1, Queue::HandOff).rejection(Rejection::CallerRuns);
    let pool = builder.build().unwrap();
    let gate = occupy(&pool, 1);
    let results = pool.invoke_all_timeout([task(1)], 10 * MOMENT).unwrap();
    assert!(results[0].as_ref().unwrap_err().is_cancelled());
    let first = pool.invoke_any_timeout([task(1)], 10 * MOMENT);
    assert!(matches!(first, Err(InvokeAnyError::TimedOut)));
    gate.open();
    assert_eq!(finish(&pool).cancelled, 2);
}

#[test]
fn a_shorter_wait_for_room_still_rejects_a_timed_batch() {
    let builder = sized(1, 1, Queue::HandOff).rejection(Rejection::Block(MOMENT));
    let pool = builder.build().unwrap();
    let gate = occupy(&pool, 1);
    let rejected = pool
        .invoke_all_timeout([2, 3].map(task), PATIENCE)
        .unwrap_err();
    assert!(matches!(rejected.reason(), RejectReason::TimedOut));
    assert_eq!(rejected.into_inner().len(), 2);
    gate.open();
}

#[test]
fn a_rejected_batch_is_cancelled_and_its_remainder_comes_back() {
    let pool = sized(1, 1, Queue::HandOff).build().unwrap();
    let rest = pool
        .invoke_all([1, 2, 3].map(task))
        .unwrap_err()
        .into_inner();
    assert!(rest.into_iter().map(|task| task()).eq([2, 3]));
    assert_eq!(finish(&pool).cancelled, 1);
}

#[test]
fn invoke_any_passes_over_failures_and_cancels_the_rest() {
    let pool = ThreadPoolExecutor::fixed(2);
    assert_eq!(pool.invoke_any([1, 0, 7].map(task)).unwrap(), 7);
    let stats = finish(&pool);
    assert_eq!(
        (stats.cancelled, stats.panicked, stats.completed),
        (1, 1, 1)
    );
}

#[test]
fn invoke_any_says_why_there_is_no_value() {
    use InvokeAnyError::*;
    let pool = ThreadPoolExecutor::fixed(2);
    assert!(matches!(pool.invoke_any([].map(task)), Err(NoTasks)));
    assert!(matches!(pool.invoke_any([0, 0].map(task)), Err(AllFailed(last)) if last.is_panic()));
    assert!(matches!(
        pool.invoke_any_timeout([0, 1].map(task), MOMENT),
        Err(TimedOut)
    ));
    finish(&pool);
    assert!(matches!(pool.invoke_any([2].map(task)), Err(Rejected(_))));
}

#[test]
fn batches_work_from_the_only_worker() {
    let pool = Arc::new(ThreadPoolExecutor::single());
    let inner = pool.clone();
    let parent = pool.submit(move || {
        let all = inner.invoke_all([2, 3].map(task)).unwrap();
        let sum: u32 = all.into_iter().map(Result::unwrap).sum();
        (sum, inner.invoke_any([0, 4, 1].map(task)).unwrap())
    });
    assert_eq!(result(parent.unwrap()).unwrap(), (5, 4));
}

#[test]
fn results_come_in_completion_order() {
    let pool = ThreadPoolExecutor::cached();
    let gates = [(); 4].map(|()| Gate::default());
    let submit = |n: usize| {
        let pass = gates[n].task();
        pool.submit(move || (pass(), n).1).unwrap()
    };
    let mut results: Completions<_> = (0..4).map(submit).collect();
    assert!(results.next_timeout(MOMENT).is_none());
    for n in [2, 0, 3, 1] {
        gates[n].open();
        assert_eq!(results.next().unwrap().unwrap(), n);
    }
    assert!(results.next().is_none());
}

#[test]
fn results_that_pile_up_keep_their_order() {
    let pool = ThreadPoolExecutor::single();
    let gate = occupy(&pool, 1);
    let handles: Vec<_> = (0..100).map(|n| pool.submit(move || n).unwrap()).collect();
    let results: Completions<_> = handles.into_iter().rev().collect();
    gate.open();
    finish(&pool);
    assert!(results.map(Result::unwrap).eq(0..100));
}
