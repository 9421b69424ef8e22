//! A closure that can sit in a deque, without an allocation of its own.

use super::parcel::Parcel;
use std::mem::MaybeUninit;

type Storage = [usize; 7];

/// A type-erased `FnOnce() + Send`. Every job that is made gets run, so it has no destructor.
pub(crate) struct Job {
    call: unsafe fn(*mut Storage),
    closure: MaybeUninit<Storage>,
}

impl Job {
    #[inline]
    pub(crate) fn new(work: impl FnOnce() + Send + 'static) -> Job {
        // SAFETY: it borrows nothing.
        unsafe { Job::borrowing(work) }
    }

    /// # Safety
    /// The job must finish running before anything that `work` borrows goes away.
    #[inline]
    pub(crate) unsafe fn borrowing<F: FnOnce() + Send>(work: F) -> Job {
        if const { fits::<F>() } {
            Job::store(work)
        } else {
            let parcel = Parcel::new(work);
            Job::store(move || parcel.open()())
        }
    }

    #[inline]
    fn store<F: FnOnce()>(work: F) -> Job {
        unsafe fn call<F: FnOnce()>(closure: *mut Storage) {
            // SAFETY: `store` wrote an `F` here, and `run` consumes the job.
            let work = unsafe { closure.cast::<F>().read() };
            work();
        }
        assert!(fits::<F>());
        let mut closure = MaybeUninit::<Storage>::uninit();
        // SAFETY: size and alignment were just checked.
        unsafe { closure.as_mut_ptr().cast::<F>().write(work) };
        Job {
            call: call::<F>,
            closure,
        }
    }

    #[inline]
    pub(crate) fn run(mut self) {
        // SAFETY: `call` was made for this closure.
        unsafe { (self.call)(self.closure.as_mut_ptr()) }
    }
}

const fn fits<F>() -> bool {
    size_of::<F>() <= size_of::<Storage>() && align_of::<F>() <= align_of::<Storage>()
}
