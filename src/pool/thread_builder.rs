//! One worker that is yet to start.

use super::roll::{Roll, Worker};
use std::sync::Arc;
use std::{fmt, thread};

/// A worker that needs a thread, as given to a
/// [`spawn_handler`](super::ThreadPoolBuilder::spawn_handler).
///
/// If it is dropped without a call of [`run`](Self::run), the pool does without that worker. It
/// starts a plain thread for it only if it has no other worker, or gets a broadcast.
///
/// ```
/// let pool = tine::ThreadPoolBuilder::new()
///     .num_threads(1)
///     .thread_name(|index| format!("solver-{index}"))
///     .stack_size(1 << 20)
///     .spawn_handler(|worker| {
///         assert_eq!(worker.index(), 0);
///         assert_eq!(worker.name(), Some("solver-0"));
///         assert_eq!(worker.stack_size(), Some(1 << 20));
///         std::thread::Builder::new().spawn(|| worker.run()).map(drop)
///     })
///     .build()?;
/// assert_eq!(pool.install(|| 6 * 7), 42);
/// # Ok::<(), tine::ThreadPoolBuildError>(())
/// ```
pub struct ThreadBuilder {
    /// `None` once it runs.
    worker: Option<Worker>,
    roll: Arc<Roll>,
}

impl ThreadBuilder {
    pub(super) fn new(worker: Worker, roll: Arc<Roll>) -> ThreadBuilder {
        roll.expect();
        let worker = Some(worker);
        ThreadBuilder { worker, roll }
    }

    pub(super) fn worker(&self) -> &Worker {
        self.worker.as_ref().expect("only `run` takes it")
    }

    /// The worker's index in its pool. The [type's example](Self) shows it.
    pub fn index(&self) -> usize {
        self.worker().index
    }

    /// The name from [`thread_name`](super::ThreadPoolBuilder::thread_name), if that was set. The
    /// [type's example](Self) shows it.
    pub fn name(&self) -> Option<&str> {
        self.worker().name.as_deref()
    }

    /// The size from [`stack_size`](super::ThreadPoolBuilder::stack_size), if that was set. The
    /// [type's example](Self) shows it.
    pub fn stack_size(&self) -> Option<usize> {
        self.worker().stack_size
    }

    /// Makes the current thread this worker, and returns when the pool has ended. The
    /// [type's example](Self) shows it.
    pub fn run(mut self) {
        if let Some(worker) = self.worker.take() {
            worker.run(&self.roll);
        }
    }
}

impl Drop for ThreadBuilder {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            self.roll.mark_absent(worker);
        }
    }
}

impl fmt::Debug for ThreadBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadBuilder")
            .field("index", &self.index())
            .field("name", &self.name())
            .field("stack_size", &self.stack_size())
            .finish_non_exhaustive()
    }
}

/// How a builder starts its workers. Users meet it only through `spawn_handler`.
pub trait StartWorker {
    /// Returns the thread's handle if the pool should join it.
    fn start(&mut self, worker: ThreadBuilder) -> std::io::Result<Option<thread::JoinHandle<()>>>;
}

/// Starts each worker on a thread of its own.
#[derive(Debug, Default)]
pub struct OsThreads;

impl StartWorker for OsThreads {
    fn start(&mut self, worker: ThreadBuilder) -> std::io::Result<Option<thread::JoinHandle<()>>> {
        let thread = worker.worker().os_thread();
        thread.spawn(|| worker.run()).map(Some)
    }
}

/// Hands each worker to the user's closure.
#[derive(Debug)]
pub struct SpawnHandler<F>(pub(super) F);

impl<F: FnMut(ThreadBuilder) -> std::io::Result<()>> StartWorker for SpawnHandler<F> {
    fn start(&mut self, worker: ThreadBuilder) -> std::io::Result<Option<thread::JoinHandle<()>>> {
        (self.0)(worker).map(|()| None)
    }
}
