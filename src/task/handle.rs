//! The submitter's side of a task.

use super::cell::Joinable;
use super::wait::{Deadline, block_on};
use super::{DiscardReason, Help, Identity, JoinError, Owner, TaskRef};
use crate::sync::Backoff;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

/// The result of a submitted task. Join it, or `.await` it on any runtime.
///
/// Every handle settles: with the task's value, or with a [`JoinError`] that says why there is
/// none. Dropping the handle lets the task run on, unless you ask for
/// [`cancel_on_drop`](Self::cancel_on_drop). Polling never runs the task.
///
/// ```
/// # use tine::executor::ThreadPoolExecutor;
/// async fn length(pool: &ThreadPoolExecutor, text: String) -> usize {
///     pool.submit(move || text.len()).unwrap().await.unwrap()
/// }
/// # let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
/// let pool = ThreadPoolExecutor::single();
/// assert_eq!(runtime.block_on(length(&pool, "tine".into())), 4);
/// ```
pub struct Handle<T> {
    cell: Arc<dyn Joinable<T>>,
    owner: Weak<dyn Owner>,
    taken: bool,
    cancel_on_drop: bool,
}

impl<T> Handle<T> {
    pub(super) fn new(cell: Arc<dyn Joinable<T>>, owner: Weak<dyn Owner>) -> Self {
        Handle {
            cell,
            owner,
            taken: false,
            cancel_on_drop: false,
        }
    }

    /// Blocks until the task has ended.
    ///
    /// If the task is still queued and this thread is a worker of the same pool, this thread runs
    /// it. So a task can wait for its subtasks in a pool with no thread to spare.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// assert_eq!(pool.submit(|| 2 + 2)?.join()?, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn join(mut self) -> Result<T, JoinError> {
        self.wait(Deadline::NEVER);
        self.take()
    }

    /// Blocks until the task has ended, or gives the handle back after `timeout`.
    ///
    /// It never runs the task, which could take longer. [`Duration::MAX`] makes it a plain
    /// [`join`](Self::join).
    ///
    /// ```
    /// # use std::{sync::mpsc, time::Duration};
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let (sender, receiver) = mpsc::channel();
    /// let task = pool.submit(move || receiver.recv())?;
    /// let task = task.join_timeout(Duration::from_millis(1)).unwrap_err();
    /// sender.send("late")?;
    /// assert_eq!(task.join()?, Ok("late"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn join_timeout(self, timeout: Duration) -> Result<Result<T, JoinError>, Self> {
        self.join_by(Deadline::after(timeout))
    }

    pub(crate) fn join_by(mut self, deadline: Deadline) -> Result<Result<T, JoinError>, Self> {
        self.wait(deadline);
        if self.is_finished() {
            Ok(self.take())
        } else {
            Err(self)
        }
    }

    /// Whether [`join`](Self::join) would return at once.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let task = pool.submit(|| ())?;
    /// drop(pool);
    /// assert!(task.is_finished());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_finished(&self) -> bool {
        self.cell.state().is_published()
    }

    /// The task's number and name, if an executor gave out this handle.
    ///
    /// ```
    /// let task = tine::executor::ThreadPoolExecutor::single().named("probe").submit(|| ())?;
    /// assert_eq!(task.identity().unwrap().to_string(), "#1 probe");
    /// assert_eq!(tine::submit(|| ()).identity(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn identity(&self) -> Option<&Identity> {
        self.cell.identity().get()
    }

    /// Cancels the task. Returns false if it had already ended or been cancelled.
    ///
    /// A queued task is dropped here and now, and frees its slot. A running one is told through its
    /// [`CancelToken`](super::CancelToken), and the handle settles when it returns. Either way the
    /// result is [`JoinError::Cancelled`], unless the task panics.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let timers = tine::executor::ScheduledExecutor::new(1)?;
    /// let reminder = timers.schedule(Duration::from_secs(3600), || "wake up")?;
    /// assert!(reminder.cancel());
    /// assert!(reminder.join().unwrap_err().is_cancelled());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cancel(&self) -> bool {
        if !self.cell.state().cancel() {
            return false;
        }
        if let Some(task) = self.unclaimed() {
            if let Some(owner) = self.owner.upgrade() {
                owner.withdraw(&task);
            }
            if let Some(claimed) = task.claim() {
                claimed.discard(DiscardReason::Cancelled);
            }
        }
        true
    }

    /// Makes dropping the handle cancel the task, as dropping a future does.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let timers = tine::executor::ScheduledExecutor::new(1)?;
    /// let watchdog = timers.schedule(Duration::from_secs(3600), || ())?.cancel_on_drop();
    /// drop(watchdog);
    /// assert_eq!(timers.stats().cancelled, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use = "dropping the handle cancels the task"]
    pub fn cancel_on_drop(mut self) -> Self {
        self.cancel_on_drop = true;
        self
    }

    fn unclaimed(&self) -> Option<TaskRef> {
        (!self.cell.state().is_claimed()).then(|| TaskRef(self.cell.clone()))
    }

    /// Runs the task here if that is this thread's job.
    pub(super) fn help(&self) -> Help {
        let ask = |task| Some(self.owner.upgrade()?.help(&task));
        self.unclaimed().and_then(ask).unwrap_or(Help::NotNeeded)
    }

    fn wait(&self, deadline: Deadline) {
        while !self.is_finished() {
            if !deadline.is_never() {
                return self.watch(deadline);
            }
            match self.help() {
                Help::Ran => {}
                Help::Later(delay) => self.watch(Deadline::after(delay)),
                Help::NotNeeded => self.watch(deadline),
            }
        }
    }

    fn watch(&self, deadline: Deadline) {
        let mut spin = Backoff::default();
        while !self.is_finished() && !deadline.has_passed() {
            if !spin.pause() {
                block_on(deadline, |context| self.poll_finished(context));
            }
        }
    }

    pub(super) fn poll_finished(&self, context: &mut Context<'_>) -> Poll<()> {
        if !self.is_finished() {
            self.cell.replace_waker(Some(context.waker().clone()));
            if !self.cell.state().await_result() {
                return Poll::Pending;
            }
        }
        Poll::Ready(())
    }

    fn take(&mut self) -> Result<T, JoinError> {
        self.taken = true;
        let result = self.cell.detach();
        result.expect("this handle has already given its result")
    }
}

impl<T> Future for Handle<T> {
    type Output = Result<T, JoinError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.poll_finished(context).map(|()| self.take())
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        if !self.taken {
            if self.cancel_on_drop {
                self.cancel();
            }
            self.cell.detach();
        }
    }
}

// A panic cannot leave a task half changed: its parts move in and out whole.
impl<T> UnwindSafe for Handle<T> {}
impl<T> RefUnwindSafe for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
