//! Which task this thread is working for.

use super::{StopFlag, TaskRef};
use crate::sync::Context;

/// Borrowed, so that a task which never asks for its token touches no reference count.
pub(super) struct Running<'a> {
    pub(super) task: Option<&'a TaskRef>,
    pub(super) stop: Option<&'a StopFlag>,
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
