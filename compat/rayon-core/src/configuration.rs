//! The deprecated way to build a pool.
#![allow(deprecated)]

use crate::builder::ThreadPoolBuilder;
use crate::thread_pool::ThreadPool;
use std::any::Any;
use std::error::Error;

/// A [`ThreadPoolBuilder`] under its old name, with boxed errors.
///
/// ```
/// # #![allow(deprecated)]
/// let pool = rayon_core::Configuration::new().num_threads(3).build().unwrap();
/// assert_eq!(pool.current_num_threads(), 3);
/// ```
#[deprecated(note = "renamed to `ThreadPoolBuilder`")]
#[derive(Debug, Default)]
pub struct Configuration(ThreadPoolBuilder);

macro_rules! forward {
    ($($name:ident[$($generics:tt)*]($($argument:ident: $kind:ty)?);)*) => {$(
        #[doc = concat!("As [`ThreadPoolBuilder::", stringify!($name), "`].")]
        pub fn $name<$($generics)*>(self, $($argument: $kind)?) -> Self {
            Configuration(self.0.$name($($argument)?))
        }
    )*};
}

impl Configuration {
    /// As [`ThreadPoolBuilder::new`].
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`ThreadPoolBuilder::build`].
    pub fn build(self) -> Result<ThreadPool, Box<dyn Error>> {
        Ok(self.0.build()?)
    }

    forward! {
        num_threads[](num_threads: usize);
        breadth_first[]();
        stack_size[](stack_size: usize);
        thread_name[F: FnMut(usize) -> String + 'static](name: F);
        panic_handler[H: Fn(Box<dyn Any + Send>) + Send + Sync + 'static](handler: H);
        start_handler[H: Fn(usize) + Send + Sync + 'static](handler: H);
        exit_handler[H: Fn(usize) + Send + Sync + 'static](handler: H);
    }
}

impl ThreadPool {
    /// As [`Configuration::build`].
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// let pool = rayon_core::ThreadPool::new(rayon_core::Configuration::new().num_threads(2));
    /// assert_eq!(pool.unwrap().current_num_threads(), 2);
    /// ```
    #[deprecated(note = "replaced by `ThreadPoolBuilder::build`")]
    pub fn new(configuration: Configuration) -> Result<ThreadPool, Box<dyn Error>> {
        configuration.build()
    }
}

/// As [`ThreadPoolBuilder::build_global`].
///
/// ```
/// # #![allow(deprecated)]
/// rayon_core::initialize(rayon_core::Configuration::new().num_threads(5)).unwrap();
/// assert_eq!(rayon_core::current_num_threads(), 5);
/// ```
#[deprecated(note = "replaced by `ThreadPoolBuilder::build_global`")]
pub fn initialize(configuration: Configuration) -> Result<(), Box<dyn Error>> {
    Ok(configuration.0.build_global()?)
}
