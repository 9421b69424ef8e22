//! Why a pool could not be built.

use std::error::Error;
use std::{fmt, io};

/// A [`ThreadPoolBuilder`](super::ThreadPoolBuilder) could not make its pool.
#[derive(Debug)]
pub struct ThreadPoolBuildError(Cause);

#[derive(Debug)]
enum Cause {
    GlobalExists,
    ThreadIsInPool,
    Spawn(io::Error),
}

impl ThreadPoolBuildError {
    pub(super) fn global_exists() -> Self {
        ThreadPoolBuildError(Cause::GlobalExists)
    }

    pub(super) fn thread_is_in_pool() -> Self {
        ThreadPoolBuildError(Cause::ThreadIsInPool)
    }

    pub(super) fn spawn(error: io::Error) -> Self {
        ThreadPoolBuildError(Cause::Spawn(error))
    }
}

impl fmt::Display for ThreadPoolBuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            // Programs match on this sentence.
            Cause::GlobalExists => {
                f.write_str("The global thread pool has already been initialized.")
            }
            Cause::ThreadIsInPool => {
                f.write_str("use_current_thread: this thread already works for another pool")
            }
            Cause::Spawn(error) => write!(f, "could not start a worker thread: {error}"),
        }
    }
}

impl Error for ThreadPoolBuildError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match &self.0 {
            Cause::Spawn(error) => Some(error),
            _ => None,
        }
    }
}
