//! Which task this thread is running.

use super::{StopFlag, TaskRef};
use std::cell::Cell;
use std::ptr;

/// Borrowed, so that a task which never asks for its token touches no reference count.
pub(super) struct Running<'a> {
    pub(super) task: Option<&'a TaskRef>,
    pub(super) stop: Option<&'a StopFlag>,
}

crate::sync::per_thread! {
    static RUNNING: Cell<*const ()> = Cell::new(ptr::null());
}

/// Makes `running` current for the length of `work`.
#[inline]
pub(super) fn enter<R>(running: &Running<'_>, work: impl FnOnce() -> R) -> R {
    struct Restore(*const ());

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            RUNNING.with(|current| current.set(self.0));
        }
    }

    let _restore = Restore(RUNNING.with(|current| current.replace(ptr::from_ref(running).cast())));
    work()
}

pub(super) fn with<R>(read: impl FnOnce(Option<&Running<'_>>) -> R) -> R {
    let running = RUNNING.with(Cell::get).cast::<Running<'_>>();
    // SAFETY: the pointer is null, or was set by a call of `enter` lower on this thread's stack,
    // which borrows the `Running` until it restores the pointer. `read` cannot keep the reference.
    read(unsafe { running.as_ref() })
}
