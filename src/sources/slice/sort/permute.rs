//! Moving each item straight to its place, once references or cached keys have been sorted.

use super::fork::{Divided, for_ranges};
use std::mem::{self, MaybeUninit};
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
    let start = items.addr();
    let replace_source = |source: &mut *mut T, slot: usize| {
        let own = source.with_addr(start + slot * size_of::<T>());
        (mem::replace(source, own).addr() - start) / size_of::<T>()
    };
    // SAFETY: the references are done with, and `sort` could only reorder them.
    unsafe { apply(items, room.as_mut_ptr().cast(), len, replace_source) }
}

/// Moves to each slot the item whose index its source holds.
///
/// Allocates only for more than `CUT * CHAINS` items: one slot for every `CUT` items.
///
/// # Safety
/// `len` items and sources must be free to use from any thread, and the sources must hold each index
/// once. `replace_source` must swap a new index into a source, and may not panic.
#[inline(always)]
pub(super) unsafe fn apply<T: Send, S>(
    items: *mut T,
    sources: *mut S,
    len: usize,
    replace_source: impl Fn(&mut S, usize) -> usize + Sync,
) {
    let moves = Moves {
        items,
        sources,
        len,
        replace_source,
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
struct Moves<T, S, R> {
    items: *mut T,
    /// For each slot, the index of the item that belongs there. Its own, once that has arrived.
    sources: *mut S,
    len: usize,
    replace_source: R,
}

// SAFETY: threads follow disjoint chains of slots, and only move the items in them.
unsafe impl<T: Send, S, R: Sync> Sync for Moves<T, S, R> {}

impl<T: Send, S, R: Fn(&mut S, usize) -> usize + Sync> Moves<T, S, R> {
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
        for_ranges(0..cuts, 8 * CHAINS, &|mut cuts| {
            let (mut holes, mut sources, mut open) = ([0; CHAINS], [0; CHAINS], 0);
            // A step waits on memory for the one before it, so many chains take turns.
            while open > 0 || !cuts.is_empty() {
                for cut in cuts.by_ref().take(CHAINS - open) {
                    holes[open] = cut * CUT;
                    open += 1;
                }
                // SAFETY: no two chains of a permutation meet. Each starts at a slot whose item is
                // set aside, goes on to the slot that it has emptied, and ends at a cut.
                unsafe {
                    for (source, &hole) in sources.iter_mut().zip(&holes[..open]) {
                        *source = self.take_source(hole);
                    }
                    for (chain, &source) in sources[..open].iter().enumerate().rev() {
                        let hole = mem::replace(&mut holes[chain], source);
                        let mut item = self.items.add(source);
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
        (self.replace_source)(unsafe { &mut *self.sources.add(slot) }, slot)
    }
}
