//! The ways in which a task can end.

use crate::unwind::Payload;
use std::any::Any;
use std::sync::{Mutex, PoisonError};
use std::{error, fmt};

/// Why a [`Handle`](super::Handle) has no value.
#[derive(Debug)]
#[non_exhaustive]
pub enum JoinError {
    /// The task panicked.
    Panicked(Panic),
    /// The task was cancelled, before it ran or while it did.
    Cancelled,
    /// The task was dropped without being run.
    Discarded(DiscardReason),
}

impl JoinError {
    #[cold]
    pub(super) fn from_payload(payload: Payload) -> Self {
        JoinError::Panicked(Panic(Box::new(Caught {
            message: message_of(&payload).to_owned(),
            payload: Mutex::new(payload),
        })))
    }

    /// Whether the task panicked.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let task = pool.submit(|| panic!("no input")).unwrap();
    /// assert!(task.join().unwrap_err().is_panic());
    /// ```
    pub fn is_panic(&self) -> bool {
        matches!(self, JoinError::Panicked(_))
    }

    /// Whether the task was cancelled.
    ///
    /// ```
    /// assert!(tine::task::JoinError::Cancelled.is_cancelled());
    /// ```
    pub fn is_cancelled(&self) -> bool {
        matches!(self, JoinError::Cancelled)
    }

    /// Whether the task was discarded.
    ///
    /// ```
    /// # use tine::task::{DiscardReason, JoinError};
    /// assert!(JoinError::Discarded(DiscardReason::Saturated).is_discarded());
    /// ```
    pub fn is_discarded(&self) -> bool {
        matches!(self, JoinError::Discarded(_))
    }
}

impl fmt::Display for JoinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            JoinError::Panicked(panic) => write!(f, "the task panicked: {}", panic.message()),
            JoinError::Cancelled => Cancelled.fmt(f),
            JoinError::Discarded(reason) => write!(f, "the task was discarded: {reason}"),
        }
    }
}

impl error::Error for JoinError {}

/// The error of [`CancelToken::check`](super::CancelToken::check).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the task was cancelled")
    }
}

impl error::Error for Cancelled {}

/// A panic that was caught in a task.
pub struct Panic(Box<Caught>);

struct Caught {
    message: String,
    /// Never locked: the mutex only makes the error `Sync`.
    payload: Mutex<Payload>,
}

impl Panic {
    /// The text given to `panic!`, or a note that the payload is not text.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::JoinError};
    /// let task = ThreadPoolExecutor::single().submit(|| panic!("no input")).unwrap();
    /// let Err(JoinError::Panicked(panic)) = task.join() else { unreachable!() };
    /// assert_eq!(panic.message(), "no input");
    /// ```
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The payload, for [`std::panic::resume_unwind`] or a downcast.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::JoinError};
    /// let task = ThreadPoolExecutor::single().submit(|| std::panic::panic_any(7)).unwrap();
    /// let Err(JoinError::Panicked(panic)) = task.join() else { unreachable!() };
    /// assert_eq!(panic.into_payload().downcast_ref(), Some(&7));
    /// ```
    pub fn into_payload(self) -> Box<dyn Any + Send> {
        let payload = self.0.payload.into_inner();
        payload.unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Panic").field(&self.message()).finish()
    }
}

pub(crate) fn message_of(payload: &Payload) -> &str {
    let literal = payload.downcast_ref::<&str>().copied();
    let formatted = || payload.downcast_ref::<String>().map(String::as_str);
    literal.or_else(formatted).unwrap_or("(not text)")
}

/// Why a task was dropped without being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiscardReason {
    /// There was no room when it arrived.
    Saturated,
    /// It was the oldest in a full queue, and a newer task took its place.
    Displaced,
    /// It was handed back, and then dropped.
    Abandoned,
    /// It was cancelled while it waited. Its handle gives [`JoinError::Cancelled`].
    Cancelled,
}

impl fmt::Display for DiscardReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            DiscardReason::Saturated => "there was no room for it",
            DiscardReason::Displaced => "a newer task took its place in a full queue",
            DiscardReason::Abandoned => "it was handed back and then dropped",
            DiscardReason::Cancelled => "it was cancelled while it waited",
        })
    }
}

/// How a run ended, as a hook sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// The task returned.
    Completed,
    /// The task panicked with this message.
    Panicked(&'a str),
    /// The task was cancelled after a thread had taken it.
    Cancelled,
}

impl<'a> Outcome<'a> {
    pub(super) fn of<T>(result: &'a Result<T, JoinError>) -> Self {
        match result {
            Ok(_) => Outcome::Completed,
            Err(JoinError::Panicked(panic)) => Outcome::Panicked(panic.message()),
            Err(_) => Outcome::Cancelled,
        }
    }
}
