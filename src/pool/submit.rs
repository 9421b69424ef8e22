//! Detached work with a result.

use super::global::with_pool;
use super::thread_pool::ThreadPool;
use crate::scheduler::{Here, Job, LONG_PATIENCE, Order, Pool};
use crate::task::{Claimed, Handle, Help, Owner, TaskRef, Ticket, Unqueued};

/// Has the pool run `task`, and returns a [`Handle`] to join, await or cancel it.
///
/// The task never runs inside `submit` or a `poll` of its handle, so async code can call this. A
/// panic becomes a [`JoinError`](crate::task::JoinError). A thread of the pool that joins a task
/// which has not started runs it itself, so that even a pool of one thread cannot deadlock.
///
/// To be cancellable while it runs, a task takes its
/// [`CancelToken`](crate::task::CancelToken) first, and lets its loops check it:
///
/// ```
/// use tine::{pool, prelude::*, task::CancelToken};
///
/// assert_eq!(pool::submit(|| 6 * 7).join()?, 42);
///
/// let endless = pool::submit(|| {
///     let token = CancelToken::current();
///     (0..u64::MAX).into_par_iter().try_for_each(|_| token.check())
/// });
/// endless.cancel();
/// assert!(endless.join().unwrap_err().is_cancelled());
/// # Ok::<(), tine::task::JoinError>(())
/// ```
pub fn submit<F, T>(task: F) -> Handle<T>
where
    F: FnOnce() -> T + Send + 'static,
    T: Send + 'static,
{
    with_pool(|pool| submit_to(pool, task))
}

impl ThreadPool {
    /// [`submit`] in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    /// assert_eq!(pool.submit(tine::current_num_threads).join().unwrap(), 3);
    /// ```
    pub fn submit<F, T>(&self, task: F) -> Handle<T>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        submit_to(self.pool(), task)
    }
}

fn submit_to<T: Send + 'static>(
    pool: &Pool,
    task: impl FnOnce() -> T + Send + 'static,
) -> Handle<T> {
    let task = Unqueued::new(task);
    queue(pool, task.ticket());
    task.into_handle(pool.weak_self.clone())
}

fn queue(pool: &Pool, ticket: Ticket) {
    let tag = Some(ticket.task().id());
    pool.spawn_tagged(Order::Lifo, Job::new(|| run(ticket.claim())), tag);
}

fn run(task: Option<Claimed>) {
    drop(task.map(|task| task.run(None, |_| ())));
}

impl Owner for Pool {
    fn help(&self, task: &TaskRef) -> Help {
        let run_here = |here: &Here<'_>| match here.take_back(task.id()) {
            // Or a thread that submits and joins in a loop would pile up used tickets.
            Some(job) => job.run(),
            None => run(task.claim()),
        };
        let ran = Here::within(self, |here| here.map(run_here));
        match ran.or_else(|| self.with_lone_seat(run_here)) {
            Some(()) => Help::Ran,
            None if self.is_unstaffed() => Help::Later(LONG_PATIENCE),
            None => Help::NotNeeded,
        }
    }
}
