//! The quicksort's inner loops, chosen by what it costs to move an item.

use super::super::{IsLess, permute};
use super::{network, partition, quick, strays};
use std::mem::MaybeUninit;

pub(super) trait Weight {
    /// The most items that `sort_small` takes.
    const SMALL: usize;

    fn sort_small<T: Send>(v: &mut [T], is_less: &impl IsLess<T>);

    /// Sorts items that look nearly sorted.
    fn sort_ordered<T: Send>(v: &mut [T], is_less: &impl IsLess<T>);

    /// Moves the items that go left of `pivot` to the front, and counts them.
    fn partition<T>(v: &mut [T], pivot: &T, goes_left: &impl Fn(&T, &T) -> bool) -> usize;
}

/// Items that move so cheaply that a needless move beats a branch.
pub(super) struct Light;

impl Light {
    pub(super) const MAX_BYTES: usize = 32;
}

impl Weight for Light {
    const SMALL: usize = network::MAX_LEN;

    fn sort_small<T: Send>(v: &mut [T], is_less: &impl IsLess<T>) {
        network::sort(v, is_less);
    }

    fn sort_ordered<T: Send>(v: &mut [T], is_less: &impl IsLess<T>) {
        strays::sort(v, is_less);
    }

    fn partition<T>(v: &mut [T], pivot: &T, goes_left: &impl Fn(&T, &T) -> bool) -> usize {
        partition::by_sweep(v, pivot, goes_left)
    }
}

/// Items that should move as seldom as possible.
pub(super) struct Heavy;

impl Weight for Heavy {
    const SMALL: usize = 512;

    /// Sorts references on the stack, then moves each item once.
    #[inline(never)]
    fn sort_small<T: Send>(v: &mut [T], is_less: &impl IsLess<T>) {
        let mut room = [const { MaybeUninit::uninit() }; Self::SMALL];
        permute::by_reference(v, &mut room, |items| {
            strays::sort(items, &|a, b| is_less(a, b));
        });
    }

    /// The partition leaves well-placed items alone, which setting strays aside would not.
    fn sort_ordered<T: Send>(v: &mut [T], is_less: &impl IsLess<T>) {
        quick::sort::<Self, T>(v, is_less);
    }

    fn partition<T>(v: &mut [T], pivot: &T, goes_left: &impl Fn(&T, &T) -> bool) -> usize {
        partition::by_masks(v, pivot, goes_left)
    }
}
