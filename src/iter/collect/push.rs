//! Pushing onto a vector that can stay in registers.
//!
//! `Vec::push` lends the vector to the function that grows it, which pins it in memory. A folder may
//! be moved for every item, and then that costs several times as much as the push.

use std::mem::{self, MaybeUninit};

#[inline]
pub(super) fn reserve<T>(vector: &mut Vec<T>, more: usize) {
    if vector.capacity() - vector.len() < more {
        *vector = grown(mem::take(vector), more);
    }
}

/// Glibc may serve a block up to this size from another thread's arena, and `realloc` keeps it there.
/// Two buffers that grow in one arena leapfrog, and their pages are given back and faulted in each time.
const CACHED_BYTES: usize = 1024;

#[cold]
#[inline(never)]
fn grown<T>(mut vector: Vec<T>, more: usize) -> Vec<T> {
    let capacity = vector.len().saturating_add(more).max(2 * vector.capacity());
    if (vector.capacity()..capacity).contains(&(CACHED_BYTES / size_of::<T>().max(1))) {
        let mut moved = Vec::with_capacity(capacity);
        moved.append(&mut vector);
        vector = moved;
    }
    vector.reserve(more);
    vector
}

/// Pushes the item if there is one. For a small one it takes no branch, which a filter would mispredict.
#[inline]
pub(super) fn push_some<T>(vector: &mut Vec<T>, item: Option<T>) {
    let len = vector.len();
    if const { size_of::<T>() > 16 || mem::needs_drop::<T>() } || len == vector.capacity() {
        if let Some(item) = item {
            push(vector, item);
        }
        return;
    }
    let count = usize::from(item.is_some());
    let item = item.map_or(MaybeUninit::uninit(), MaybeUninit::new);
    // SAFETY: there is room for it.
    unsafe {
        vector
            .as_mut_ptr()
            .add(len)
            .cast::<MaybeUninit<T>>()
            .write(item)
    };
    // SAFETY: it counts only if it was there.
    unsafe { vector.set_len(len + count) };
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
