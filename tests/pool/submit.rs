//! Results from the pool, and cancellation.

use crate::support::*;
use std::pin::pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Waker};
use tine::pool::submit;
use tine::prelude::*;
use tine::task::CancelToken;

#[test]
fn a_handle_gives_the_result_or_the_panic() {
    for pool in pools() {
        let handles: Vec<_> = (0..200).map(|task| pool.submit(move || task * 2)).collect();
        assert!(
            handles
                .into_iter()
                .map(|handle| handle.join().unwrap())
                .eq((0..400).step_by(2))
        );
        assert_eq!(
            pool.submit(|| fail("task")).join().unwrap_err().to_string(),
            "the task panicked: task"
        );
    }
}

#[test]
fn neither_submit_nor_poll_runs_the_task() {
    let (pool, mut context) = (pool(1), Context::from_waker(Waker::noop()));
    let mut handle = pin!(pool.install(|| {
        let mut handle = submit(|| 7);
        assert!(
            pin!(&mut handle)
                .poll(&mut Context::from_waker(Waker::noop()))
                .is_pending()
        );
        handle
    }));
    eventually(|| matches!(handle.as_mut().poll(&mut context), Poll::Ready(Ok(7))));
}

#[test]
fn joining_inside_a_pool_of_one_thread_works_and_leaves_nothing_queued() {
    fn fib(n: u32) -> u32 {
        if n < 2 {
            return n;
        }
        let first = submit(move || fib(n - 1));
        fib(n - 2) + first.join().unwrap()
    }
    watched(|| {
        let pool = pool(1);
        assert_eq!(
            pool.install(|| (fib(15), tine::current_thread_has_pending_tasks())),
            (610, Some(false))
        );
        let out_of_order = || {
            [1, 2, 3]
                .map(|task| submit(move || task))
                .map(|handle| handle.join().unwrap())
        };
        assert_eq!(pool.submit(out_of_order).join().unwrap(), [1, 2, 3]);
    });
}

#[test]
fn cancelling_ends_an_endless_loop_and_hides_its_partial_result() {
    for threads in [1, 4] {
        let (started, pool) = (Arc::new(Meeting::of(2)), pool(threads));
        let inside = started.clone();
        let handle = pool.submit(move || {
            let token = CancelToken::current();
            inside.attend();
            (0..u64::MAX)
                .into_par_iter()
                .take_any_while(|_| token.check().is_ok())
                .count()
        });
        started.attend();
        assert!(handle.cancel());
        assert!(watched(|| handle.join()).unwrap_err().is_cancelled());
    }
}

#[test]
fn a_task_cancelled_in_the_queue_never_runs() {
    let pool = pool(1);
    let (sender, ran) = mpsc::channel();
    pool.install(|| drop(submit(move || sender.send(())).cancel_on_drop()));
    assert!(ran.recv().is_err());
}

#[test]
fn stolen_work_has_its_tasks_token_and_detached_work_has_none() {
    use tine::prelude::*;
    for pool in both_kinds(2) {
        let (running, cancelled) = (
            std::sync::Arc::new(Meeting::of(2)),
            std::sync::Arc::new(Meeting::of(2)),
        );
        let (sender, seen) = std::sync::mpsc::channel();
        let theirs = (running.clone(), cancelled.clone());
        let task = pool.submit(move || {
            theirs.0.attend();
            theirs.1.attend();
            let meetings = [(); 3].map(|()| Meeting::of(2));
            let report = |meeting: &Meeting| {
                meeting.attend();
                sender.send(CancelToken::current().is_cancelled()).unwrap();
            };
            (0..2).into_par_iter().for_each(|_| report(&meetings[0]));
            tine::join(|| report(&meetings[1]), || report(&meetings[1]));
            tine::scope(|scope| (0..2).for_each(|_| scope.spawn(|_| report(&meetings[2]))));
            tine::spawn(move || sender.send(!CancelToken::current().is_cancelled()).unwrap());
            tine::yield_local();
        });
        running.attend();
        task.cancel();
        cancelled.attend();
        assert_eq!(seen.iter().collect::<Vec<_>>(), [true; 7]);
    }
}
