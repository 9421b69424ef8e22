//! Both shutdowns, and dropping.

use crate::support::*;
use std::sync::mpsc;
use std::time::Duration;
use tine::executor::*;
use tine::task::CancelToken;

#[test]
fn shutdown_finishes_the_queue() {
    let pool = ThreadPoolExecutor::single();
    let gate = occupy(&pool, 1);
    let queued = pool
        .submit(|| CancelToken::current().is_cancelled())
        .unwrap();
    assert!(!pool.await_termination(Duration::ZERO));
    pool.shutdown();
    assert!(pool.is_shutdown() && !pool.await_termination(MOMENT));
    gate.open();
    assert!(pool.await_termination(Duration::MAX) && pool.is_terminated());
    assert!(queued.is_finished());
    assert!(!queued.join().unwrap());
}

#[test]
fn a_pool_that_never_had_a_thread_terminates() {
    let log = Log::new();
    let pool = ThreadPoolExecutor::builder()
        .on_terminate(log.task(()))
        .build()
        .unwrap();
    pool.shutdown();
    assert!(pool.is_terminated());
    assert_eq!(log.entries().len(), 1);
}

#[test]
fn shutdown_now_returns_the_queue_in_order_to_run_drop_or_cancel() {
    let (pool, log) = (ThreadPoolExecutor::single(), Log::new());
    let gate = occupy(&pool, 1);
    pool.execute(log.task(1)).unwrap();
    pool.submit(log.task(0)).unwrap().cancel();
    let [ran, cancelled, dropped] = [2, 3, 4].map(|n| pool.submit(log.task(n)).unwrap());
    let mut tasks = pool.shutdown_now();
    assert_eq!((tasks.len(), pool.stats().queued), (4, 0));
    assert!(!ran.is_finished() && cancelled.cancel());
    assert!(result(cancelled).unwrap_err().is_cancelled());
    tasks.pop();
    assert!(result(dropped).unwrap_err().is_discarded());
    tasks.into_iter().for_each(Task::run);
    result(ran).unwrap();
    assert_eq!(log.entries(), [1, 2]);
    gate.open();
    assert_eq!(finish(&pool).handed_back, 4);
}

#[test]
fn shutdown_now_cancels_the_running_tasks_that_listen() {
    let pool = ThreadPoolExecutor::fixed(3);
    let listen = || eventually(|| CancelToken::current().is_cancelled());
    let gate = Gate::default();
    pool.execute(listen).unwrap();
    let listening = pool.submit(listen).unwrap();
    let deaf = pool.submit(gate.task()).unwrap();
    assert!(pool.shutdown_now().is_empty());
    gate.open();
    assert!(result(listening).unwrap_err().is_cancelled());
    result(deaf).unwrap();
    assert_eq!(finish(&pool).panicked, 0);
}

#[test]
fn drop_runs_the_queue_and_joins_every_thread() {
    let (threads, log) = (Threads::default(), Log::new());
    let builder = sized(4, 4, Queue::Unbounded).thread_factory(threads.factory());
    let pool = builder.build().unwrap();
    (0..1_000).for_each(|n| pool.execute(log.task(n)).unwrap());
    drop(pool);
    assert_eq!((log.entries().len(), threads.alive()), (1_000, 0));
}

#[test]
fn drop_on_a_worker_does_not_wait_for_itself() {
    let threads = Threads::default();
    let builder = sized(1, 1, Queue::Unbounded).thread_factory(threads.factory());
    let pool = builder.build().unwrap();
    let (sender, receiver) = mpsc::channel();
    let dropper = pool.submit(move || drop(receiver.recv())).unwrap();
    let queued = pool.submit(|| 2).unwrap();
    sender.send(pool).unwrap();
    result(dropper).unwrap();
    assert_eq!(result(queued).unwrap(), 2);
    eventually(|| threads.alive() == 0);
}

#[test]
fn drop_while_unwinding_does_not_wait() {
    let pool = ThreadPoolExecutor::single();
    let gate = Gate::default();
    let held = pool.submit(gate.task()).unwrap();
    let unwound = std::panic::catch_unwind(move || {
        let _pool = pool;
        fail();
    });
    assert!(unwound.is_err() && !held.is_finished());
    gate.open();
    result(held).unwrap();
}
