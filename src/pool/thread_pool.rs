//! A pool that the program owns.

use super::current::Yield;
use super::global::run_in;
use super::join::join;
use super::shared::SharedPool;
use crate::scheduler::{Here, Pool};
use std::fmt;
use std::sync::Arc;

/// A work-stealing pool apart from the global one, made by a
/// [`ThreadPoolBuilder`](super::ThreadPoolBuilder).
///
/// Dropping it returns at once; its threads finish what was spawned and then end. To wait for
/// that, use [`shutdown_and_wait`](Self::shutdown_and_wait).
///
/// ```
/// use tine::prelude::*;
///
/// let pool = tine::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
/// assert_eq!(pool.install(|| (1..=100).into_par_iter().sum::<u32>()), 5050);
/// ```
pub struct ThreadPool(pub(super) Arc<SharedPool>);

impl ThreadPool {
    #[inline]
    pub(super) fn pool(&self) -> &Pool {
        self.0.pool()
    }

    /// Runs `op` in this pool, so that the parallel calls inside it use this pool too.
    ///
    /// `op` runs on the calling thread if the pool has room and lets callers run, and otherwise on a
    /// worker while the caller waits. A caller that is working for another pool always waits, and
    /// meanwhile serves the calls that are queued at that other pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    /// assert_eq!(pool.install(tine::current_num_threads), 3);
    /// ```
    pub fn install<OP, R>(&self, op: OP) -> R
    where
        OP: FnOnce() -> R + Send,
        R: Send,
    {
        run_in(self.pool(), op)
    }

    /// [`join`](super::join()) in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().build().unwrap();
    /// assert_eq!(pool.join(|| "left", || "right"), ("left", "right"));
    /// ```
    pub fn join<A, B, RA, RB>(&self, a: A, b: B) -> (RA, RB)
    where
        A: FnOnce() -> RA + Send,
        B: FnOnce() -> RB + Send,
        RA: Send,
        RB: Send,
    {
        self.install(|| join(a, b))
    }

    /// How many threads may run this pool's work at once.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    /// assert_eq!(pool.current_num_threads(), 2);
    /// ```
    #[inline]
    pub fn current_num_threads(&self) -> usize {
        self.pool().size()
    }

    /// The current thread's index, if it is working for this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    /// assert_eq!(pool.current_thread_index(), None);
    /// assert_eq!(pool.install(|| pool.current_thread_index()), Some(0));
    /// ```
    #[inline]
    pub fn current_thread_index(&self) -> Option<usize> {
        self.if_seated(|here| here.index())
    }

    /// Whether work that the current thread has pushed is still unstarted, if it is working for
    /// this pool. The answer may be out of date at once.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    /// let pending = || pool.current_thread_has_pending_tasks();
    /// assert_eq!(pool.join(pending, pending), (Some(true), Some(false)));
    /// ```
    pub fn current_thread_has_pending_tasks(&self) -> Option<bool> {
        self.if_seated(|here| here.has_pending_work())
    }

    /// [`yield_now`](super::yield_now()), if the current thread is working for this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().build().unwrap();
    /// assert_eq!(pool.install(|| pool.yield_now()), Some(tine::Yield::Idle));
    /// ```
    pub fn yield_now(&self) -> Option<Yield> {
        self.if_seated(|here| Yield::after(here.yield_now()))
    }

    /// [`yield_local`](super::yield_local()), if the current thread is working for this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().build().unwrap();
    /// assert_eq!(pool.yield_local(), None);
    /// ```
    pub fn yield_local(&self) -> Option<Yield> {
        self.if_seated(|here| Yield::after(here.yield_local()))
    }

    /// Drops the pool, and returns when all spawned work is done and its threads have ended.
    ///
    /// Threads from a spawn handler are waited for until [`run`](super::ThreadBuilder::run) returns.
    ///
    /// # Panics
    ///
    /// If called by a thread that is working for this pool, which would wait for itself.
    ///
    /// ```
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// let pool = tine::ThreadPoolBuilder::new().build().unwrap();
    /// pool.spawn(move || sender.send("saved").unwrap());
    /// pool.shutdown_and_wait();
    /// assert_eq!(receiver.try_recv(), Ok("saved"));
    /// ```
    #[track_caller]
    pub fn shutdown_and_wait(self) {
        let is_outside = self.if_seated(|_| ()).is_none();
        let shared = Arc::into_inner(self.0).filter(|_| is_outside);
        let mut shared = shared
            .expect("shutdown_and_wait was called from inside the pool that it would wait for");
        shared.crew.dismiss_and_wait();
    }

    #[inline]
    fn if_seated<R>(&self, ask: impl FnOnce(&Here<'_>) -> R) -> Option<R> {
        Here::within(self.pool(), |here| here.map(ask))
    }
}

impl fmt::Debug for ThreadPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadPool")
            .field("num_threads", &self.current_num_threads())
            .finish_non_exhaustive()
    }
}
