//! Working on a collection's allocation as a vector.

use std::mem;

/// Holds a collection's items, and gives back what is left of them when dropped, even in a panic.
pub(super) struct AsVec<'a, T, C: From<Vec<T>>> {
    pub(super) vector: Vec<T>,
    home: &'a mut C,
}

impl<'a, T, C: From<Vec<T>> + Into<Vec<T>> + Default> AsVec<'a, T, C> {
    pub(super) fn new(home: &'a mut C) -> Self {
        let vector = mem::take(home).into();
        AsVec { vector, home }
    }
}

impl<T, C: From<Vec<T>>> Drop for AsVec<'_, T, C> {
    fn drop(&mut self) {
        *self.home = mem::take(&mut self.vector).into();
    }
}
