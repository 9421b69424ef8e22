//! Timers, on a clock that the tests control.

use crate::support::*;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tine::executor::*;
use tine::task::{CancelToken, DiscardReason};

const NOW: Duration = Duration::ZERO;

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn manual(builder: ScheduledBuilder) -> (ScheduledExecutor, ManualClock) {
    let clock = ManualClock::new();
    (builder.clock(&clock).build().unwrap(), clock)
}

fn one_thread() -> (ScheduledExecutor, ManualClock) {
    manual(ScheduledExecutor::builder())
}

/// With one thread, waits until nothing more is due.
fn catch_up(timers: &ScheduledExecutor) {
    loop {
        let before = timers.stats();
        result(timers.schedule(NOW, || ()).unwrap()).unwrap();
        let after = timers.stats();
        if after.active == 0 && after.completed == before.completed + 1 {
            return;
        }
    }
}

/// When runs start, up to `end` seconds. Run number n takes `lengths[n]` seconds, or none.
fn starts(
    lengths: &'static [u64],
    end: u64,
    schedule: impl FnOnce(&ScheduledExecutor, Box<dyn FnMut() + Send>),
) -> Vec<u64> {
    let (timers, clock) = one_thread();
    let log = Log::new();
    let (write, inside, mut lengths) = (log.writer(), clock.clone(), lengths.iter());
    let task = move || {
        write(inside.now().as_secs());
        inside.advance(secs(lengths.next().copied().unwrap_or(0)));
    };
    schedule(&timers, Box::new(task));
    catch_up(&timers);
    while clock.now() < secs(end) {
        clock.advance(secs(1));
        catch_up(&timers);
    }
    log.entries()
}

#[test]
fn timers_run_in_order_of_time_and_never_early() {
    let (timers, clock) = one_thread();
    let log = Log::new();
    for (name, delay) in [("d", 30), ("a", 10), ("b", 20), ("c", 20)] {
        timers.schedule(secs(delay), log.task(name)).unwrap();
    }
    clock.advance(secs(10) - Duration::from_nanos(1));
    catch_up(&timers);
    assert!(log.entries().is_empty());
    clock.advance(Duration::from_nanos(1));
    eventually(|| log.entries() == ["a"]);
    clock.advance(secs(100));
    eventually(|| log.entries() == ["a", "b", "c", "d"]);
}

#[test]
fn a_fixed_delay_counts_from_the_end_of_a_run() {
    let starts = starts(&[1; 4], 10, |timers, task| {
        timers
            .schedule_with_fixed_delay(NOW, secs(2), task)
            .unwrap();
    });
    assert_eq!(starts, [0, 3, 6, 9]);
}

#[test]
fn a_fixed_rate_counts_from_the_start_and_treats_missed_ticks_as_asked() {
    use MissedTicks::*;
    let at_rate = |missed, lengths| {
        starts(lengths, 40, |timers, task| {
            timers
                .schedule_at_fixed_rate(NOW, secs(10), missed, task)
                .unwrap();
        })
    };
    for missed in [Burst, Skip, Delay] {
        assert_eq!(at_rate(missed, &[3, 10, 9]), [0, 10, 20, 30, 40]);
    }
    assert_eq!(at_rate(Burst, &[25]), [0, 25, 25, 30, 40]);
    assert_eq!(at_rate(Skip, &[25]), [0, 30, 40]);
    assert_eq!(at_rate(Delay, &[25]), [0, 25, 35]);
}

#[test]
fn a_late_start_also_misses_ticks() {
    use MissedTicks::*;
    for (missed, expected) in [
        (Burst, &[30, 30, 30, 40][..]),
        (Skip, &[30, 40]),
        (Delay, &[30, 40]),
    ] {
        let (timers, clock) = one_thread();
        let log = Log::new();
        let (write, inside) = (log.writer(), clock.clone());
        let task = move || write(inside.now().as_secs());
        timers
            .schedule_at_fixed_rate(secs(10), secs(10), missed, task)
            .unwrap();
        for step in [30, 9, 1] {
            clock.advance(secs(step));
            catch_up(&timers);
        }
        assert_eq!(log.entries(), expected, "{missed:?}");
    }
}

#[test]
fn runs_of_one_task_never_overlap() {
    let (timers, clock) = manual(ScheduledExecutor::builder().threads(3));
    let gate = Gate::default();
    let inside = gate.clone();
    let task = move || inside.pass();
    timers
        .schedule_at_fixed_rate(NOW, secs(1), MissedTicks::Burst, task)
        .unwrap();
    gate.await_arrivals(1);
    clock.advance(secs(5));
    result(timers.schedule(NOW, || ()).unwrap()).unwrap();
    assert_eq!(gate.arrived(), 1);
    gate.open();
    gate.await_arrivals(6);
}

#[test]
fn a_busy_thread_does_not_hold_up_other_timers() {
    let (timers, clock) = manual(ScheduledExecutor::builder().threads(4));
    let gate = Gate::default();
    for delay in [1, 1, 1, 2] {
        timers.schedule(secs(delay), gate.task()).unwrap();
    }
    for arrivals in [3, 4] {
        clock.advance(secs(1));
        gate.await_arrivals(arrivals);
    }
    gate.open();
}

