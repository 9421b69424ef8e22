//! A closure that can sit in a deque, without an allocation of its own.

use super::parcel::Parcel;
use crate::sync::trace::traced;
use std::mem::ManuallyDrop;

/// With its function, a cache line.
type Thunk = crate::sync::Thunk<7>;

/// A type-erased `FnOnce() + Send`. Every job that is made gets run, so it has no destructor.
pub(crate) struct Job(ManuallyDrop<Thunk>);

impl Job {
    #[inline]
    pub(crate) fn new(work: impl FnOnce() + Send + 'static) -> Job {
        // SAFETY: it borrows nothing.
        unsafe { Job::borrowing(work) }
    }

    /// # Safety
    /// The job must finish running before anything that `work` borrows goes away.
    #[inline]
    pub(crate) unsafe fn borrowing(work: impl FnOnce() + Send) -> Job {
        // SAFETY: the caller's promise.
        unsafe { Job::erase(traced(work)) }
    }

    /// # Safety
    /// As for `borrowing`.
    #[inline]
    unsafe fn erase<F: FnOnce() + Send>(work: F) -> Job {
        // SAFETY: the caller's promise.
        Job(ManuallyDrop::new(unsafe {
            if const { Thunk::fits::<F>() } {
                Thunk::borrowing(work)
            } else {
                let parcel = Parcel::new(work);
                Thunk::borrowing(move || parcel.open()())
            }
        }))
    }

    #[inline]
    pub(crate) fn run(self) {
        ManuallyDrop::into_inner(self.0).call();
    }
}
