//! Collecting a known number of items straight into a vector's spare capacity.
//!
//! Nothing here trusts a producer's length or a driver's cuts. Each part writes only to its own
//! slots and owns what it wrote, and the vector takes the items only if one part has them all.

use crate::iter::ParallelIterator;
use crate::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer, cut_without_position};
use crate::platform::HugePages;
use std::marker::PhantomData;
use std::mem::{self, MaybeUninit};
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

/// Writes every slot, or else drops what was written and gives its number.
#[inline]
fn fill<T: Send>(
    slots: &mut [MaybeUninit<T>],
    drive: impl for<'a> FnOnce(Slots<'a, T>) -> Written<'a, T>,
) -> Result<(), usize> {
    let (start, len) = (slots.as_mut_ptr().cast::<T>(), slots.len());
    let written = drive(Slots {
        start,
        len,
        _vector: PhantomData,
    });
    if written.len != len || written.slots.start != start {
        return Err(written.len);
    }
    mem::forget(written);
    Ok(())
}

/// Appends the `len` items that `drive` writes, or else nothing, and gives how many it wrote.
#[inline]
pub(super) fn try_append<T: Send>(
    target: &mut Vec<T>,
    len: usize,
    drive: impl for<'a> FnOnce(Slots<'a, T>) -> Written<'a, T>,
) -> Result<(), usize> {
    make_room(target, len);
    let _pages = HugePages::of_vector(target, len);
    fill(&mut target.spare_capacity_mut()[..len], drive)?;
    // SAFETY: the `len` slots after the old end are written, and have no other owner.
    unsafe { target.set_len(target.len() + len) };
    Ok(())
}

#[inline]
fn make_room<T>(target: &mut Vec<T>, len: usize) {
    match target.capacity() {
        0 => *target = Vec::with_capacity(len),
        _ => target.reserve(len),
    }
}

/// Appends the `len` items that `drive` writes.
///
/// # Panics
/// If it writes another number. The vector then has the items that it had.
#[inline]
pub(crate) fn append_in_place<T: Send>(
    target: &mut Vec<T>,
    len: usize,
    drive: impl for<'a> FnOnce(Slots<'a, T>) -> Written<'a, T>,
) {
    try_append(target, len, drive).unwrap_or_else(|given| miscounted(len, given));
}

/// A reference-counted slice, which cannot take over a vector's allocation.
pub(crate) trait Shared<T> {
    /// Writes the `len` items straight into a new one. Panics if their number differs.
    fn in_place(len: usize, items: impl ParallelIterator<Item = T>) -> Self;
}

macro_rules! shared {
    ($($pointer:ident)*) => {$(
        impl<T: Send> Shared<T> for $pointer<[T]> {
            fn in_place(len: usize, items: impl ParallelIterator<Item = T>) -> Self {
                let mut slice = $pointer::new_uninit_slice(len);
                let slots = $pointer::get_mut(&mut slice).expect("not shared yet");
                let _pages = HugePages::of(slots);
                fill(slots, |slots| items.drive_unindexed(slots))
                    .unwrap_or_else(|given| miscounted(len, given));
                // SAFETY: every slot is written, and has no other owner.
                unsafe { slice.assume_init() }
            }
        }
    )*};
}

shared!(Rc Arc);

#[cold]
fn miscounted(promised: usize, given: usize) -> ! {
    panic!("a parallel iterator promised {promised} items, but gave {given} in a row")
}

#[cold]
fn overfilled() -> ! {
    panic!("a parallel iterator gave more items than it promised")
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

impl<T> Written<'_, T> {
    /// Made here, so that the closure's type does not depend on the iterator's.
    #[inline]
    fn writer(&mut self) -> impl FnMut(T) {
        |item| {
            if self.len >= self.slots.len {
                overfilled();
            }
            // SAFETY: this slot is ours, and unwritten.
            unsafe { self.slots.start.wrapping_add(self.len).write(item) };
            self.len += 1;
        }
    }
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
    const TINE_HANDS_OVER: bool = true;
    const TINE_STOPS_EARLY: bool = false;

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
    fn tine_hand_over(&mut self, len: usize, folder: &mut Written<'a, T>) {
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
        cut_without_position()
    }

    fn to_reducer(&self) -> Adjoin {
        Adjoin
    }
}

impl<T> Folder<T> for Written<'_, T> {
    type Result = Self;

    #[inline]
    fn consume(mut self, item: T) -> Self {
        self.writer()(item);
        self
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let items = items.into_iter();
        // For an array, this lets the compiler drop the test on each item.
        if self
            .len
            .checked_add(items.size_hint().0)
            .is_none_or(|end| end > self.slots.len)
        {
            overfilled();
        }
        items.for_each(self.writer());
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
