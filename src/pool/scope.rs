//! Any number of tasks that may borrow from the caller.

use super::global::with_pool;
use super::scoped::{Kind, Scoped};
use super::thread_pool::ThreadPool;
use crate::scheduler::{Group, Order};
use std::fmt;

/// Spawns tasks that may borrow anything that outlives `'scope`. See [`scope`].
pub struct Scope<'scope>(Scoped<'scope>);

/// A [`Scope`] whose tasks start oldest first. See [`scope_fifo`].
pub struct ScopeFifo<'scope>(Scoped<'scope>);

macro_rules! kind {
    ($name:ident, $order:expr) => {
        impl<'scope> Kind<'scope> for $name<'scope> {
            const ORDER: Order = $order;

            fn wrap(scoped: Scoped<'scope>) -> Self {
                $name(scoped)
            }

            fn scoped(&self) -> &Scoped<'scope> {
                &self.0
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

kind!(Scope, Order::Lifo);
kind!(ScopeFifo, Order::Fifo);

impl<'scope> Scope<'scope> {
    /// Adds a task, which will have run by the end of the scope, and may add more.
    ///
    /// A closure of up to six words is stored in the queue itself. Larger ones, up to about a
    /// kilobyte, share blocks of memory.
    ///
    /// ```
    /// let (mut outer, mut inner) = (0, 0);
    /// tine::scope(|scope| {
    ///     scope.spawn(|scope| {
    ///         outer = 1;
    ///         scope.spawn(|_| inner = 2);
    ///     })
    /// });
    /// assert_eq!((outer, inner), (1, 2));
    /// ```
    pub fn spawn<BODY>(&self, body: BODY)
    where
        BODY: FnOnce(&Scope<'scope>) + Send + 'scope,
    {
        self.send(body, Group::spawn);
    }
}

impl<'scope> ScopeFifo<'scope> {
    /// Adds a task, which starts after those that this thread has added before it.
    ///
    /// ```
    /// let mut slots = [0; 3];
    /// tine::scope_fifo(|scope| {
    ///     for slot in &mut slots {
    ///         scope.spawn_fifo(|_| *slot = 9);
    ///     }
    /// });
    /// assert_eq!(slots, [9; 3]);
    /// ```
    pub fn spawn_fifo<BODY>(&self, body: BODY)
    where
        BODY: FnOnce(&ScopeFifo<'scope>) + Send + 'scope,
    {
        self.send(body, Group::spawn);
    }
}

/// Runs `op` in the pool, and returns when it and every task spawned on its [`Scope`] are done.
///
/// A thread runs its own tasks newest first, and idle threads take the oldest. While it waits, the
/// caller runs this scope's tasks and nothing else.
///
/// # Panics
///
/// Every task runs even if `op` or another task panics. The first panic is then passed on.
///
/// # Examples
///
/// ```
/// let words = ["fork", "spoon", "tine"];
/// let mut lengths = [0; 3];
/// tine::scope(|scope| {
///     for (word, length) in words.iter().zip(&mut lengths) {
///         scope.spawn(move |_| *length = word.len());
///     }
/// });
/// assert_eq!(lengths, [4, 5, 4]);
/// ```
pub fn scope<'scope, OP, R>(op: OP) -> R
where
    OP: FnOnce(&Scope<'scope>) -> R + Send,
    R: Send,
{
    with_pool(|pool| Scope::open_in_pool(pool, op))
}

/// Like [`scope`], but a thread runs its own tasks oldest first.
///
/// ```
/// let mut greeting = String::new();
/// tine::scope_fifo(|scope| scope.spawn_fifo(|_| greeting.push_str("hello")));
/// assert_eq!(greeting, "hello");
/// ```
pub fn scope_fifo<'scope, OP, R>(op: OP) -> R
where
    OP: FnOnce(&ScopeFifo<'scope>) -> R + Send,
    R: Send,
{
    with_pool(|pool| ScopeFifo::open_in_pool(pool, op))
}

/// Like [`scope`], but `op` itself stays on the calling thread, so it need not be `Send`.
///
/// A caller from outside does not count as one of the pool's threads, so `op` may block on the tasks.
///
/// ```
/// let (sender, receiver) = std::sync::mpsc::channel();
/// let reply = tine::in_place_scope(|scope| {
///     scope.spawn(move |_| sender.send(7).unwrap());
///     std::rc::Rc::new(receiver.recv().unwrap())
/// });
/// assert_eq!(*reply, 7);
/// ```
pub fn in_place_scope<'scope, OP, R>(op: OP) -> R
where
    OP: FnOnce(&Scope<'scope>) -> R,
{
    with_pool(|pool| Scope::open(pool, op))
}

/// [`in_place_scope`] with the order of [`scope_fifo`].
///
/// ```
/// let mut done = false;
/// tine::in_place_scope_fifo(|scope| scope.spawn_fifo(|_| done = true));
/// assert!(done);
/// ```
pub fn in_place_scope_fifo<'scope, OP, R>(op: OP) -> R
where
    OP: FnOnce(&ScopeFifo<'scope>) -> R,
{
    with_pool(|pool| ScopeFifo::open(pool, op))
}

impl ThreadPool {
    /// [`scope`] in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    /// let mut size = 0;
    /// pool.scope(|scope| scope.spawn(|_| size = tine::current_num_threads()));
    /// assert_eq!(size, 3);
    /// ```
    pub fn scope<'scope, OP, R>(&self, op: OP) -> R
    where
        OP: FnOnce(&Scope<'scope>) -> R + Send,
        R: Send,
    {
        Scope::open_in_pool(self.pool(), op)
    }

    /// [`scope_fifo`] in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    /// let order = &std::sync::Mutex::new(String::new());
    /// pool.scope_fifo(|scope| {
    ///     for letter in "abc".chars() {
    ///         scope.spawn_fifo(move |_| order.lock().unwrap().push(letter));
    ///     }
    /// });
    /// assert_eq!(*order.lock().unwrap(), "abc");
    /// ```
    pub fn scope_fifo<'scope, OP, R>(&self, op: OP) -> R
    where
        OP: FnOnce(&ScopeFifo<'scope>) -> R + Send,
        R: Send,
    {
        ScopeFifo::open_in_pool(self.pool(), op)
    }

    /// [`in_place_scope`] with its tasks in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().build().unwrap();
    /// pool.in_place_scope(|scope| {
    ///     assert!(pool.current_thread_index().is_none());
    ///     scope.spawn(|_| assert!(pool.current_thread_index().is_some()));
    /// });
    /// ```
    pub fn in_place_scope<'scope, OP, R>(&self, op: OP) -> R
    where
        OP: FnOnce(&Scope<'scope>) -> R,
    {
        Scope::open(self.pool(), op)
    }

    /// [`in_place_scope_fifo`] with its tasks in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().build().unwrap();
    /// let mut done = false;
    /// pool.in_place_scope_fifo(|scope| scope.spawn_fifo(|_| done = true));
    /// assert!(done);
    /// ```
    pub fn in_place_scope_fifo<'scope, OP, R>(&self, op: OP) -> R
    where
        OP: FnOnce(&ScopeFifo<'scope>) -> R,
    {
        ScopeFifo::open(self.pool(), op)
    }
}
