//! tine's `ThreadPoolBuilder`, making this crate's `ThreadPool`.

use crate::thread_pool::ThreadPool;
use std::any::Any;
use std::{fmt, io};
use tine::{ThreadBuilder, ThreadPoolBuildError};

/// Configures a [`ThreadPool`], or the global pool. It wraps [`tine::ThreadPoolBuilder`].
///
/// ```
/// let id = || std::thread::current().id();
/// let open = rayon_core::ThreadPoolBuilder::new().caller_runs(true).build().unwrap();
/// assert_eq!(open.install(id), id());
/// ```
pub struct ThreadPoolBuilder<S = OsThreads> {
    options: tine::ThreadPoolBuilder,
    starter: S,
}

impl Default for ThreadPoolBuilder {
    fn default() -> Self {
        ThreadPoolBuilder {
            options: tine::ThreadPoolBuilder::new(),
            starter: OsThreads,
        }
    }
}

impl ThreadPoolBuilder {
    /// See [`tine::ThreadPoolBuilder::new`], which has an example.
    pub fn new() -> Self {
        Self::default()
    }

    /// See [`tine::ThreadPoolBuilder::build_scoped`], which has an example.
    pub fn build_scoped<W, F, R>(self, wrapper: W, with_pool: F) -> Result<R, ThreadPoolBuildError>
    where
        W: Fn(ThreadBuilder) + Sync,
        F: FnOnce(&ThreadPool) -> R,
    {
        (self.options).build_scoped(wrapper, |pool| with_pool(ThreadPool::from_ref(pool)))
    }
}

impl<S: Starter> ThreadPoolBuilder<S> {
    /// See [`tine::ThreadPoolBuilder::build`], which has an example.
    pub fn build(self) -> Result<ThreadPool, ThreadPoolBuildError> {
        let pool = match self.starter.into_handler() {
            Some(handler) => self.options.spawn_handler(handler).build(),
            None => self.options.build(),
        };
        pool.map(ThreadPool)
    }

    /// See [`tine::ThreadPoolBuilder::build_global`], which has an example.
    pub fn build_global(self) -> Result<(), ThreadPoolBuildError> {
        match self.starter.into_handler() {
            Some(handler) => self.options.spawn_handler(handler).build_global(),
            None => self.options.build_global(),
        }
    }
}

macro_rules! forward {
    ($($name:ident[$($generics:tt)*]($($argument:ident: $kind:ty)?);)*) => {$(
        #[doc = concat!("See [`tine::ThreadPoolBuilder::", stringify!($name), "`], which has an example.")]
        pub fn $name<$($generics)*>(mut self, $($argument: $kind)?) -> Self {
            self.options = self.options.$name($($argument)?);
            self
        }
    )*};
}

impl<S> ThreadPoolBuilder<S> {
    forward! {
        num_threads[](num_threads: usize);
        caller_runs[](caller_runs: bool);
        use_current_thread[]();
        stack_size[](stack_size: usize);
        thread_name[F: FnMut(usize) -> String + 'static](name: F);
        panic_handler[H: Fn(Box<dyn Any + Send>) + Send + Sync + 'static](handler: H);
        start_handler[H: Fn(usize) + Send + Sync + 'static](handler: H);
        exit_handler[H: Fn(usize) + Send + Sync + 'static](handler: H);
    }

    /// See [`tine::ThreadPoolBuilder::spawn_handler`], which has an example.
    pub fn spawn_handler<F>(self, spawn: F) -> ThreadPoolBuilder<SpawnHandler<F>>
    where
        F: FnMut(ThreadBuilder) -> io::Result<()>,
    {
        ThreadPoolBuilder {
            options: self.options,
            starter: SpawnHandler(spawn),
        }
    }

    /// A hint about the order of spawns, which tine accepts and ignores.
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// assert!(rayon_core::ThreadPoolBuilder::new().breadth_first().build().is_ok());
    /// ```
    #[deprecated(note = "has no effect: for oldest first, call `scope_fifo` or `spawn_fifo`")]
    pub fn breadth_first(self) -> Self {
        self
    }
}

impl<S> fmt::Debug for ThreadPoolBuilder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}

/// Whether a builder has a spawn handler. Users cannot name it.
pub trait Starter {
    /// The handler, if there is one.
    fn into_handler(self) -> Option<impl FnMut(ThreadBuilder) -> io::Result<()>>;
}

/// No spawn handler.
#[derive(Debug, Default)]
pub struct OsThreads;

impl Starter for OsThreads {
    fn into_handler(self) -> Option<impl FnMut(ThreadBuilder) -> io::Result<()>> {
        None::<fn(ThreadBuilder) -> io::Result<()>>
    }
}

/// The user's spawn handler.
#[derive(Debug)]
pub struct SpawnHandler<F>(F);

impl<F: FnMut(ThreadBuilder) -> io::Result<()>> Starter for SpawnHandler<F> {
    fn into_handler(self) -> Option<impl FnMut(ThreadBuilder) -> io::Result<()>> {
        Some(self.0)
    }
}
