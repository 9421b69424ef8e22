//! Configuring a pool.

use super::crew::Crew;
use super::error::ThreadPoolBuildError;
use super::settings::Settings;
use super::shared::SharedPool;
use super::thread_builder::{OsThreads, SpawnHandler, StartWorker, ThreadBuilder};
use super::thread_pool::ThreadPool;
use super::{global, home};
use crate::sync::{Mutex, lock};
use crate::unwind::{catch, discard};
use std::any::Any;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::{fmt, io, thread};

/// Configures a [`ThreadPool`], or the global pool.
///
/// By default a pool is *open*: a thread that calls into it does part of the work itself, which is
/// what makes small calls cheap. In a *fixed* pool only the workers run closures.
/// [`caller_runs`](Self::caller_runs) says what decides the kind.
///
/// ```
/// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build()?;
/// assert_eq!(pool.install(tine::current_num_threads), 3);
/// # Ok::<(), tine::ThreadPoolBuildError>(())
/// ```
pub struct ThreadPoolBuilder<S = OsThreads> {
    settings: Settings,
    name: Option<Box<dyn FnMut(usize) -> String>>,
    starter: S,
}

impl Default for ThreadPoolBuilder {
    fn default() -> Self {
        ThreadPoolBuilder {
            settings: Settings::default(),
            name: None,
            starter: OsThreads,
        }
    }
}

impl ThreadPoolBuilder {
    /// A builder with every option at its default.
    ///
    /// ```
    /// assert!(tine::ThreadPoolBuilder::new().build().is_ok());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `with_pool` with a pool whose threads may borrow from the caller, and waits for them.
    ///
    /// Each thread runs `wrapper`, which must call [`ThreadBuilder::run`].
    ///
    /// # Panics
    ///
    /// With the panic of a `wrapper`, or else of `with_pool`, once the threads have ended.
    ///
    /// ```
    /// let log = std::sync::Mutex::new(Vec::new());
    /// let answer = tine::ThreadPoolBuilder::new().num_threads(2).build_scoped(
    ///     |worker| {
    ///         log.lock().unwrap().push(worker.index());
    ///         worker.run();
    ///     },
    ///     |pool| pool.install(|| 42),
    /// )?;
    /// assert_eq!((answer, log.into_inner().unwrap().len()), (42, 2));
    /// # Ok::<(), tine::ThreadPoolBuildError>(())
    /// ```
    pub fn build_scoped<W, F, R>(self, wrapper: W, with_pool: F) -> Result<R, ThreadPoolBuildError>
    where
        W: Fn(ThreadBuilder) + Sync,
        F: FnOnce(&ThreadPool) -> R,
    {
        let first_panic = Mutex::new(None);
        let wrapper = &|worker| {
            if let Err(payload) = catch(|| wrapper(worker)) {
                let mut first = lock(&first_panic);
                match *first {
                    None => *first = Some(payload),
                    Some(_) => discard(payload),
                }
            }
        };
        let result = thread::scope(|threads| {
            let start = |worker: ThreadBuilder| {
                let thread = worker.worker().os_thread();
                thread.spawn_scoped(threads, || wrapper(worker)).map(drop)
            };
            // If a wrapper has panicked, that is the likely cause of a panic here.
            catch(|| Ok(with_pool(&self.spawn_handler(start).build()?)))
        });
        let first_panic = lock(&first_panic).take();
        if let Some(payload) = first_panic {
            discard(result);
            resume_unwind(payload);
        }
        result.unwrap_or_else(|payload| resume_unwind(payload))
    }
}

impl<S: StartWorker> ThreadPoolBuilder<S> {
    /// Starts the pool.
    ///
    /// # Errors
    ///
    /// If a thread cannot be started, in which case the others are ended.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(2).build()?;
    /// assert_eq!(pool.join(|| 1, || 2), (1, 2));
    /// # Ok::<(), tine::ThreadPoolBuildError>(())
    /// ```
    pub fn build(self) -> Result<ThreadPool, ThreadPoolBuildError> {
        self.start().map(ThreadPool)
    }

