//! Telling an executor's tasks apart.

use std::fmt;
use std::sync::Arc;

/// An executor task's number, and its name if the submitter gave one. It prints as `#7` or `#7 name`.
///
/// A task and the hooks get it from [`current`](Self::current), a rejection handler and the caller of
/// `shutdown_now` from the task that they are handed, and the submitter from its handle.
///
/// ```
/// # use tine::{executor::ThreadPoolExecutor, task::Identity};
/// let (log, lines) = std::sync::mpsc::channel();
/// let before = move || log.send(format!("starting {}", Identity::current().unwrap())).unwrap();
/// let pool = ThreadPoolExecutor::builder().before_task(before).build()?;
/// pool.named("backup").execute(|| ())?;
/// assert_eq!(lines.recv()?, "starting #1 backup");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    number: u64,
    name: Option<Arc<str>>,
}

impl Identity {
    #[inline]
    pub(crate) fn new(number: u64, name: Option<Arc<str>>) -> Self {
        Identity { number, name }
    }

    /// Its place among the tasks that its executor has accepted, from 1. A periodic task keeps its
    /// number from run to run.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// pool.execute(|| ())?;
    /// assert_eq!(pool.submit(|| ())?.identity().unwrap().number(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The name that it was submitted under.
    ///
    /// ```
    /// let pool = tine::executor::ThreadPoolExecutor::single();
    /// let task = pool.named("resize").submit(|| ())?;
    /// assert_eq!(task.identity().unwrap().name(), Some("resize"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.pad(&format!("#{} {name}", self.number)),
            None => f.pad(&format!("#{}", self.number)),
        }
    }
}
