//! Which task this thread is working for.

use super::{Identity, StopFlag, TaskRef};
use crate::sync::Context;

/// Borrowed, so that a task which never asks for its token touches no reference count.
pub(super) struct Running<'a> {
    pub(super) task: Option<&'a TaskRef>,
    pub(super) stop: Option<&'a StopFlag>,
    pub(super) identity: Option<&'a Identity>,
}

/// Makes `running` current for the length of `work`, also in the parallel work that it waits for.
#[inline]
pub(super) fn enter<R>(running: &Running<'_>, work: impl FnOnce() -> R) -> R {
    // SAFETY: it is borrowed for the call.
    unsafe { Context::of(running).enter(work) }
}

pub(super) fn with<R>(read: impl FnOnce(Option<&Running<'_>>) -> R) -> R {
    let running = Context::current().as_ptr().cast::<Running<'_>>();
    // SAFETY: the contract of `Context::enter`, whose call is lower on this thread's stack. `read`
    // cannot keep the reference.
    read(unsafe { running.as_ref() })
}

impl Identity {
    /// The identity of the executor task that this thread is working for, also in the loops, joins
    /// and scopes that the task waits for. In a hook, that of the task which the hook is about.
    ///
    /// ```
    /// # use tine::{executor::ThreadPoolExecutor, task::Identity};
    /// assert_eq!(Identity::current(), None);
    /// let task = ThreadPoolExecutor::single().submit(Identity::current)?;
    /// assert_eq!(task.join()?.unwrap().to_string(), "#1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn current() -> Option<Identity> {
        with(|running| running?.identity.cloned())
    }

    /// Makes this current for the length of `hook`, and leaves the thread's token as it is.
    pub(crate) fn enter<R>(&self, hook: impl FnOnce() -> R) -> R {
        with(|outer| {
            let running = Running {
                task: outer.and_then(|outer| outer.task),
                stop: outer.and_then(|outer| outer.stop),
                identity: Some(self),
            };
            enter(&running, hook)
        })
    }
}
