//! Work that nobody waits for.

use super::global::with_pool;
use super::thread_pool::ThreadPool;
use crate::scheduler::{Job, Order};

/// Has the pool run `func` some time, and returns at once.
///
/// A thread runs its own spawns newest first, when it has nothing else to do or yields; idle threads
/// take the oldest. A thread that waits in a join or scope does not run them, so work that blocks
/// on a spawn needs an idle thread. A panic goes to the pool's
/// [`panic_handler`](super::ThreadPoolBuilder::panic_handler), or is only printed.
///
/// ```
/// let (sender, receiver) = std::sync::mpsc::channel();
/// tine::spawn(move || sender.send(2 + 2).unwrap());
/// assert_eq!(receiver.recv(), Ok(4));
/// ```
pub fn spawn<F>(func: F)
where
    F: FnOnce() + Send + 'static,
{
    spawn_job(Order::Lifo, Job::new(func));
}

/// Like [`spawn`], but the spawns of one thread start oldest first.
///
/// ```
/// let (sender, receiver) = std::sync::mpsc::channel();
/// tine::spawn_fifo(move || sender.send("done").unwrap());
/// assert_eq!(receiver.recv(), Ok("done"));
/// ```
pub fn spawn_fifo<F>(func: F)
where
    F: FnOnce() + Send + 'static,
{
    spawn_job(Order::Fifo, Job::new(func));
}

fn spawn_job(order: Order, job: Job) {
    with_pool(|pool| pool.spawn(order, job));
}

impl ThreadPool {
    /// [`spawn`] in this pool.
    ///
    /// ```
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    /// pool.spawn(move || sender.send(tine::current_num_threads()).unwrap());
    /// assert_eq!(receiver.recv(), Ok(3));
    /// ```
    pub fn spawn<OP>(&self, op: OP)
    where
        OP: FnOnce() + Send + 'static,
    {
        self.pool().spawn(Order::Lifo, Job::new(op));
    }

    /// [`spawn_fifo`] in this pool.
    ///
    /// ```
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    /// for page in 1..=3 {
    ///     let sender = sender.clone();
    ///     pool.spawn_fifo(move || sender.send(page).unwrap());
    /// }
    /// assert!(receiver.iter().take(3).eq([1, 2, 3]));
    /// ```
    pub fn spawn_fifo<OP>(&self, op: OP)
    where
        OP: FnOnce() + Send + 'static,
    {
        self.pool().spawn(Order::Fifo, Job::new(op));
    }
}
