//! Leaving a sequence as it was when extending it panics.

use std::collections::VecDeque;
use std::mem;

/// A collection that grows at its end.
pub(crate) trait Truncate {
    fn len(&self) -> usize;
    fn truncate(&mut self, len: usize);
}

macro_rules! truncate {
    ($($name:ident)*) => {$(
        impl<T> Truncate for $name<T> {
            #[inline]
            fn len(&self) -> usize {
                $name::len(self)
            }

            fn truncate(&mut self, len: usize) {
                $name::truncate(self, len);
            }
        }
    )*};
}

truncate!(Vec VecDeque);

/// A sequence, and the length that it goes back to.
struct Undo<'a, C: Truncate>(&'a mut C, usize);

impl<C: Truncate> Drop for Undo<'_, C> {
    fn drop(&mut self) {
        self.0.truncate(self.1);
    }
}

/// Runs `extend`. If that panics, the items that it has added are dropped.
#[inline]
pub(crate) fn all_or_none<C: Truncate>(target: &mut C, extend: impl FnOnce(&mut C)) {
    let len = target.len();
    let undo = Undo(target, len);
    extend(undo.0);
    mem::forget(undo);
}
