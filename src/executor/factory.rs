//! What a thread factory is given.

use super::launch::Launch;
use crate::sync::thread::{self, JoinHandle};
use std::sync::Arc;
use std::{fmt, io};

/// The work of one pool thread, which a thread factory moves to a new thread and runs.
///
/// Dropping it before the factory returns fails the start. Dropping it later runs it, since by
/// then tasks rely on it.
pub struct Worker {
    name: String,
    launch: Arc<Launch>,
}

impl Worker {
    pub(super) fn new(name: String, launch: Arc<Launch>) -> Self {
        Worker { name, launch }
    }

    /// The thread's usual name, `pool-N-thread-M`.
    ///
    /// ```
    /// # use std::thread;
    /// let pool = tine::executor::ThreadPoolExecutor::builder().thread_factory(|worker| {
    ///     let name = format!("db-{}", worker.name());
    ///     thread::Builder::new().name(name).spawn(|| worker.run())
    /// });
    /// let name = pool.build()?.submit(|| thread::current().name().map(String::from))?;
    /// assert!(name.join()?.unwrap().starts_with("db-pool-"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs tasks until the pool no longer needs this thread. It begins once the factory has
    /// returned, so the factory must not call it directly.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::builder().thread_factory(|worker| {
    ///     std::thread::Builder::new().spawn(|| {
    ///         println!("set up");
    ///         worker.run();
    ///         println!("tear down");
    ///     })
    /// });
    /// pool.build()?.execute(|| println!("work"))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(self) {
        self.launch.run();
    }

    /// The default factory.
    pub(super) fn spawn(self) -> io::Result<JoinHandle<()>> {
        let builder = thread::Builder::new().name(self.name.clone());
        builder.spawn(|| self.run())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.launch.abandon();
    }
}

impl fmt::Debug for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Worker").field(&self.name).finish()
    }
}
