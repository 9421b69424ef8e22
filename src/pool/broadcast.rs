//! Running a closure once on every thread of a pool.

use super::global::with_pool;
use super::scope::{Scope, ScopeFifo};
use super::scoped::Kind;
use super::thread_pool::ThreadPool;
use crate::scheduler::{Here, Job, Pool};
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

/// Tells a broadcast closure which thread it is on.
#[derive(Debug)]
pub struct BroadcastContext<'a> {
    index: usize,
    num_threads: usize,
    /// It describes one thread, so it stays there.
    _not_send: PhantomData<&'a *mut ()>,
}

impl BroadcastContext<'_> {
    fn new(num_threads: usize) -> Self {
        // Reading it makes the thread keep its seat.
        let index = Here::in_job(|here| here.index());
        BroadcastContext {
            index,
            num_threads,
            _not_send: PhantomData,
        }
    }

    /// This thread's index in the pool.
    ///
    /// ```
    /// tine::broadcast(|context| assert_eq!(Some(context.index()), tine::current_thread_index()));
    /// ```
    pub fn index(&self) -> usize {
        self.index
    }

    /// How many threads get the broadcast.
    ///
    /// ```
    /// let counts = tine::broadcast(|context| context.num_threads());
    /// assert_eq!(counts[0], counts.len());
    /// ```
    pub fn num_threads(&self) -> usize {
        self.num_threads
    }
}

/// Runs `op` once on each thread of the pool, and returns the results by thread index.
///
/// A thread takes a broadcast when it has run its own spawns, or while it waits.
///
/// In an [open pool](super::ThreadPoolBuilder::caller_runs) it runs once for each index, on the
/// thread that has that index at the time. So it may miss the thread-locals of a thread that ran
/// earlier work.
///
/// # Panics
///
/// If `op` panics anywhere, once every thread is done.
///
/// # Examples
///
/// ```
/// let indices = tine::broadcast(|context| context.index());
/// assert!(indices.into_iter().eq(0..tine::current_num_threads()));
/// ```
pub fn broadcast<OP, R>(op: OP) -> Vec<R>
where
    OP: Fn(BroadcastContext<'_>) -> R + Sync,
    R: Send,
{
    with_pool(|pool| gather(pool, op))
}

/// Like [`broadcast`], but returns at once. Panics go where those of [`spawn`](super::spawn()) do.
///
/// ```
/// let (sender, receiver) = std::sync::mpsc::channel();
/// tine::spawn_broadcast(move |context| sender.send(context.index()).unwrap());
/// assert_eq!(receiver.iter().count(), tine::current_num_threads());
/// ```
pub fn spawn_broadcast<OP>(op: OP)
where
    OP: Fn(BroadcastContext<'_>) + Send + Sync + 'static,
{
    with_pool(|pool| detach(pool, op));
}

fn gather<R: Send>(pool: &Pool, op: impl Fn(BroadcastContext<'_>) -> R + Sync) -> Vec<R> {
    let slots: Vec<Mutex<Option<R>>> = (0..pool.size()).map(|_| Mutex::new(None)).collect();
    Scope::open(pool, |scope| {
        scope.spawn_broadcast(|_, context| {
            let (slot, result) = (&slots[context.index], op(context));
            *slot.lock().expect("only stored to") = Some(result);
        });
    });
    let result = |slot: Mutex<_>| slot.into_inner().ok()?;
    slots.into_iter().filter_map(result).collect()
}

/// Sees that each index has a thread, and returns how many there are.
fn muster(pool: &Pool) -> usize {
    if let Some(start_absent_workers) = pool.before_broadcast.get() {
        start_absent_workers(pool);
    }
    pool.size()
}

fn detach(pool: &Pool, op: impl Fn(BroadcastContext<'_>) + Send + Sync + 'static) {
    let size = muster(pool);
    for (index, op) in std::iter::repeat_n(Arc::new(op), size).enumerate() {
        let job = Job::new(move || op(BroadcastContext::new(size)));
        pool.spawn_at(index, job);
    }
}

fn in_scope<'scope, S: Kind<'scope>>(
    scope: &S,
    body: impl Fn(&S, BroadcastContext<'_>) + Send + Sync + 'scope,
) {
    let size = muster(scope.group().pool());
    for (index, body) in std::iter::repeat_n(Arc::new(body), size).enumerate() {
        scope.send(
            move |scope| body(scope, BroadcastContext::new(size)),
            |group, job| group.spawn_at(index, job),
        );
    }
}

impl<'scope> Scope<'scope> {
    /// Adds a task for each thread of the pool to this scope.
    ///
    /// ```
    /// let visits = std::sync::Mutex::new(0);
    /// tine::scope(|scope| scope.spawn_broadcast(|_, _| *visits.lock().unwrap() += 1));
    /// assert_eq!(visits.into_inner().unwrap(), tine::current_num_threads());
    /// ```
    pub fn spawn_broadcast<BODY>(&self, body: BODY)
    where
        BODY: Fn(&Scope<'scope>, BroadcastContext<'_>) + Send + Sync + 'scope,
    {
        in_scope(self, body);
    }
}

impl<'scope> ScopeFifo<'scope> {
    /// Adds a task for each thread of the pool to this scope.
    ///
    /// ```
    /// let visits = std::sync::Mutex::new(0);
    /// tine::scope_fifo(|scope| scope.spawn_broadcast(|_, _| *visits.lock().unwrap() += 1));
    /// assert_eq!(visits.into_inner().unwrap(), tine::current_num_threads());
    /// ```
    pub fn spawn_broadcast<BODY>(&self, body: BODY)
    where
        BODY: Fn(&ScopeFifo<'scope>, BroadcastContext<'_>) + Send + Sync + 'scope,
    {
        in_scope(self, body);
    }
}

impl ThreadPool {
    /// [`broadcast`] in this pool.
    ///
    /// ```
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    /// assert_eq!(pool.broadcast(|context| context.index() * 10), [0, 10, 20]);
    /// ```
    pub fn broadcast<OP, R>(&self, op: OP) -> Vec<R>
    where
        OP: Fn(BroadcastContext<'_>) -> R + Sync,
        R: Send,
    {
        gather(self.pool(), op)
    }

    /// [`spawn_broadcast`] in this pool.
    ///
    /// ```
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// let pool = tine::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    /// pool.spawn_broadcast(move |context| sender.send(context.index()).unwrap());
    /// assert_eq!(receiver.iter().sum::<usize>(), 3);
    /// ```
    pub fn spawn_broadcast<OP>(&self, op: OP)
    where
        OP: Fn(BroadcastContext<'_>) + Send + Sync + 'static,
    {
        detach(self.pool(), op);
    }
}
