//! What lets shared and mutable slices be cut by the same code.

use std::ops::Deref;

/// A slice reference of either kind.
pub(super) trait View: Deref<Target = [Self::Element]> + Send + Sized {
    type Element;

    fn cut(self, position: usize) -> (Self, Self);
}

impl<T: Sync> View for &[T] {
    type Element = T;

    #[inline]
    fn cut(self, position: usize) -> (Self, Self) {
        self.split_at(position)
    }
}

impl<T: Send> View for &mut [T] {
    type Element = T;

    #[inline]
    fn cut(self, position: usize) -> (Self, Self) {
        self.split_at_mut(position)
    }
}
