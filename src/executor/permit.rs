//! Back-pressure for async callers.

use super::engine::{Engine, Entry, Place};
use super::job::Name;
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
        self.place
            .poll(context)
            .map_ok(|()| Permit { engine, name: None })
    }
}

/// Room for one task. Dropping it frees that room.
///
/// Its task is never refused for lack of room, and never meets the rejection policy. It can still
/// be refused after shutdown, or if it needs a thread that cannot be started.
#[must_use = "dropping a permit frees its room"]
pub struct Permit<'a> {
    engine: &'a Arc<Engine>,
    name: Name,
}

impl<'a> Permit<'a> {
    /// Gives a name to the permit's task, for its [`Identity`](crate::task::Identity).
    ///
    /// ```
    /// # use tine::executor::ThreadPoolExecutor;
    /// async fn flush(pool: &ThreadPoolExecutor) -> String {
    ///     let task = pool.reserve().await.unwrap().named("flush").submit(|| ()).unwrap();
    ///     task.identity().unwrap().to_string()
    /// }
    /// # let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    /// assert_eq!(runtime.block_on(flush(&ThreadPoolExecutor::single())), "#1 flush");
    /// ```
    pub fn named(mut self, name: impl Into<Arc<str>>) -> Self {
        self.name = Some(name.into());
        self
    }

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
        let (engine, name) = self.spend();
        engine.execute(task, name, Entry::Permit)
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
        let (engine, name) = self.spend();
        engine.submit(task, name, Entry::Permit)
    }

    fn spend(self) -> (&'a Arc<Engine>, Name) {
        let mut spent = mem::ManuallyDrop::new(self);
        (spent.engine, spent.name.take())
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
