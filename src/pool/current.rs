//! What the current thread can ask of, and do for, its pool.

use super::global::{global_if_started, with_pool};
use crate::scheduler::{Here, Pool};

/// The size of the pool that a parallel call made here would use. It starts the global pool if
/// that is the one.
///
/// ```
/// assert!(tine::current_num_threads() >= 1);
/// ```
#[inline]
pub fn current_num_threads() -> usize {
    with_pool(Pool::size)
}

/// The current thread's index in the pool that it is working for, or `None` outside pool work.
///
/// No two threads have the same index in one pool at the same time, so it can pick a slot from
/// [`current_num_threads`] of them. A caller from outside has one only during its call, and may get
/// another the next time. A closure that has read its index keeps it until it returns.
///
/// ```
/// assert_eq!(tine::current_thread_index(), None);
/// let (index, _) = tine::join(tine::current_thread_index, || ());
/// assert!(index.unwrap() < tine::current_num_threads());
/// ```
#[inline]
pub fn current_thread_index() -> Option<usize> {
    Here::with(|here| here.map(Here::index))
}

/// Whether work that the current thread has pushed is still unstarted, or `None` outside pool work.
///
/// ```
/// assert_eq!(tine::current_thread_has_pending_tasks(), None);
/// ```
pub fn current_thread_has_pending_tasks() -> Option<bool> {
    Here::with(|here| here.map(Here::has_pending_work))
}

/// What a yield did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yield {
    /// It ran a piece of work.
    Executed,
    /// It found none.
    Idle,
}

impl Yield {
    pub(super) fn after(ran: bool) -> Yield {
        if ran { Yield::Executed } else { Yield::Idle }
    }
}

/// Runs one waiting piece of the pool's work, related to the caller's or not. Outside pool work it
/// returns `None`, unless the global pool has no threads and so relies on its callers.
///
/// Unlike a thread that waits in a join, one that yields may run work that wants a lock it holds.
///
/// ```
/// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
/// pool.install(|| {
///     tine::spawn(|| println!("now"));
///     assert_eq!(tine::yield_now(), Some(tine::Yield::Executed));
/// });
/// ```
pub fn yield_now() -> Option<Yield> {
    yield_with(|here| here.yield_now())
}

/// Like [`yield_now`], but only for work that this thread has pushed, and its broadcasts. The newest
/// runs first.
///
/// ```
/// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
/// assert_eq!(pool.install(tine::yield_local), Some(tine::Yield::Idle));
/// ```
pub fn yield_local() -> Option<Yield> {
    yield_with(|here| here.yield_local())
}

fn yield_with(run_one: fn(&Here<'_>) -> bool) -> Option<Yield> {
    let ran = Here::with(|here| match here {
        Some(here) => Some(run_one(here)),
        // With no workers, all work is this thread's.
        None => (global_if_started()?.pool()).with_lone_seat(|here| here.yield_now()),
    });
    ran.map(Yield::after)
}