#[test]
fn a_panic_ends_a_periodic_task_and_reaches_the_handle_and_the_hook() {
    let log = Log::new();
    let write = log.writer();
    let builder =
        ScheduledExecutor::builder().after_task(move |outcome, _| write(format!("{outcome:?}")));
    let (timers, _) = manual(builder);
    let handle = timers
        .schedule_with_fixed_delay(NOW, secs(1), fail)
        .unwrap();
    assert!(result(handle).unwrap_err().is_panic());
    assert_eq!(log.entries(), ["Panicked(\"on purpose\")"]);
    assert_eq!(balanced(timers.stats()).queued, 0);
}

#[test]
fn a_cancelled_timer_is_removed_and_its_closure_dropped() {
    let (timers, _) = one_thread();
    let captured = Arc::new(());
    let (once, repeating) = (captured.clone(), captured.clone());
    let once = timers.schedule(secs(9), move || drop(once)).unwrap();
    let repeating = timers.schedule_with_fixed_delay(NOW, secs(9), move || drop(repeating.clone()));
    catch_up(&timers);
    assert_eq!(balanced(timers.stats()).queued, 2);
    for handle in [once, repeating.unwrap()] {
        assert!(handle.cancel() && handle.is_finished());
    }
    assert_eq!(
        (
            Arc::strong_count(&captured),
            balanced(timers.stats()).queued
        ),
        (1, 0)
    );
}

#[test]
fn a_periodic_task_that_is_stopped_in_mid_run_does_not_repeat() {
    for by_shutdown in [false, true] {
        let (timers, clock) = one_thread();
        let gate = Gate::default();
        let inside = gate.clone();
        let task = move || {
            inside.pass();
            assert_eq!(CancelToken::current().is_cancelled(), !by_shutdown);
        };
        let handle = timers
            .schedule_at_fixed_rate(NOW, secs(1), MissedTicks::Burst, task)
            .unwrap();
        gate.await_arrivals(1);
        clock.advance(secs(5));
        if by_shutdown {
            timers.shutdown();
        } else {
            handle.cancel();
        }
        gate.open();
        assert!(result(handle).unwrap_err().is_cancelled());
        assert_eq!((gate.arrived(), balanced(timers.stats()).cancelled), (1, 1));
    }
}

#[test]
fn shutdown_cancels_the_timers_that_are_not_due() {
    for now in [false, true] {
        let log = Log::new();
        let (timers, clock) = manual(ScheduledExecutor::builder().on_discard(log.writer()));
        let gate = Gate::default();
        timers.schedule(NOW, gate.task()).unwrap();
        gate.await_arrivals(1);
        let [due, later] = [1, 2].map(|n| timers.schedule(secs(n), move || n).unwrap());
        clock.advance(secs(1));
        if now {
            let [task] = timers.shutdown_now().try_into().unwrap();
            Task::run(task);
        } else {
            timers.shutdown();
        }
        assert!(result(later).unwrap_err().is_cancelled());
        assert_eq!(log.entries(), [DiscardReason::Cancelled]);
        assert!(timers.schedule(NOW, || ()).is_err());
        gate.open();
        assert_eq!(result(due).unwrap(), 1);
        assert!(timers.await_termination(PATIENCE));
        balanced(timers.stats());
    }
}

#[test]
fn the_longest_delays_mean_never_and_drop_cancels_them() {
    let (timers, clock) = one_thread();
    let real = ScheduledExecutor::new(1).unwrap();
    let mut handles = Vec::new();
    for executor in [&timers, &real] {
        handles.push(executor.schedule(Duration::MAX, fail));
        let repeat = executor.schedule_at_fixed_rate(NOW, Duration::MAX, MissedTicks::Skip, || ());
        handles.push(Ok(repeat.unwrap()));
        catch_up(executor);
    }
    clock.advance(Duration::MAX);
    catch_up(&timers);
    drop((timers, real));
    for handle in handles {
        assert!(result(handle.unwrap()).unwrap_err().is_cancelled());
    }
}

#[test]
fn a_worker_that_joins_a_timer_runs_it_when_it_is_due() {
    let (timers, clock) = one_thread();
    let inside = clock.clone();
    let child = timers.schedule(secs(5), move || inside.now()).unwrap();
    let parent = timers.schedule(NOW, || child.join().unwrap()).unwrap();
    let parent = parent.join_timeout(MOMENT).unwrap_err();
    clock.advance(secs(5));
    assert_eq!(result(parent).unwrap(), secs(5));
}

#[test]
fn bad_arguments_and_refused_threads_are_errors() {
    let (timers, _) = one_thread();
    let rejected = timers
        .schedule_with_fixed_delay(NOW, NOW, || ())
        .unwrap_err();
    assert!(matches!(rejected.reason(), RejectReason::ZeroPeriod));
    assert!(matches!(
        ScheduledExecutor::new(0),
        Err(BuildError::NoThreads)
    ));
    let threads = Threads::default();
    threads.refuse(true);
    let built = ScheduledExecutor::builder()
        .thread_factory(threads.factory())
        .build();
    assert!(matches!(built, Err(BuildError::ThreadStart(_))));
}

#[test]
fn on_the_real_clock_an_earlier_timer_wakes_a_sleeping_thread() {
    let timers = ScheduledExecutor::new(2).unwrap();
    timers.schedule(secs(3_600), fail).unwrap();
    for _ in 0..10 {
        let start = Instant::now();
        let ran_at = result(timers.schedule(MOMENT, Instant::now).unwrap()).unwrap();
        assert!(ran_at - start >= MOMENT);
    }
}
