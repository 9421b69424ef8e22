//! Moving many items at once, on several threads. Nothing here depends on a comparator.

use super::fork::{Divided, for_ranges};
use std::mem::{self, MaybeUninit};
use std::ptr;
use std::slice;

/// Moving this many bytes takes a few microseconds.
const BLOCK_BYTES: usize = 128 << 10;

type Byte = MaybeUninit<u8>;

/// Copies the bits of `from` over `to`, which is as long.
#[inline]
pub(super) fn copy<T: Send>(from: &[MaybeUninit<T>], to: &mut [MaybeUninit<T>]) {
    assert!(from.len() == to.len());
    // SAFETY: the slices are disjoint, and any bits make a valid `MaybeUninit`.
    unsafe {
        copy_bytes(
            from.as_ptr().cast(),
            to.as_mut_ptr().cast(),
            size_of_val(to),
        )
    }
}

/// # Safety
/// As for [`ptr::copy_nonoverlapping`].
unsafe fn copy_bytes(from: *const Byte, to: *mut Byte, len: usize) {
    let (from, to) = (Divided::new(from.cast_mut()), Divided::new(to));
    // SAFETY: the blocks are disjoint parts of what the caller vouches for.
    for_ranges(0..len, BLOCK_BYTES, &|block| unsafe {
        ptr::copy_nonoverlapping(from.at(block.start), to.at(block.start), block.len());
    });
}

/// Exchanges the items of two equally long slices.
#[inline]
pub(super) fn swap<T: Send>(a: &mut [T], b: &mut [T]) {
    assert!(a.len() == b.len());
    // SAFETY: the slices are disjoint, and whole items trade places.
    unsafe { swap_bytes(a.as_mut_ptr().cast(), b.as_mut_ptr().cast(), size_of_val(a)) }
}

/// # Safety
/// As for [`ptr::swap_nonoverlapping`].
unsafe fn swap_bytes(a: *mut Byte, b: *mut Byte, len: usize) {
    let (a, b) = (Divided::new(a), Divided::new(b));
    // SAFETY: the blocks are disjoint parts of what the caller vouches for.
    for_ranges(0..len, BLOCK_BYTES, &|block| unsafe {
        ptr::swap_nonoverlapping(a.at(block.start), b.at(block.start), block.len());
    });
}

#[inline(never)]
pub(super) fn reverse<T: Send>(v: &mut [T]) {
    let (len, items) = (v.len(), Divided::new(v.as_mut_ptr()));
    let longest = BLOCK_BYTES.div_ceil(size_of::<T>().max(1));
    for_ranges(0..len / 2, longest, &|block| {
        // SAFETY: each block of the front half, and its mirror image, go to one thread.
        let [front, back] = [block.start, len - block.end]
            .map(|start| unsafe { slice::from_raw_parts_mut(items.at(start), block.len()) });
        swap_mirrored(front, back);
    });
}

fn swap_mirrored<T>(front: &mut [T], back: &mut [T]) {
    for (a, b) in front.iter_mut().zip(back.iter_mut().rev()) {
        mem::swap(a, b);
    }
}
