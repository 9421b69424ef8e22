//! The executor for tasks that should run as soon as they can.

use super::common::lifecycle;
use super::engine::{Engine, Entry};
use super::named::Named;
use super::{BuildError, Rejected, Reserve};
use crate::task::Handle;
use std::io;
use std::sync::Arc;

/// Threads that run tasks from one FIFO queue.
///
/// A new task meets these rules, in order:
///
/// 1. Below the core size, it gets a new thread, even if others are idle.
/// 2. If a thread is idle or the [`Queue`](super::Queue) has room, it goes there.
/// 3. Below the maximum, it gets a new thread.
/// 4. The [`Rejection`](super::Rejection) policy decides.
///
/// Dropping the executor shuts it down, and waits for its queue to drain and its threads to end.
/// It does not wait on one of those threads, or while a panic unwinds.
pub struct ThreadPoolExecutor {
    pub(super) engine: Arc<Engine>,
}

impl ThreadPoolExecutor {
    /// Runs `task`, with no handle. If it panics, that is printed and counted.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// pool.execute(move || sender.send("done").unwrap())?;
    /// assert_eq!(receiver.recv()?, "done");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn execute<F>(&self, task: F) -> Result<(), Rejected<F>>
    where
        F: FnOnce() + Send + 'static,
    {
        self.engine.execute(task, None, Entry::Plain)
    }

    /// Runs `task`, and returns a handle to its result.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// assert_eq!(pool.submit(|| 6 * 7)?.join()?, 42);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn submit<F, T>(&self, task: F) -> Result<Handle<T>, Rejected<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        self.engine.submit(task, None, Entry::Plain)
    }

    /// Gives a name to the task that is submitted through the result, for its
    /// [`Identity`](crate::task::Identity).
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let task = pool.named(format!("thumbnail {}", 7)).submit(|| ())?;
    /// assert_eq!(task.identity().unwrap().name(), Some("thumbnail 7"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn named(&self, name: impl Into<Arc<str>>) -> Named<'_, Self> {
        Named::new(self, name.into())
    }

    /// Waits, without blocking the thread, until there is room for one task, and holds that room.
    ///
    /// Callers are served in the order in which they began to wait. It fails only after shutdown.
    ///
    /// ```
    /// # use tine::executor::{Queue, ThreadPoolExecutor};
    /// let pool = ThreadPoolExecutor::builder().queue(Queue::Bounded(4)).build()?;
    /// # let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    /// # runtime.block_on(async {
    /// for line in 0..100 {
    ///     pool.reserve().await?.execute(move || println!("{line}"))?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// # })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reserve(&self) -> Reserve<'_> {
        Reserve::new(&self.engine)
    }

    /// Starts the core threads that are not running yet. Returns how many it started.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::fixed(3);
    /// assert_eq!(pool.prestart_core_threads().unwrap(), 3);
    /// ```
    pub fn prestart_core_threads(&self) -> io::Result<usize> {
        self.engine.prestart()
    }

    /// Changes both sizes at once, or neither if [`Builder::build`](super::Builder::build) would
    /// refuse them.
    ///
    /// A larger core starts threads for the tasks that are queued. Threads above the new maximum
    /// end as they finish their tasks, and those above the new core size after the keep-alive.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::fixed(2);
    /// pool.resize(8, 8).unwrap();
    /// assert!(pool.resize(8, 4).is_err());
    /// ```
    pub fn resize(&self, core: usize, max: usize) -> Result<(), BuildError> {
        self.engine.resize(core, max)
    }

    /// The core size.
    ///
    /// ```
    /// assert_eq!(tine::executor::ThreadPoolExecutor::cached().core_threads(), 0);
    /// ```
    pub fn core_threads(&self) -> usize {
        self.engine.limits().core
    }

    /// The most threads that the pool may have.
    ///
    /// ```
    /// assert_eq!(tine::executor::ThreadPoolExecutor::single().max_threads(), 1);
    /// ```
    pub fn max_threads(&self) -> usize {
        self.engine.limits().max
    }
}

lifecycle!(ThreadPoolExecutor);

impl Named<'_, ThreadPoolExecutor> {
    /// [`ThreadPoolExecutor::execute`], under this name.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// assert!(pool.named("greeting").execute(|| println!("hello")).is_ok());
    /// ```
    pub fn execute<F>(self, task: F) -> Result<(), Rejected<F>>
    where
        F: FnOnce() + Send + 'static,
    {
        (self.executor.engine).execute(task, self.name, Entry::Plain)
    }

    /// [`ThreadPoolExecutor::submit`], under this name.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// assert_eq!(pool.named("answer").submit(|| 6 * 7)?.join()?, 42);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn submit<F, T>(self, task: F) -> Result<Handle<T>, Rejected<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        (self.executor.engine).submit(task, self.name, Entry::Plain)
    }
}
