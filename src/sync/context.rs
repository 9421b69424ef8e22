//! What work inherits from the code that waits for it, whichever thread it runs on.

use std::cell::Cell;
use std::ptr;

super::per_thread! {
    static CURRENT: Cell<Context> = Cell::new(Context::NONE);
}

/// Points to the task that the work is part of. Only `task` knows the type, which is `Sync`.
#[derive(Clone, Copy)]
pub(crate) struct Context(*const ());

// SAFETY: it stands for a shared reference to something `Sync`.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

impl Context {
    pub(crate) const NONE: Context = Context(ptr::null());

    pub(crate) fn of(task: &impl Sync) -> Context {
        Context(ptr::from_ref(task).cast())
    }

    #[inline]
    pub(crate) fn current() -> Context {
        CURRENT.with(Cell::get)
    }

    pub(crate) fn as_ptr(self) -> *const () {
        self.0
    }

    /// Makes this the thread's context for the length of `work`.
    ///
    /// # Safety
    /// It is `NONE`, or points to a running task's record, which outlives the call.
    #[inline]
    pub(crate) unsafe fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        struct Restore(Context);

        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                CURRENT.with(|current| current.set(self.0));
            }
        }

        let _restore = Restore(CURRENT.with(|current| current.replace(self)));
        work()
    }
}
