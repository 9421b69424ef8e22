//! Loom models of whole executors. A keep-alive of zero stands for a timeout at any moment.

use crate::executor::*;
use crate::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use crate::sync::thread;
use std::io;
use std::sync::Arc;
use std::time::Duration;

/// A lost task or wake-up shows as a deadlock, which loom reports.
fn model(preemptions: usize, check: fn()) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(preemptions);
    builder.check(check);
}

fn one_thread(queue: Queue) -> Builder {
    ThreadPoolExecutor::builder().max_threads(1).queue(queue)
}

/// Runs `other` on a second thread, and `this` on this one.
fn race<P: Send + Sync + 'static, A: Send + 'static, B>(
    pool: &Arc<P>,
    other: fn(&P) -> A,
    this: impl FnOnce() -> B,
) -> (A, B) {
    let pool = pool.clone();
    let other = thread::spawn(move || other(&pool));
    let this = this();
    (other.join().unwrap(), this)
}

#[test]
fn submit_against_shutdown() {
    model(4, || {
        let pool = Arc::new(ThreadPoolExecutor::single());
        let (handles, ()) = race(
            &pool,
            |pool| [(); 2].map(|()| pool.submit(|| ()).ok()),
            || {
                pool.shutdown();
                assert!(pool.execute(|| ()).is_err());
            },
        );
        assert!(pool.await_termination(Duration::MAX));
        assert!(handles.iter().flatten().all(|handle| handle.is_finished()));
        let stats = pool.stats();
        assert_eq!(stats.completed, handles.iter().flatten().count() as u64);
        assert_eq!((stats.completed + stats.rejected, stats.pool_size), (3, 0));
    });
}

#[test]
fn cancel_against_shutdown_now() {
    model(3, || {
        let pool = Arc::new(ThreadPoolExecutor::single());
        pool.execute(|| ()).unwrap();
        let handle = pool.submit(|| ()).unwrap();
        let (_kept, cancelled) = race(&pool, |pool| pool.shutdown_now(), || handle.cancel());
        assert_eq!(handle.join().is_err(), cancelled);
        assert!(pool.await_termination(Duration::MAX));
        let stats = pool.stats();
        let ended = stats.completed + stats.cancelled + stats.handed_back;
        assert_eq!((ended, stats.queued), (2, 0));
    });
}

#[test]
fn submit_against_the_last_worker_timing_out() {
    model(4, || {
        let builder = one_thread(Queue::Unbounded).core_threads(0);
        let pool = builder.keep_alive(Duration::ZERO).build().unwrap();
        pool.execute(|| ()).unwrap();
        pool.submit(|| ()).unwrap().join().unwrap();
    });
}

#[test]
fn submit_against_a_failing_start() {
    model(3, || {
        let starts = AtomicUsize::new(0);
        let builder = one_thread(Queue::Unbounded).thread_factory(move |worker| {
            match starts.fetch_add(1, Relaxed) {
                0 => Err(io::ErrorKind::OutOfMemory.into()),
                _ => worker.spawn(),
            }
        });
        let pool = Arc::new(builder.build().unwrap());
        let runs =
            |pool: &ThreadPoolExecutor| pool.submit(|| ()).is_ok_and(|task| task.join().is_ok());
        let (first, second) = race(&pool, runs, || runs(&pool));
        assert!(first != second);
    });
}

#[test]
fn submit_against_a_worker_falling_asleep() {
    model(4, || {
        let pool = one_thread(Queue::HandOff).build().unwrap();
        for _ in 0..2 {
            pool.submit(|| ()).unwrap().join().unwrap();
        }
    });
}

#[test]
fn a_worker_that_takes_a_task_wakes_another_for_the_next() {
    model(2, || {
        let pool = ThreadPoolExecutor::fixed(2);
        pool.prestart_core_threads().unwrap();
        let (sender, receiver) = loom::sync::mpsc::channel();
        let blocked = pool.submit(move || receiver.recv().unwrap()).unwrap();
        pool.execute(move || sender.send(()).unwrap()).unwrap();
        blocked.join().unwrap();
    });
}

#[test]
fn a_blocked_submitter_gets_the_slot_of_a_task_that_starts() {
    model(3, || {
        let builder = one_thread(Queue::Bounded(2)).rejection(Rejection::Block(Duration::MAX));
        let pool = builder.build().unwrap();
        let (sender, receiver) = loom::sync::mpsc::channel();
        pool.execute(|| ()).unwrap();
        pool.execute(|| ()).unwrap();
        pool.execute(move || receiver.recv().unwrap()).unwrap();
        pool.execute(|| ()).unwrap();
        pool.execute(|| ()).unwrap();
        sender.send(()).unwrap();
    });
}

#[test]
fn a_timer_against_the_clock() {
    model(3, || {
        let clock = ManualClock::new();
        let timers = ScheduledExecutor::builder().clock(&clock).build().unwrap();
        let second = Duration::from_secs(1);
        let handle = timers.schedule(second, || ()).unwrap();
        clock.advance(second);
        handle.join().unwrap();
    });
}

#[test]
fn cancel_against_a_periodic_task_being_scheduled_again() {
    model(3, || {
        let clock = ManualClock::new();
        let timers = ScheduledExecutor::builder().clock(&clock).build().unwrap();
        let handle = timers.schedule_with_fixed_delay(Duration::ZERO, Duration::MAX, || ());
        let handle = handle.unwrap();
        thread::yield_now();
        assert!(handle.cancel());
        assert!(handle.join().unwrap_err().is_cancelled());
        let stats = timers.stats();
        assert_eq!((stats.cancelled, stats.queued), (1, 0));
    });
}
