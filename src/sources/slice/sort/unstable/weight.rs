//! The quicksort's inner loops, chosen by what it costs to move an item.

use super::super::{Order, permute};
use super::{network, partition, quick, strays};
use std::mem::MaybeUninit;

pub(super) trait Weight {
    /// The most items that `sort_small` takes.
    const SMALL: usize;

    fn sort_small<T: Send>(v: &mut [T], order: &impl Order<T>);

    /// Sorts items that look nearly sorted.
    fn sort_ordered<T: Send>(v: &mut [T], order: &impl Order<T>);

    /// Moves the items that go left of `pivot` to the front, and counts them.
    fn partition<const TIES_LEFT: bool, T>(v: &mut [T], pivot: &T, order: &impl Order<T>) -> usize;
}

/// Items that move so cheaply that a needless move beats a branch.
pub(super) struct Light;

impl Light {
    pub(super) const MAX_BYTES: usize = 32;
}

impl Weight for Light {
    const SMALL: usize = network::MAX_LEN;

    fn sort_small<T: Send>(v: &mut [T], order: &impl Order<T>) {
        network::sort(v, order);
    }

    fn sort_ordered<T: Send>(v: &mut [T], order: &impl Order<T>) {
        strays::sort(v, order);
    }

    fn partition<const TIES_LEFT: bool, T>(v: &mut [T], pivot: &T, order: &impl Order<T>) -> usize {
        partition::by_sweep::<TIES_LEFT, T>(v, pivot, order)
    }
}

/// Items that should move as seldom as possible.
pub(super) struct Heavy;

impl Weight for Heavy {
    const SMALL: usize = 512;

    /// Sorts references on the stack, then moves each item once.
    #[inline(never)]
    fn sort_small<T: Send>(v: &mut [T], order: &impl Order<T>) {
        let mut room = [const { MaybeUninit::uninit() }; Self::SMALL];
        permute::by_reference(v, &mut room, |items| {
            strays::sort(items, &order.by_reference());
        });
    }

    /// The partition leaves well-placed items alone, which setting strays aside would not.
    fn sort_ordered<T: Send>(v: &mut [T], order: &impl Order<T>) {
        quick::sort::<Self, T>(v, order);
    }

    fn partition<const TIES_LEFT: bool, T>(v: &mut [T], pivot: &T, order: &impl Order<T>) -> usize {
        partition::by_masks::<TIES_LEFT, T>(v, pivot, order)
    }
}
