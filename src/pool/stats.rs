//! A look at what a pool is doing.

use super::global::with_pool;
use super::thread_pool::ThreadPool;
use crate::scheduler::Pool;

/// A snapshot of a pool. The fields are read one after another, so on a busy pool they need not
/// agree exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolStats {
    /// How many threads may run the pool's work at once.
    pub num_threads: usize,
    /// Threads that are inside the pool's work now, outside callers included. A waiting thread counts
    /// unless it has lent its place to another.
    pub active_threads: usize,
    /// Workers that have stopped looking, for want of work.
    pub parked_threads: usize,
    /// How often a thread has taken work that another had pushed.
    pub steals: u64,
    /// How often a worker has stopped looking.
    pub parks: u64,
}

impl PoolStats {
    fn of(pool: &Pool) -> PoolStats {
        PoolStats {
            num_threads: pool.size(),
            active_threads: pool.held_seats(),
            parked_threads: pool.parked_workers(),
            steals: pool.steals(),
            parks: pool.parks(),
        }
    }
}

/// A snapshot of the pool that the current thread is working for, or else of the global pool.
///
/// ```
/// assert_eq!(tine::pool::stats().num_threads, tine::current_num_threads());
/// ```
pub fn stats() -> PoolStats {
    with_pool(PoolStats::of)
}

impl ThreadPool {
    /// A snapshot of this pool. Keeping the counts costs joins and loops nothing.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    /// assert_eq!(pool.install(|| pool.stats()).active_threads, 1);
    /// ```
    pub fn stats(&self) -> PoolStats {
        PoolStats::of(self.pool())
    }
}
