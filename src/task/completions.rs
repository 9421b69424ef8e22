//! Results in the order in which their tasks end.

use super::wait::{Deadline, block_on};
use super::{Handle, Help, JoinError};
use crate::sync::{Mutex, lock};
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

/// A set of handles that yields each result as its task ends.
///
/// As an iterator it blocks for the next result, and ends when the set is empty. A task that ended
/// before it was added takes its turn as it is added. Dropping the set drops the handles.
///
/// ```
/// # use tine::{executor::ThreadPoolExecutor, task::Completions};
/// let pool = ThreadPoolExecutor::fixed(2);
/// let squares: Completions<u32> = (1..=3).map(|n| pool.submit(move || n * n).unwrap()).collect();
/// assert_eq!(squares.map(Result::unwrap).sum::<u32>(), 14);
/// ```
pub struct Completions<T> {
    handles: BTreeMap<u64, Handle<T>>,
    next_key: u64,
    /// The tasks before this one need no help from the thread that waits.
    first_to_help: u64,
    inbox: Arc<Mutex<Inbox>>,
}

#[derive(Default)]
struct Inbox {
    ended: VecDeque<u64>,
    reader: Option<Waker>,
}

/// The waker of one handle.
struct Notice {
    key: u64,
    inbox: Arc<Mutex<Inbox>>,
}

impl Wake for Notice {
    fn wake(self: Arc<Self>) {
        let mut inbox = lock(&self.inbox);
        inbox.ended.push_back(self.key);
        let reader = inbox.reader.take();
        drop(inbox);
        if let Some(reader) = reader {
            reader.wake();
        }
    }
}

impl<T> Completions<T> {
    /// An empty set.
    ///
    /// ```
    /// assert!(tine::task::Completions::<u32>::new().next().is_none());
    /// ```
    pub fn new() -> Self {
        Completions {
            handles: BTreeMap::new(),
            next_key: 0,
            first_to_help: 0,
            inbox: Arc::default(),
        }
    }

    /// Adds a task, from any pool.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::Completions};
    /// let pool = ThreadPoolExecutor::single();
    /// let mut results = Completions::new();
    /// results.push(pool.submit(|| 'a').unwrap());
    /// assert_eq!(results.next().unwrap().unwrap(), 'a');
    /// ```
    pub fn push(&mut self, handle: Handle<T>) {
        let (key, inbox) = (self.next_key, self.inbox.clone());
        self.next_key += 1;
        let notice = Waker::from(Arc::new(Notice { key, inbox }));
        let poll = handle.poll_finished(&mut Context::from_waker(&notice));
        self.handles.insert(key, handle);
        if poll.is_ready() {
            notice.wake();
        }
    }

    /// How many results are still to come.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::Completions};
    /// let pool = ThreadPoolExecutor::single();
    /// assert_eq!(Completions::from_iter(pool.submit(|| ())).len(), 1);
    /// ```
    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// Whether every result has been taken.
    ///
    /// ```
    /// assert!(tine::task::Completions::<u32>::new().is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.handles.is_empty()
    }

    /// The next result, or `None` if the set is empty or no task ends within `timeout`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use tine::{executor::ScheduledExecutor, task::Completions};
    /// let timers = ScheduledExecutor::new(1).unwrap();
    /// let mut results = Completions::from_iter(timers.schedule(Duration::MAX, || ()));
    /// assert!(results.next_timeout(Duration::from_millis(1)).is_none());
    /// ```
    pub fn next_timeout(&mut self, timeout: Duration) -> Option<Result<T, JoinError>> {
        self.next_by(Deadline::after(timeout))
    }

    /// The next result, for async code. It is `None` when the set is empty.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::Completions};
    /// # let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    /// let pool = ThreadPoolExecutor::single();
    /// let mut results = Completions::from_iter(pool.submit(|| 'a'));
    /// let first = runtime.block_on(std::future::poll_fn(|context| results.poll_next(context)));
    /// assert_eq!(first.unwrap().unwrap(), 'a');
    /// ```
    pub fn poll_next(&mut self, context: &mut Context<'_>) -> Poll<Option<Result<T, JoinError>>> {
        while !self.is_empty() {
            let reader = context.waker().clone();
            let mut inbox = lock(&self.inbox);
            let Some(key) = inbox.ended.pop_front() else {
                let _replaced = inbox.reader.replace(reader);
                drop(inbox);
                return Poll::Pending;
            };
            drop(inbox);
            // A task that ends while it is being added may be announced twice.
            if let Some(handle) = self.handles.remove(&key) {
                return Poll::Ready(Some(handle.join()));
            }
        }
        Poll::Ready(None)
    }

    pub(crate) fn next_by(&mut self, deadline: Deadline) -> Option<Result<T, JoinError>> {
        if !deadline.is_never() {
            return block_on(deadline, |context| self.poll_next(context))?;
        }
        loop {
            let patience = Deadline::after(self.help());
            if let Some(next) = block_on(patience, |context| self.poll_next(context)) {
                return next;
            }
        }
    }

    /// As in `Handle::join`, a worker runs a task rather than wait for it. Returns how long this
    /// thread may sleep before it tries again.
    fn help(&mut self) -> Duration {
        if !lock(&self.inbox).ended.is_empty() {
            return Duration::ZERO;
        }
        let mut patience = None;
        for (&key, handle) in self.handles.range(self.first_to_help..) {
            match handle.help() {
                Help::Ran => return Duration::ZERO,
                Help::Later(delay) => patience = Some(delay.min(patience.unwrap_or(delay))),
                Help::NotNeeded if patience.is_none() => self.first_to_help = key + 1,
                Help::NotNeeded => {}
            }
        }
        patience.unwrap_or(Duration::MAX)
    }
}

impl<T> Default for Completions<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Iterator for Completions<T> {
    type Item = Result<T, JoinError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_by(Deadline::NEVER)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl<T> Extend<Handle<T>> for Completions<T> {
    fn extend<I: IntoIterator<Item = Handle<T>>>(&mut self, handles: I) {
        handles.into_iter().for_each(|handle| self.push(handle));
    }
}

impl<T> FromIterator<Handle<T>> for Completions<T> {
    fn from_iter<I: IntoIterator<Item = Handle<T>>>(handles: I) -> Self {
        let mut completions = Self::new();
        completions.extend(handles);
        completions
    }
}

impl<T> fmt::Debug for Completions<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Completions")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