    /// Starts the global pool, and returns when its start handlers have run.
    ///
    /// # Errors
    ///
    /// If the global pool has started already, as it does on first use, or a thread cannot be started.
    ///
    /// ```
    /// tine::ThreadPoolBuilder::new().num_threads(5).build_global()?;
    /// assert_eq!(tine::current_num_threads(), 5);
    /// assert!(tine::ThreadPoolBuilder::new().build_global().is_err());
    /// # Ok::<(), tine::ThreadPoolBuildError>(())
    /// ```
    pub fn build_global(self) -> Result<(), ThreadPoolBuildError> {
        let pool = global::install(|| self.start())?;
        // Only now, because a start handler may wait for a thread that uses the global pool.
        pool.crew.roll.wait_for_starts();
        Ok(())
    }

    fn start(mut self) -> Result<Arc<SharedPool>, ThreadPoolBuildError> {
        self.settings.num_threads = self.settings.size();
        let mut names = vec![String::new(); self.settings.num_threads];
        let mut name = |index: usize| {
            names[index] = self.name.as_mut()?(index);
            Some(names[index].clone())
        };
        let crew = Crew::complete(&self.settings, &mut name, &mut self.starter)?;
        self.settings.names = self.name.is_some().then_some(names);
        crew.allow_spares(&self.settings);
        let settings = self.settings;
        let pool = Arc::new(SharedPool { crew, settings });
        if pool.settings.use_current_thread {
            home::settle_in(&pool);
        }
        Ok(pool)
    }
}

impl<S> ThreadPoolBuilder<S> {
    /// Sets how many threads may run the pool's work at once, up to
    /// [`max_num_threads`](super::max_num_threads).
    ///
    /// Zero, the default, means `TINE_NUM_THREADS`, or else `RAYON_NUM_THREADS`, or else the number
    /// of CPUs that the process may use.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
    /// assert_eq!(pool.current_num_threads(), 7);
    /// ```
    pub fn num_threads(mut self, num_threads: usize) -> Self {
        self.settings.num_threads = num_threads;
        self
    }

    /// With `true` the pool is open: an outside caller runs closures too, in place of a worker. With
    /// `false` it is fixed: the caller only waits. The first of these that applies decides:
    ///
    /// | condition | pool |
    /// |---|---|
    /// | a start, exit or spawn handler, which would miss the caller | fixed |
    /// | this method | as it says |
    /// | [`thread_name`](Self::thread_name) or [`stack_size`](Self::stack_size) | fixed |
    /// | the environment has `TINE_CALLER_RUNS=1`, or `=0` | open, or fixed |
    /// | the Cargo feature `broadcast`, or a `RUST_MIN_STACK` above 8 MiB | fixed |
    /// | otherwise | open |
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().caller_runs(false).build().unwrap();
    /// let id = || std::thread::current().id();
    /// assert_ne!(pool.install(id), id());
    /// ```
    pub fn caller_runs(mut self, caller_runs: bool) -> Self {
        self.settings.caller_runs = Some(caller_runs);
        self
    }

    /// How many threads in [`blocking`](super::blocking()) get a spare thread to work in their place.
    ///
    /// The default is 256, or none with a [`spawn_handler`](Self::spawn_handler), as that does not
    /// start the spares. The most is [`max_num_threads`](super::max_num_threads).
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().max_spares(16).build().unwrap();
    /// assert_eq!(pool.install(|| tine::blocking(|| 7)), 7);
    /// ```
    pub fn max_spares(mut self, max_spares: usize) -> Self {
        self.settings.max_spares = Some(max_spares);
        self
    }

    /// Names each worker from its index. The default is `tine-0`, `tine-1` and so on.
    ///
    /// ```
    /// let builder = tine::ThreadPoolBuilder::new().num_threads(1);
    /// let pool = builder.thread_name(|index| format!("render-{index}")).build().unwrap();
    /// pool.install(|| assert_eq!(std::thread::current().name(), Some("render-0")));
    /// ```
    pub fn thread_name<F>(mut self, name: F) -> Self
    where
        F: FnMut(usize) -> String + 'static,
    {
        self.name = Some(Box::new(name));
        self.settings.names = Some(Vec::new());
        self
    }

