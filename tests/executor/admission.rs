//! Where a new task goes, and which configurations are refused.

use crate::support::*;
use std::error::Error;
use std::time::Duration;
use tine::executor::*;
use tine::task::{CancelToken, Handle, JoinError};

fn shape(pool: &ThreadPoolExecutor) -> (usize, usize) {
    let stats = pool.stats();
    (stats.pool_size, stats.queued)
}

#[test]
fn core_then_queue_then_maximum_then_rejection() {
    let pool = sized(2, 4, Queue::Bounded(2)).build().unwrap();
    let gate = Gate::default();
    for expected in [(1, 0), (2, 0), (2, 1), (2, 2), (3, 2), (4, 2)] {
        pool.execute(gate.task()).unwrap();
        assert_eq!(shape(&pool), expected);
    }
    let rejected = pool.execute(gate.task()).unwrap_err();
    assert!(matches!(rejected.reason(), RejectReason::Saturated));
    assert_eq!(pool.stats().active, 4);
    gate.open();
    let stats = finish(&pool);
    assert_eq!((stats.completed, stats.rejected), (6, 1));
    assert_eq!((stats.largest_pool_size, stats.pool_size), (4, 0));
}

#[test]
fn a_thread_above_the_core_runs_the_task_that_started_it() {
    let pool = sized(1, 2, Queue::Bounded(1)).build().unwrap();
    let gate = occupy(&pool, 1);
    let log = Log::new();
    let queued = pool.submit(log.task("queued")).unwrap();
    pool.execute(log.task("overflow")).unwrap();
    result(queued).unwrap();
    assert_eq!(log.entries(), ["overflow", "queued"]);
    gate.open();
}

#[test]
fn below_the_core_size_a_thread_starts_though_others_are_idle() {
    let pool = ThreadPoolExecutor::fixed(3);
    for expected in [1, 2, 3, 3] {
        result(pool.submit(|| ()).unwrap()).unwrap();
        assert_eq!(pool.stats().pool_size, expected);
    }
}

#[test]
fn a_queued_task_has_a_thread_with_no_core_threads() {
    let builder = sized(0, 1, Queue::Unbounded).keep_alive(Duration::ZERO);
    let pool = builder.build().unwrap();
    for n in 0..300 {
        assert_eq!(result(pool.submit(move || n).unwrap()).unwrap(), n);
    }
}

#[test]
fn a_hand_off_needs_an_idle_worker() {
    let pool = sized(2, 2, Queue::HandOff).build().unwrap();
    pool.prestart_core_threads().unwrap();
    let gate = Gate::default();
    let accepted = (0..5).filter(|_| pool.execute(gate.task()).is_ok());
    assert_eq!(accepted.count(), 2);
    assert_eq!(shape(&pool), (2, 0));
    assert!(pool.shutdown_now().is_empty());
    gate.open();
    assert_eq!(finish(&pool).completed, 2);
}

#[test]
fn threads_first_grows_before_queueing_but_only_when_none_is_idle() {
    let builder = sized(1, 3, Queue::Unbounded).growth(Growth::ThreadsFirst);
    let pool = builder.build().unwrap();
    for _ in 0..10 {
        result(pool.submit(|| ()).unwrap()).unwrap();
    }
    let gate = Gate::default();
    for expected in [(1, 0), (2, 0), (3, 0), (3, 1)] {
        pool.execute(gate.task()).unwrap();
        assert_eq!(shape(&pool), expected);
    }
    gate.open();
}

#[test]
fn a_worker_is_free_before_its_result_is_seen() {
    let pool = sized(1, 1, Queue::HandOff).build().unwrap();
    for n in 0..5_000 {
        assert_eq!(pool.submit(move || n).unwrap().join().unwrap(), n);
        assert_eq!(pool.stats().completed, n + 1);
    }
}

#[test]
fn a_burst_wakes_every_sleeping_worker() {
    let pool = ThreadPoolExecutor::fixed(16);
    pool.prestart_core_threads().unwrap();
    for _ in 0..20 {
        occupy(&pool, 16).open();
        eventually(|| pool.stats().active == 0);
    }
}

