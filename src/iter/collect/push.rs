//! Pushing onto a vector that can stay in registers.
//!
//! `Vec::push` lends the vector to the function that grows it, which pins it in memory. A folder may
//! be moved for every item, and then that costs several times as much as the push.

use std::mem;

#[inline]
pub(super) fn reserve<T>(vector: &mut Vec<T>, more: usize) {
    if vector.capacity() - vector.len() < more {
        *vector = grown(mem::take(vector), more);
    }
}

#[cold]
#[inline(never)]
fn grown<T>(mut vector: Vec<T>, more: usize) -> Vec<T> {
    vector.reserve(more);
    vector
}

#[inline]
pub(super) fn push<T>(vector: &mut Vec<T>, item: T) {
    reserve(vector, 1);
    let len = vector.len();
    // SAFETY: there is room for it.
    unsafe { vector.as_mut_ptr().wrapping_add(len).write(item) };
    // SAFETY: it was just written.
    unsafe { vector.set_len(len + 1) };
}

#[inline]
pub(super) fn push_bytes(vector: &mut Vec<u8>, bytes: &[u8]) {
    reserve(vector, bytes.len());
    let len = vector.len();
    let end = vector.as_mut_ptr().wrapping_add(len);
    // SAFETY: there is room for them, and they are not in a vector that we borrow exclusively.
    unsafe { end.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    // SAFETY: they were just written.
    unsafe { vector.set_len(len + bytes.len()) };
}
