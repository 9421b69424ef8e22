//! Back-pressure for async callers.

use super::engine::{Engine, Entry, Place};
use super::{RejectReason, Rejected};
use crate::task::Handle;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::{fmt, mem};

/// The future of [`ThreadPoolExecutor::reserve`](super::ThreadPoolExecutor::reserve). Dropping it
/// gives up its place in line.
#[must_use = "nothing is reserved until this is awaited"]
pub struct Reserve<'a> {
    engine: &'a Arc<Engine>,
    place: Place<'a>,
}

impl<'a> Reserve<'a> {
    pub(super) fn new(engine: &'a Arc<Engine>) -> Self {
        let place = Place::new(engine);
        Reserve { engine, place }
    }
}

impl<'a> Future for Reserve<'a> {
    type Output = Result<Permit<'a>, RejectReason>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let engine = self.engine;
        self.place.poll(context).map_ok(|()| Permit { engine })
    }
}

/// Room for one task. Dropping it frees that room.
///
/// Its task is never refused for lack of room, and never meets the rejection policy. It can still
/// be refused after shutdown, or if it needs a thread that cannot be started.
#[must_use = "dropping a permit frees its room"]
pub struct Permit<'a> {
    engine: &'a Arc<Engine>,
}

impl<'a> Permit<'a> {
    /// Spends the permit on a task with no handle.
    ///
    /// ```
    /// # use tine::executor::ThreadPoolExecutor;
    /// async fn log(pool: &ThreadPoolExecutor, line: String) {
    ///     let permit = pool.reserve().await.unwrap();
    ///     permit.execute(move || println!("{line}")).unwrap();
    /// }
    /// # let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    /// runtime.block_on(log(&ThreadPoolExecutor::single(), "hello".into()));
    /// ```
    pub fn execute<F>(self, task: F) -> Result<(), Rejected<F>>
    where
        F: FnOnce() + Send + 'static,
    {
        self.spend().execute(task, Entry::Permit)
    }

    /// Spends the permit on a task, and returns a handle to its result.
    ///
    /// ```
    /// # use tine::executor::ThreadPoolExecutor;
    /// async fn square(pool: &ThreadPoolExecutor, n: u64) -> u64 {
    ///     let permit = pool.reserve().await.unwrap();
    ///     permit.submit(move || n * n).unwrap().await.unwrap()
    /// }
    /// # let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    /// assert_eq!(runtime.block_on(square(&ThreadPoolExecutor::single(), 9)), 81);
    /// ```
    pub fn submit<F, T>(self, task: F) -> Result<Handle<T>, Rejected<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        self.spend().submit(task, Entry::Permit)
    }

    fn spend(self) -> &'a Arc<Engine> {
        mem::ManuallyDrop::new(self).engine
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.engine.release_reservation();
    }
}

impl fmt::Debug for Reserve<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reserve").finish_non_exhaustive()
    }
}

impl fmt::Debug for Permit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Permit").finish_non_exhaustive()
    }
}
