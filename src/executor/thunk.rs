//! A `Box<dyn FnOnce() + Send>` that does not allocate for small closures.
//!
//! Memory that one thread allocates and another frees would be most of a short task's cost.

use std::mem::{ManuallyDrop, MaybeUninit};

type Word = MaybeUninit<usize>;
type Storage = [Word; 3];

pub(in crate::executor) struct Thunk {
    /// Holds a `Send + 'static` closure, of the type that `consume` was made for.
    storage: Storage,
    /// Takes the words one by one, so that they travel in registers.
    consume: unsafe fn(Word, Word, Word, Action),
}

enum Action {
    Call,
    Drop,
}

impl Thunk {
    /// Whether an `F` is stored in place. A `Box<F>` always is.
    pub(super) const fn fits<F>() -> bool {
        size_of::<F>() <= size_of::<Storage>() && align_of::<F>() <= align_of::<Storage>()
    }

    #[inline]
    pub(super) fn new<F: FnOnce() + Send + 'static>(closure: F) -> Self {
        assert!(Self::fits::<F>());
        let mut storage: Storage = [Word::uninit(); 3];
        // SAFETY: the storage is large enough and aligned for an `F`, as just checked.
        unsafe { storage.as_mut_ptr().cast::<F>().write(closure) };
        Thunk {
            storage,
            consume: consume::<F>,
        }
    }

    #[inline]
    pub(super) fn call(self) {
        let this = ManuallyDrop::new(self);
        let [a, b, c] = this.storage;
        // SAFETY: `new` stored the closure, and `ManuallyDrop` rules out a second use.
        unsafe { (this.consume)(a, b, c, Action::Call) }
    }
}

impl Drop for Thunk {
    #[inline]
    fn drop(&mut self) {
        let [a, b, c] = self.storage;
        // SAFETY: `new` stored the closure, and `call` has not run, or there would be no drop.
        unsafe { (self.consume)(a, b, c, Action::Drop) }
    }
}

/// # Safety
///
/// The words are a `Storage` that holds an `F`, which nothing uses afterwards.
unsafe fn consume<F: FnOnce()>(a: Word, b: Word, c: Word, action: Action) {
    let storage: Storage = [a, b, c];
    // SAFETY: the caller's promise.
    let closure = unsafe { storage.as_ptr().cast::<F>().read() };
    match action {
        Action::Call => closure(),
        Action::Drop => drop(closure),
    }
}
