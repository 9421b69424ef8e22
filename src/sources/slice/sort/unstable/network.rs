//! Sorting a few light items with Batcher's merge-exchange network.
//!
//! The networks are data, shared by all item types, so each sort compiles one short loop.

use super::super::Order;
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

pub(super) const MAX_LEN: usize = 32;
/// The size of all the networks together.
const PAIRS: usize = 2563;

struct Networks {
    /// Indices to compare and exchange. In the network for `len` items, `low < high < len`.
    pairs: [[u8; 2]; PAIRS],
    /// The network for `len` items is `pairs[starts[len]..starts[len + 1]]`.
    starts: [u16; MAX_LEN + 2],
}

static NETWORKS: Networks = {
    let mut pairs = [[0; 2]; PAIRS];
    let mut starts = [0; MAX_LEN + 2];
    let mut count = 0;
    let mut len = 2;
    while len <= MAX_LEN {
        let top = len.next_power_of_two() / 2;
        // Each turn leaves the items at every `stride`th index sorted.
        let mut stride = top;
        while stride > 0 {
            let (mut distance, mut phase, mut reach) = (stride, 0, top);
            while distance > 0 {
                let mut low = 0;
                while low + distance < len {
                    if low & stride == phase {
                        pairs[count] = [low as u8, (low + distance) as u8];
                        count += 1;
                    }
                    low += 1;
                }
                (distance, phase, reach) = (reach - stride, stride, reach / 2);
            }
            stride /= 2;
        }
        len += 1;
        starts[len] = count as u16;
    }
    assert!(count == PAIRS);
    Networks { pairs, starts }
};

/// Sorts up to [`MAX_LEN`] items.
#[inline(never)]
pub(super) fn sort<T>(v: &mut [T], order: &impl Order<T>) {
    let [start, end] = [v.len(), v.len() + 1].map(|len| usize::from(NETWORKS.starts[len]));
    let items = v.as_mut_ptr();
    for &[low, high] in &NETWORKS.pairs[start..end] {
        // SAFETY: the indices differ and are in bounds. Both items are read and written back, with
        // nothing between that can panic.
        unsafe {
            let (low, high) = (items.add(low.into()), items.add(high.into()));
            let exchange = order.is_less(&*high, &*low);
            // Moved as plain bytes: a choice between two floats would be compiled to a branch.
            let mut greater = MaybeUninit::<T>::uninit();
            let greater = greater.as_mut_ptr();
            greater.copy_from_nonoverlapping(select_unpredictable(exchange, low, high), 1);
            low.copy_from(select_unpredictable(exchange, high, low), 1);
            high.copy_from_nonoverlapping(greater, 1);
        }
    }
}