    /// Sets the least size of each worker's stack, in bytes. It gets up to 8 MiB more, for tine's own
    /// frames. The default is 8 MiB in all, or `RUST_MIN_STACK` if larger.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().stack_size(64 << 20).build().unwrap();
    /// assert_eq!(pool.install(|| std::hint::black_box([1_u8; 10 << 20])[0]), 1);
    /// ```
    pub fn stack_size(mut self, stack_size: usize) -> Self {
        self.settings.stack_size = Some(stack_size);
        self
    }

    /// Receives the panics that have no caller to go to: those of detached spawns, and of the start
    /// and exit handlers. Without a handler they are printed like any panic, and the pool goes on.
    ///
    /// ```
    /// let (sender, panics) = std::sync::mpsc::channel();
    /// let handler = move |payload| sender.send(payload).unwrap();
    /// let pool = tine::ThreadPoolBuilder::new().panic_handler(handler).build().unwrap();
    /// pool.spawn(|| panic!("out of paper"));
    /// assert_eq!(panics.recv().unwrap().downcast_ref(), Some(&"out of paper"));
    /// ```
    pub fn panic_handler<H>(mut self, handler: H) -> Self
    where
        H: Fn(Box<dyn Any + Send>) + Send + Sync + 'static,
    {
        self.settings.panic_handler = Some(Arc::new(handler));
        self
    }

    /// Runs on each worker, with its index, before it takes any work.
    ///
    /// ```
    /// thread_local!(static READY: std::cell::Cell<bool> = Default::default());
    /// let builder = tine::ThreadPoolBuilder::new().start_handler(|_| READY.set(true));
    /// assert!(builder.build().unwrap().install(|| READY.get()));
    /// ```
    pub fn start_handler<H>(mut self, handler: H) -> Self
    where
        H: Fn(usize) + Send + Sync + 'static,
    {
        self.settings.start_handler = Some(Arc::new(handler));
        self
    }

    /// Runs on each worker, with its index, when the pool has ended.
    ///
    /// ```
    /// let (sender, exits) = std::sync::mpsc::channel();
    /// let builder = tine::ThreadPoolBuilder::new().num_threads(2);
    /// drop(builder.exit_handler(move |index| sender.send(index).unwrap()).build());
    /// assert_eq!(exits.iter().count(), 2);
    /// ```
    pub fn exit_handler<H>(mut self, handler: H) -> Self
    where
        H: Fn(usize) + Send + Sync + 'static,
    {
        self.settings.exit_handler = Some(Arc::new(handler));
        self
    }

    /// Has `spawn` start the threads. It must see that [`ThreadBuilder::run`] gets called on a new
    /// thread. Such a pool cannot be used in a child process after `fork()`.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new()
    ///     .spawn_handler(|worker| std::thread::Builder::new().spawn(|| worker.run()).map(drop))
    ///     .build()
    ///     .unwrap();
    /// assert_eq!(pool.install(|| "up"), "up");
    /// ```
    pub fn spawn_handler<F>(mut self, spawn: F) -> ThreadPoolBuilder<SpawnHandler<F>>
    where
        F: FnMut(ThreadBuilder) -> io::Result<()>,
    {
        self.settings.has_spawn_handler = true;
        ThreadPoolBuilder {
            settings: self.settings,
            name: self.name,
            starter: SpawnHandler(spawn),
        }
    }

    /// Makes the building thread the pool's thread 0 for the rest of its life, in place of a worker.
    ///
    /// It runs the pool's work only during its own parallel calls and yields, and gets no start or
    /// exit handler. The pool's memory is freed when the thread ends, if the pool was dropped by then.
    ///
    /// In a child after `fork()` the pool has a full set of workers. The thread's calls still go
    /// to it, but as those of an outside caller.
    ///
    /// ```
    /// let _pool = tine::ThreadPoolBuilder::new().use_current_thread().build().unwrap();
    /// assert_eq!(tine::current_thread_index(), Some(0));
    /// ```
    pub fn use_current_thread(mut self) -> Self {
        self.settings.use_current_thread = true;
        self
    }
}

impl<S> fmt::Debug for ThreadPoolBuilder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadPoolBuilder")
            .field("num_threads", &self.settings.num_threads)
            .field("stack_size", &self.settings.stack_size)
            .field("use_current_thread", &self.settings.use_current_thread)
            .finish_non_exhaustive()
    }
}
