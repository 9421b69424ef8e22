//! One worker that is yet to start.

use super::settings::{Hook, default_stack_size};
use crate::scheduler::Pool;
use crossbeam_utils::sync::WaitGroup;
use std::sync::Arc;
use std::{fmt, thread};

/// A worker that needs a thread, as given to a
/// [`spawn_handler`](super::ThreadPoolBuilder::spawn_handler).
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
    pub(super) pool: Arc<Pool>,
    pub(super) index: usize,
    pub(super) name: Option<String>,
    pub(super) stack_size: Option<usize>,
    pub(super) start_handler: Option<Hook>,
    pub(super) exit_handler: Option<Hook>,
    /// Dropped when the start handler has run.
    pub(super) starting: WaitGroup,
    /// Dropped when the exit handler has run.
    pub(super) running: WaitGroup,
}

impl ThreadBuilder {
    /// The worker's index in its pool. The [type's example](Self) shows it.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The name from [`thread_name`](super::ThreadPoolBuilder::thread_name), if that was set. The
    /// [type's example](Self) shows it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The size from [`stack_size`](super::ThreadPoolBuilder::stack_size), if that was set. The
    /// [type's example](Self) shows it.
    pub fn stack_size(&self) -> Option<usize> {
        self.stack_size
    }

    /// Makes the current thread this worker, and returns when the pool has ended. The
    /// [type's example](Self) shows it.
    pub fn run(self) {
        let call = |hook: Option<Hook>| {
            if let Some(hook) = hook {
                self.pool.run_hook(self.index, &|| hook(self.index));
            }
        };
        call(self.start_handler);
        drop(self.starting);
        self.pool.work(self.index);
        call(self.exit_handler);
        drop(self.pool);
        drop(self.running);
    }

    /// The thread that this worker gets when there is no spawn handler.
    pub(super) fn os_thread(&self) -> thread::Builder {
        let name = self.name.clone();
        thread::Builder::new()
            .name(name.unwrap_or_else(|| format!("tine-{}", self.index)))
            .stack_size(self.stack_size.unwrap_or_else(default_stack_size))
    }
}

impl fmt::Debug for ThreadBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadBuilder")
            .field("index", &self.index)
            .field("name", &self.name)
            .field("stack_size", &self.stack_size)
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
        worker.os_thread().spawn(|| worker.run()).map(Some)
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
