//! A `Box<dyn FnOnce() + Send>` that keeps a small closure in place.
//!
//! Memory that one thread allocates and another frees would be most of a short task's cost.

use std::mem::{ManuallyDrop, MaybeUninit};

type Word = MaybeUninit<usize>;

pub(crate) struct Thunk<const WORDS: usize> {
    /// Holds a `Send` closure, of the type that `consume` was made for.
    storage: [Word; WORDS],
    consume: unsafe fn(*const Word, Action),
}

enum Action {
    Call,
    Drop,
}

impl<const WORDS: usize> Thunk<WORDS> {
    /// Whether an `F` can be stored. A `Box<F>` always can.
    pub(crate) const fn fits<F>() -> bool {
        size_of::<F>() <= size_of::<[Word; WORDS]>() && align_of::<F>() <= align_of::<Word>()
    }

    #[inline]
    pub(crate) fn new(closure: impl FnOnce() + Send + 'static) -> Self {
        // SAFETY: it borrows nothing.
        unsafe { Thunk::borrowing(closure) }
    }

    /// # Safety
    /// The thunk is called or dropped before anything that `closure` borrows goes away.
    #[inline]
    pub(crate) unsafe fn borrowing<F: FnOnce() + Send>(closure: F) -> Self {
        assert!(Self::fits::<F>());
        let mut storage = [Word::uninit(); WORDS];
        // SAFETY: the storage is large enough and aligned for an `F`, as just checked.
        unsafe { storage.as_mut_ptr().cast::<F>().write(closure) };
        Thunk {
            storage,
            consume: consume::<F>,
        }
    }

    #[inline]
    pub(crate) fn call(self) {
        let this = ManuallyDrop::new(self);
        // SAFETY: `borrowing` stored the closure, and `ManuallyDrop` rules out a second use.
        unsafe { (this.consume)(this.storage.as_ptr(), Action::Call) }
    }
}

impl<const WORDS: usize> Drop for Thunk<WORDS> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `borrowing` stored the closure, and `call` has not run, or there would be no drop.
        unsafe { (self.consume)(self.storage.as_ptr(), Action::Drop) }
    }
}

/// # Safety
/// `storage` holds an `F`, which nothing uses afterwards.
unsafe fn consume<F: FnOnce()>(storage: *const Word, action: Action) {
    // SAFETY: the caller's promise.
    let closure = unsafe { storage.cast::<F>().read() };
    match action {
        Action::Call => closure(),
        Action::Drop => drop(closure),
    }
}
