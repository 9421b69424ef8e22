//! A stretch of the slice with its stretch of the buffer, and the items on one side or the other.
//!
//! A pass copies every item to the other side, and only then does that side own them. If the
//! comparator panics midway, the half-made copy is forgotten. A dropped piece sends its items home.

use super::super::{Order, bulk};
use super::{merge, partition};
use std::mem::{self, MaybeUninit};
use std::ptr;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Slice,
    Buffer,
}

impl Side {
    pub(super) fn other(self) -> Side {
        match self {
            Side::Slice => Side::Buffer,
            Side::Buffer => Side::Slice,
        }
    }
}

/// Must not be leaked: the slice may hold stale copies until the piece is dropped.
pub(super) struct Piece<'a, T> {
    /// Holds the items.
    full: &'a mut [MaybeUninit<T>],
    /// As long as `full`, and owns nothing.
    spare: &'a mut [MaybeUninit<T>],
    /// The side that `full` is on.
    side: Side,
}

impl<'a, T: Send> Piece<'a, T> {
    pub(super) fn new(v: &'a mut [T], buffer: &'a mut [MaybeUninit<T>]) -> Self {
        Piece {
            spare: &mut buffer[..v.len()],
            // SAFETY: the layouts match, and `drop` puts every item back before the borrow ends.
            full: unsafe { &mut *(ptr::from_mut(v) as *mut [MaybeUninit<T>]) },
            side: Side::Slice,
        }
    }

    pub(super) fn items(&mut self) -> &mut [T] {
        self.sides().0
    }

    fn sides(&mut self) -> (&mut [T], &mut [MaybeUninit<T>]) {
        // SAFETY: `full` holds the items.
        let items = unsafe { &mut *(ptr::from_mut(self.full) as *mut [T]) };
        (items, self.spare)
    }

    /// # Safety
    /// `spare` must hold one up-to-date copy of each item.
    unsafe fn flip(&mut self) {
        mem::swap(&mut self.full, &mut self.spare);
        self.side = self.side.other();
    }

    #[inline]
    pub(super) fn move_to(&mut self, side: Side) {
        if self.side != side {
            bulk::copy(self.full, self.spare);
            // SAFETY: all were just copied.
            unsafe { self.flip() }
        }
    }

    /// Lends the items to `work` as two pieces. If those end on different sides, both go to `goal`.
    #[inline]
    pub(super) fn split(
        &mut self,
        mid: usize,
        goal: Side,
        work: impl FnOnce(&mut Piece<'_, T>, &mut Piece<'_, T>),
    ) {
        let side = self.side;
        // From here until the parts exist, nothing may panic.
        assert!(mid <= self.full.len() && mid <= self.spare.len());
        // Should `work` panic, the two parts send the items home, so that is where to expect them.
        if side == Side::Buffer {
            mem::swap(&mut self.full, &mut self.spare);
            self.side = Side::Slice;
        }
        let (mut full, mut spare) = (self.full.split_at_mut(mid), self.spare.split_at_mut(mid));
        if side == Side::Buffer {
            mem::swap(&mut full, &mut spare);
        }
        let part = |full, spare| Piece { full, spare, side };
        let (mut left, mut right) = (part(full.0, spare.0), part(full.1, spare.1));
        work(&mut left, &mut right);
        if left.side != right.side {
            left.move_to(goal);
            right.move_to(goal);
        }
        let side = left.side;
        mem::forget((left, right));
        if side == Side::Buffer {
            // SAFETY: both parts left their items in the buffer, which is `spare` now.
            unsafe { self.flip() }
        }
    }

    /// Merges the sorted runs before and after `mid`.
    pub(super) fn merge(&mut self, mid: usize, order: &impl Order<T>) {
        let (items, spare) = self.sides();
        let (left, right) = items.split_at_mut(mid);
        merge::copy_merged(left, right, spare, order);
        // SAFETY: `copy_merged` copies each item once, after its last comparison.
        unsafe { self.flip() }
    }

    /// See [`partition::copy_partitioned`].
    pub(super) fn partition<const TIES_LEFT: bool>(
        &mut self,
        pivot: usize,
        order: &impl Order<T>,
    ) -> (usize, usize) {
        let (items, spare) = self.sides();
        let places = partition::copy_partitioned::<TIES_LEFT, T>(items, spare, pivot, order);
        // SAFETY: `copy_partitioned` copies each item once, after its last comparison.
        unsafe { self.flip() }
        places
    }

    /// Sorts up to `ranks::MAX_LEN` items, and leaves them at `goal`.
    pub(super) fn sort_small(&mut self, goal: Side, order: &impl Order<T>) {
        let (items, spare) = self.sides();
        let ranks = order.ranks(items);
        for (item, &rank) in items.iter().zip(&ranks) {
            // SAFETY: the reference is valid, and only one of the two copies will be used.
            spare[usize::from(rank)].write(unsafe { ptr::read(item) });
        }
        // SAFETY: the ranks are a permutation, so each item was copied to a slot of its own.
        unsafe { self.flip() }
        self.move_to(goal);
    }
}

impl<T> Drop for Piece<'_, T> {
    fn drop(&mut self) {
        if self.side == Side::Buffer {
            let home = self.spare.as_mut_ptr();
            // SAFETY: the two sides are disjoint and equally long.
            unsafe { home.copy_from_nonoverlapping(self.full.as_ptr(), self.full.len()) }
        }
    }
}
