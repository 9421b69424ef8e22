//! Configuring a `ThreadPoolExecutor`.

use super::common::builder_methods;
use super::engine::Engine;
use super::limits::Limits;
use super::settings::Settings;
use super::{BuildError, Growth, Queue, Rejection, ThreadPoolExecutor, sizing};
use std::fmt;
use std::time::Duration;

/// Configures a [`ThreadPoolExecutor`]. The default is a thread a core and an unbounded queue.
#[derive(Default)]
#[must_use]
pub struct Builder {
    core_threads: Option<usize>,
    max_threads: Option<usize>,
    queue: Queue,
    growth: Growth,
    settings: Settings,
}

impl ThreadPoolExecutor {
    /// Starts to configure an executor.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::builder().core_threads(4).build();
    /// assert!(pool.is_ok());
    /// ```
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A pool of `threads` threads, with an unbounded queue.
    ///
    /// ```
    /// assert_eq!(tine::executor::ThreadPoolExecutor::fixed(4).max_threads(), 4);
    /// ```
    ///
    /// # Panics
    ///
    /// If `threads` is zero. The builder returns an error instead.
    #[track_caller]
    pub fn fixed(threads: usize) -> Self {
        Self::preset(Self::builder().max_threads(threads))
    }

    /// One thread, which runs tasks in the order of their submission.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let (first, second) = (pool.submit(|| ())?, pool.submit(|| ())?);
    /// second.join()?;
    /// assert!(first.is_finished());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn single() -> Self {
        Self::fixed(1)
    }

    /// A pool that starts a thread whenever none is idle, without limit, and ends those that have
    /// been idle for a minute.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::cached();
    /// pool.submit(|| ())?.join()?;
    /// pool.submit(|| ())?.join()?;
    /// assert_eq!(pool.stats().pool_size, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cached() -> Self {
        let builder = Self::builder().core_threads(0).max_threads(usize::MAX);
        Self::preset(builder.queue(Queue::HandOff))
    }

    #[track_caller]
    fn preset(builder: Builder) -> Self {
        match builder.build() {
            Ok(executor) => executor,
            Err(error) => panic!("{error}"),
        }
    }
}

impl Builder {
    /// How many threads the pool keeps, even when they are idle. They start as tasks arrive.
    /// The default is `max_threads` if that is set, or else the number of cores.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::builder().core_threads(3).build().unwrap();
    /// assert_eq!(pool.core_threads(), 3);
    /// ```
    pub fn core_threads(mut self, threads: usize) -> Self {
        self.core_threads = Some(threads);
        self
    }

    /// The most threads that the pool may have. The default is `core_threads`, and at least one.
    ///
    /// ```
    /// # use tine::executor::{Queue, ThreadPoolExecutor};
    /// let builder = ThreadPoolExecutor::builder().core_threads(2).max_threads(8);
    /// assert!(builder.queue(Queue::Bounded(100)).build().is_ok());
    /// ```
    pub fn max_threads(mut self, threads: usize) -> Self {
        self.max_threads = Some(threads);
        self
    }

    /// How long a thread above the core size stays idle before it ends. The default is a minute,
    /// and [`Duration::MAX`] means for ever.
    ///
    /// ```
    /// # use {std::time::Duration, tine::executor::ThreadPoolExecutor};
    /// let builder = ThreadPoolExecutor::builder().keep_alive(Duration::from_secs(5));
    /// ```
    pub fn keep_alive(mut self, idle_time: Duration) -> Self {
        self.settings.keep_alive = idle_time;
        self
    }

    /// Whether the keep-alive applies to core threads too. By default it does not.
    ///
    /// ```
    /// let builder = tine::executor::ThreadPoolExecutor::builder().allow_core_thread_timeout(true);
    /// ```
    pub fn allow_core_thread_timeout(mut self, allowed: bool) -> Self {
        self.settings.core_threads_expire = allowed;
        self
    }

    /// Where tasks wait. The default is [`Queue::Unbounded`].
    ///
    /// ```
    /// # use tine::executor::{Queue, ThreadPoolExecutor};
    /// let builder = ThreadPoolExecutor::builder().queue(Queue::Bounded(100));
    /// ```
    pub fn queue(mut self, queue: Queue) -> Self {
        self.queue = queue;
        self
    }

    /// When the pool grows past its core size. The default is [`Growth::QueueFirst`].
    ///
    /// ```
    /// # use tine::executor::{Growth, ThreadPoolExecutor};
    /// let builder = ThreadPoolExecutor::builder().core_threads(2).max_threads(64);
    /// assert!(builder.growth(Growth::ThreadsFirst).build().is_ok());
    /// ```
    pub fn growth(mut self, growth: Growth) -> Self {
        self.growth = growth;
        self
    }

    /// What a saturated pool does with a task. The default is [`Rejection::Abort`].
    ///
    /// ```
    /// # use tine::executor::{Queue, Rejection, ThreadPoolExecutor};
    /// let builder = ThreadPoolExecutor::builder().queue(Queue::Bounded(100));
    /// assert!(builder.rejection(Rejection::CallerRuns).build().is_ok());
    /// ```
    pub fn rejection(mut self, policy: Rejection) -> Self {
        self.settings.rejection = policy;
        self
    }

    builder_methods!("ThreadPoolExecutor");

    /// Makes the executor, or says which settings contradict each other. It starts no thread.
    ///
    /// ```
    /// let builder = tine::executor::ThreadPoolExecutor::builder().core_threads(2).max_threads(8);
    /// assert!(builder.build().unwrap_err().to_string().contains("never be reached"));
    /// ```
    pub fn build(self) -> Result<ThreadPoolExecutor, BuildError> {
        let core = self.core_threads.or(self.max_threads);
        let core = core.unwrap_or_else(sizing::cpu_bound);
        let max = self.max_threads.unwrap_or(core.max(1));
        let limits = Limits::new(core, max, self.queue, self.growth)?;
        if let (Queue::HandOff, Rejection::DiscardOldest) = (self.queue, &self.settings.rejection) {
            return Err(BuildError::NothingToDiscard);
        }
        let engine = Engine::new(limits, self.settings, None);
        Ok(ThreadPoolExecutor { engine })
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("core_threads", &self.core_threads)
            .field("max_threads", &self.max_threads)
            .field("keep_alive", &self.settings.keep_alive)
            .field("queue", &self.queue)
            .field("growth", &self.growth)
            .field("rejection", &self.settings.rejection)
            .finish_non_exhaustive()
    }
}