#[test]
fn single_keeps_order_across_cancellations() {
    let pool = ThreadPoolExecutor::single();
    let log = Log::new();
    let mut kept = Vec::new();
    for n in 0..20_000 {
        let handle = pool.submit(log.task(n)).unwrap();
        if n % 4 == 0 {
            kept.push(n);
        } else {
            handle.cancel();
        }
    }
    finish(&pool);
    assert!(log.entries().is_sorted());
    assert!(log.entries().into_iter().filter(|n| n % 4 == 0).eq(kept));
}

#[test]
fn cached_grows_without_queueing_and_reuses_threads() {
    let pool = ThreadPoolExecutor::cached();
    for _ in 0..2 {
        let gate = occupy(&pool, 20);
        assert_eq!(shape(&pool), (20, 0));
        gate.open();
        eventually(|| pool.stats().active == 0);
    }
}

#[test]
fn closures_of_every_size_and_alignment_run_or_come_back_intact() {
    #[derive(Clone, Debug, PartialEq)]
    #[repr(align(64))]
    struct Aligned(u8);

    fn check<V: Clone + PartialEq + std::fmt::Debug + Send + 'static>(value: V) {
        let (pool, log) = (ThreadPoolExecutor::single(), Log::new());
        pool.execute(log.task(value.clone())).unwrap();
        finish(&pool);
        let rejected = pool.execute(log.task(value.clone())).unwrap_err();
        rejected.into_inner()();
        assert_eq!(log.entries(), [value.clone(), value]);
    }

    check(());
    check(7u8);
    check([1usize, 2]);
    check([1usize, 2, 3]);
    check(u128::MAX);
    check(Aligned(9));
    check([String::from("a"), String::from("b")]);
}

#[test]
fn contradictory_settings_are_build_errors() {
    let error = |builder: Builder| builder.build().unwrap_err();
    let unreachable = error(sized(2, 3, Queue::Unbounded)).to_string();
    for word in ["(3)", "(2)", "unbounded", "Queue::Bounded", "ThreadsFirst"] {
        assert!(unreachable.contains(word), "{unreachable}");
    }
    use BuildError::*;
    let oldest = sized(1, 1, Queue::HandOff).rejection(Rejection::DiscardOldest);
    assert!(matches!(error(oldest), NothingToDiscard));
    assert!(matches!(
        error(sized(0, 2, Queue::Unbounded)),
        MaxUnreachable { .. }
    ));
    assert!(matches!(
        error(sized(3, 2, Queue::HandOff)),
        CoreAboveMax { core: 3, max: 2 }
    ));
    assert!(matches!(error(sized(0, 0, Queue::HandOff)), NoThreads));
    assert!(matches!(
        error(sized(1, 1, Queue::Bounded(0))),
        ZeroCapacity
    ));
}

#[test]
#[should_panic = "max_threads is 0"]
fn a_fixed_pool_needs_a_thread() {
    ThreadPoolExecutor::fixed(0);
}

#[test]
fn sizing_follows_the_formulas() {
    let (cores, ms) = (sizing::cpu_bound(), Duration::from_millis);
    assert_eq!(sizing::io_bound(ms(0), ms(1)), cores);
    assert_eq!(sizing::io_bound(ms(90), ms(10)), cores * 10);
    assert_eq!(sizing::io_bound(ms(1), ms(1 << 20)), cores + 1);
    assert_eq!(
        sizing::io_bound(Duration::MAX, Duration::from_nanos(1)),
        usize::MAX
    );
}

/// Checked by the compiler.
const _: () = {
    const fn shared<T: Send + Sync>() {}
    const fn error<E: Error + Send + Sync + 'static>() {}
    type Closure = Box<dyn FnOnce() + Send>;
    shared::<(ThreadPoolExecutor, ScheduledExecutor, CancelToken)>();
    shared::<(Handle<std::cell::Cell<u8>>, Permit<'_>, Reserve<'_>)>();
    error::<BuildError>();
    error::<JoinError>();
    error::<Rejected<Closure>>();
    error::<InvokeAnyError<Closure>>();
};
