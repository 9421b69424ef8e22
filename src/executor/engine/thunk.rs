//! A `Box<dyn FnOnce() + Send>` that does not allocate for small closures.
//!
//! Memory that one thread allocates and another frees would be most of a short task's cost.

use std::mem::{ManuallyDrop, MaybeUninit};

type Storage = MaybeUninit<[usize; 3]>;

pub(in crate::executor) struct Thunk {
    /// Holds a `Send + 'static` closure, of the type that `consume` was made for.
    storage: Storage,
    consume: unsafe fn(*const Storage, Action),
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
        let mut storage = Storage::uninit();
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
        // SAFETY: `new` stored the closure, and `ManuallyDrop` rules out a second use.
        unsafe { (this.consume)(&this.storage, Action::Call) }
    }
}

impl Drop for Thunk {
    fn drop(&mut self) {
        // SAFETY: `new` stored the closure, and `call` has not run, or there would be no drop.
        unsafe { (self.consume)(&self.storage, Action::Drop) }
    }
}

/// # Safety
///
/// `storage` holds an `F`, which nothing uses afterwards.
unsafe fn consume<F: FnOnce()>(storage: *const Storage, action: Action) {
    // SAFETY: the caller's promise.
    let closure = unsafe { storage.cast::<F>().read() };
    match action {
        Action::Call => closure(),
        Action::Drop => drop(closure),
    }
}
