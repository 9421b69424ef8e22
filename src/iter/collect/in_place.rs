//! Collecting a known number of items straight into a vector's spare capacity.
//!
//! Nothing here trusts a producer's length or a driver's cuts. Each part writes only to its own
//! slots and owns what it wrote, and the vector takes the items only if one part has them all.

use crate::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use std::marker::PhantomData;
use std::mem::{self, MaybeUninit};
use std::{iter, ptr, slice};

/// Appends the `len` items that `drive` writes.
///
/// # Panics
/// If it writes another number. The vector is then as it was.
#[inline]
pub(crate) fn append_in_place<T: Send>(
    target: &mut Vec<T>,
    len: usize,
    drive: impl for<'a> FnOnce(Slots<'a, T>) -> Written<'a, T>,
) {
    target.reserve(len);
    let start = target.spare_capacity_mut().as_mut_ptr().cast::<T>();
    let written = drive(Slots {
        start,
        len,
        _vector: PhantomData,
    });
    if written.len != len || written.slots.start != start {
        miscounted(len, written.len);
    }
    mem::forget(written);
    // SAFETY: the `len` slots after the old end are written, and their owner was just forgotten.
    unsafe { target.set_len(target.len() + len) };
}

#[cold]
fn miscounted(promised: usize, given: usize) -> ! {
    panic!("a parallel iterator promised {promised} items, but gave {given} in a row")
}

/// The sole right to write `len` uninitialised slots.
pub(crate) struct Slots<'a, T> {
    start: *mut T,
    len: usize,
    /// Invariant, so parts of different calls cannot be mixed.
    _vector: PhantomData<&'a mut &'a mut [T]>,
}

// SAFETY: it stands for a `&mut [MaybeUninit<T>]`. A real one could not grow into its neighbour.
unsafe impl<T: Send> Send for Slots<'_, T> {}

impl<T> Slots<'_, T> {
    /// Gives up the first `count` slots.
    #[inline]
    fn take_front(&mut self, count: usize) -> Self {
        assert!(
            count <= self.len,
            "a parallel iterator was cut past its end"
        );
        let front = Slots {
            len: count,
            ..*self
        };
        self.start = self.start.wrapping_add(count);
        self.len -= count;
        front
    }

    #[inline]
    fn end(&self) -> *mut T {
        self.start.wrapping_add(self.len)
    }
}

/// Slots of which the first `len` hold items, which it owns.
pub(crate) struct Written<'a, T> {
    slots: Slots<'a, T>,
    len: usize,
}

impl<T> Drop for Written<'_, T> {
    fn drop(&mut self) {
        // SAFETY: these slots are written, and nobody else owns them.
        unsafe { ptr::slice_from_raw_parts_mut(self.slots.start, self.len).drop_in_place() };
    }
}

pub(crate) struct Adjoin;

impl<'a, T: Send> Consumer<T> for Slots<'a, T> {
    type Folder = Written<'a, T>;
    type Reducer = Adjoin;
    type Result = Written<'a, T>;
    const HANDS_OVER: bool = true;
    const STOPS_EARLY: bool = false;

    #[inline]
    fn split_at(mut self, index: usize) -> (Self, Self, Adjoin) {
        (self.take_front(index), self, Adjoin)
    }

    #[inline]
    fn into_folder(self) -> Written<'a, T> {
        Written {
            slots: self,
            len: 0,
        }
    }

    #[inline]
    fn full(&self) -> bool {
        false
    }

    #[inline]
    fn hand_over(&mut self, len: usize, folder: &mut Written<'a, T>) {
        assert!(
            folder.slots.end() == self.start,
            "only a neighbour can take slots over"
        );
        folder.slots.len += self.take_front(len).len;
    }
}

/// Only so that `drive_unindexed` accepts it, for an iterator whose `opt_len` promises not to use this.
impl<T: Send> UnindexedConsumer<T> for Slots<'_, T> {
    fn split_off_left(&self) -> Self {
        panic!("a parallel iterator whose `opt_len` is `Some` must cut its consumer by `split_at`")
    }

    fn to_reducer(&self) -> Adjoin {
        Adjoin
    }
}

impl<T> Folder<T> for Written<'_, T> {
    type Result = Self;

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter(iter::once(item))
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let (items, room) = (items.into_iter(), self.slots.len - self.len);
        let free = self.slots.start.wrapping_add(self.len);
        // SAFETY: these slots are ours, and unwritten.
        let free = unsafe { slice::from_raw_parts_mut(free.cast::<MaybeUninit<T>>(), room) };
        assert!(
            items.size_hint().0 <= room,
            "a parallel iterator gave more items than it promised"
        );
        // A zip has one exit, so it vectorises where a bounds check would not.
        free.iter_mut().zip(items).for_each(|(slot, item)| {
            slot.write(item);
            self.len += 1;
        });
        self
    }

    #[inline]
    fn complete(self) -> Self {
        self
    }

    #[inline]
    fn full(&self) -> bool {
        false
    }
}

impl<'a, T> Reducer<Written<'a, T>> for Adjoin {
    /// After a gap, the right part is dropped, and the count at the end falls short.
    #[inline]
    fn reduce(self, mut left: Written<'a, T>, mut right: Written<'a, T>) -> Written<'a, T> {
        if left.len == left.slots.len && left.slots.end() == right.slots.start {
            left.slots.len += right.slots.len;
            left.len += mem::take(&mut right.len);
        }
        left
    }
}
