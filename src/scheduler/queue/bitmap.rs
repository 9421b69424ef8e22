//! A set of small numbers that threads share.

use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::{AcqRel, Relaxed};
use crossbeam_utils::CachePadded;

/// Bits in a word. Each word has a cache line, so that fewer threads write to each.
const WIDTH: usize = 32;

/// Reads are relaxed: the users' fences order them. Each change pairs with the one before it.
pub(crate) struct Bitmap(Box<[CachePadded<AtomicUsize>]>);

impl Bitmap {
    pub(crate) fn new(capacity: usize) -> Bitmap {
        let word = |_| CachePadded::new(AtomicUsize::new(0));
        Bitmap((0..capacity.div_ceil(WIDTH)).map(word).collect())
    }

    pub(crate) fn insert(&self, number: usize) {
        self.0[number / WIDTH].fetch_or(1 << (number % WIDTH), AcqRel);
    }

    /// Says whether the number was there.
    pub(crate) fn remove(&self, number: usize) -> bool {
        let bit = 1 << (number % WIDTH);
        self.0[number / WIDTH].fetch_and(!bit, AcqRel) & bit != 0
    }

    /// The members, from the lowest.
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.shuffled(0)
    }

    /// The members, from one that `random` picks.
    pub(crate) fn shuffled(&self, random: usize) -> impl Iterator<Item = usize> {
        let start = random / WIDTH % self.0.len();
        (start..self.0.len()).chain(0..start).flat_map(move |word| {
            let bits = self.0[word].load(Relaxed) as u32;
            let turn = random as u32 % (u32::BITS - bits.leading_zeros()).max(1);
            let mut bits = bits.rotate_right(turn);
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(word * WIDTH + (lowest + turn) as usize % WIDTH)
            })
        })
    }
}

#[cfg(all(test, not(any(tine_loom, tine_sim))))]
mod tests {
    use super::Bitmap;

    #[test]
    fn every_order_has_each_member_once() {
        let (set, members) = (Bitmap::new(100), [0, 5, 31, 32, 70, 99]);
        members.iter().for_each(|&member| set.insert(member));
        assert_eq!(set.iter().collect::<Vec<_>>(), members);
        for random in 0..500 {
            let mut seen: Vec<_> = set.shuffled(random).collect();
            seen.sort_unstable();
            assert_eq!(seen, members);
        }
        assert_eq!([set.remove(31), set.remove(31)], [true, false]);
    }
}
