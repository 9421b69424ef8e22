//! Sorting heavy items by reference, and then moving each straight to its place.

use super::fork::{Divided, for_ranges};
use std::array;
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::ptr;

/// A reference that only [`by_reference`] can make, so a slice of them can only be reordered.
#[repr(transparent)]
pub(super) struct Lent<'a, T>(&'a mut T);

impl<T> Deref for Lent<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// Puts `v` in the order in which `sort` leaves references to its items. `room` holds those.
///
/// Allocates only for more than `CUT * CHAINS` items: one slot for every `CUT` items.
#[inline(always)] // A caller with few items then compiles no parallel moves.
pub(super) fn by_reference<'a, T: Send>(
    v: &'a mut [T],
    room: &mut [MaybeUninit<Lent<'a, T>>],
    sort: impl for<'b> FnOnce(&mut [Lent<'b, T>]),
) {
    let (items, len) = (v.as_mut_ptr(), v.len());
    let room = &mut room[..len];
    for (i, slot) in room.iter_mut().enumerate() {
        // SAFETY: each item of `v` is lent once.
        slot.write(Lent(unsafe { &mut *items.add(i) }));
    }
    // SAFETY: all were just written.
    sort(unsafe { &mut *(ptr::from_mut(room) as *mut [Lent<'a, T>]) });
    let moves = Moves {
        items,
        sources: room.as_mut_ptr().cast(),
        len,
    };
    if len > CUT * CHAINS {
        moves.make_most_in_parallel();
    }
    moves.make_the_rest();
}

/// Cycles are cut at every index that is a multiple of this.
const CUT: usize = 32;
/// How many chains one thread follows at a time.
const CHAINS: usize = 64;

/// A permutation that is being applied. No user code runs meanwhile, so nothing can interrupt it.
struct Moves<T> {
    items: *mut T,
    /// For each slot, the address of the item that belongs there. Its own, once that has arrived.
    sources: *mut *mut T,
    len: usize,
}

// SAFETY: threads follow disjoint chains of slots, and only move the items in them.
unsafe impl<T: Send> Sync for Moves<T> {}

impl<T: Send> Moves<T> {
    /// Sets the items at the cuts aside. The chains from one cut to the next are then independent.
    fn make_most_in_parallel(&self) {
        let cuts = self.len.div_ceil(CUT);
        let mut room = Vec::<T>::with_capacity(cuts);
        let aside = Divided::new(room.as_mut_ptr());
        for_ranges(0..cuts, 4 * CHAINS, &|cuts| {
            for cut in cuts {
                // SAFETY: both are in bounds, and each cut is given to one thread.
                unsafe {
                    aside
                        .at(cut)
                        .copy_from_nonoverlapping(self.items.add(cut * CUT), 1)
                }
            }
        });
        for_ranges(0..cuts, CHAINS, &|cuts| {
            let mut holes: [usize; CHAINS] = array::from_fn(|i| (cuts.start + i) * CUT);
            let mut open = cuts.len();
            // A step waits on memory for the one before it, so many chains take turns.
            while open > 0 {
                for chain in (0..open).rev() {
                    let hole = holes[chain];
                    // SAFETY: no two chains of a permutation meet. Each starts at a slot whose item
                    // is set aside, goes on to the slot that it has emptied, and ends at a cut.
                    unsafe {
                        let source = self.take_source(hole);
                        let mut item = self.items.add(source);
                        holes[chain] = source;
                        if source.is_multiple_of(CUT) {
                            item = aside.at(source / CUT);
                            open -= 1;
                            holes[chain] = holes[open];
                        }
                        self.items.add(hole).copy_from_nonoverlapping(item, 1);
                    }
                }
            }
        });
    }

    /// Follows each cycle that is left.
    fn make_the_rest(&self) {
        for start in 0..self.len {
            // SAFETY: the item at `start` is set aside, and each step fills the slot that the last
            // one emptied. The cycle leads back to `start`.
            unsafe {
                let (mut hole, mut source) = (start, self.take_source(start));
                if source == start {
                    continue;
                }
                let first = self.items.add(start).read();
                while source != start {
                    let slot = self.items.add(hole);
                    slot.copy_from_nonoverlapping(self.items.add(source), 1);
                    (hole, source) = (source, self.take_source(source));
                }
                self.items.add(hole).write(first);
            }
        }
    }

    /// The index of the item that belongs in `slot`. From now on, the slot counts as filled.
    ///
    /// # Safety
    /// `slot` must be in bounds, and no other thread may ask for it.
    unsafe fn take_source(&self, slot: usize) -> usize {
        // SAFETY: the caller's promise.
        let source = unsafe { self.sources.add(slot).replace(self.items.add(slot)) };
        (source.addr() - self.items.addr()) / size_of::<T>()
    }
}
