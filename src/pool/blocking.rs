//! Changing how many threads are at work.

use super::global::global_pool;
use super::thread_pool::ThreadPool;
use crate::scheduler::{Here, Pool};

/// Runs `op`, which may block, on this thread, while another thread does the pool's work in its place.
///
/// Use it around a read, a request or a full channel. When `op` returns, this thread goes on at once,
/// since it may hold a lock that others want. So for a moment more than
/// [`current_num_threads`](super::current_num_threads) threads may run, and two may have the same
/// [`current_thread_index`](super::current_thread_index).
///
/// The other thread is a spare, which has the pool's names, stack size and handlers, and ends when it
/// is idle. Beyond [`max_spares`](super::ThreadPoolBuilder::max_spares) blocked threads, and outside
/// a pool, this only runs `op`.
///
/// ```
/// let (sender, receiver) = std::sync::mpsc::sync_channel(1);
/// let produce = move || (1..=4).for_each(|n| tine::blocking(|| sender.send(n).unwrap()));
/// let consume = move || receiver.iter().sum::<u32>();
/// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
/// assert_eq!(pool.join(produce, consume), ((), 10));
/// ```
pub fn blocking<R>(op: impl FnOnce() -> R) -> R {
    let (mut op, mut result) = (Some(op), None);
    let run = &mut || result = op.take().map(|op| op());
    Here::with(|here| match here {
        Some(here) => here.blocking(run),
        None => run(),
    });
    result.expect("it has run")
}

/// [`ThreadPool::set_max_active`] for the global pool.
///
/// # Panics
///
/// If `threads` is zero.
///
/// ```
/// let all = tine::current_num_threads();
/// tine::set_max_active(1);
/// assert_eq!(tine::join(|| 1, tine::current_num_threads), (1, all));
/// tine::set_max_active(all);
/// ```
#[track_caller]
pub fn set_max_active(threads: usize) {
    set_for(global_pool(), threads);
}

impl ThreadPool {
    /// Sets how many of the pool's threads may run, at any time and from any thread. A number above
    /// [`current_num_threads`](Self::current_num_threads) allows all.
    ///
    /// That number and the range of indices stay as they are, and a broadcast still reaches every
    /// index. When the limit falls, threads leave as they finish a task or a block of items.
    ///
    /// # Panics
    ///
    /// If `threads` is zero.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    /// pool.set_max_active(2);
    /// let indices = (0..1000).into_par_iter().map(|_| tine::current_thread_index());
    /// assert!(pool.install(|| indices.max()) < Some(Some(2)));
    /// ```
    #[track_caller]
    pub fn set_max_active(&self, threads: usize) {
        set_for(self.pool(), threads);
    }
}

#[track_caller]
fn set_for(pool: &Pool, threads: usize) {
    assert!(
        threads > 0,
        "set_max_active needs at least one thread, not zero"
    );
    pool.set_max_active(threads);
}
