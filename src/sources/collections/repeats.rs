//! Removing repeated keys from a run of items that wait for a hash table, so that the memory that
//! they take follows the number of keys.
//!
//! The table's own hasher cannot be shared, so this uses a fast one. Keys that were made to collide
//! cost nothing extra: each gets a few probes, and is then left for the table to deal with.

use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Fewer items are not worth a look.
const FEWEST: usize = 1024;
const PROBES: usize = 8;

/// Keeps the first item of each key, in order. `update` gets that item and each later one in turn.
pub(super) fn remove<T, K: Hash + Eq>(
    items: &mut Vec<T>,
    key: impl Fn(&T) -> &K,
    update: impl Fn(&mut T, &mut T),
) {
    let len = items.len();
    if !(FEWEST..u32::MAX as usize).contains(&len) || !are_common(items, &key) {
        return;
    }
    let (mut firsts, mut kept) = (Firsts::with_room_for(len), 0);
    for next in 0..len {
        match firsts.find_or_add(key(&items[next]), kept, |at| key(&items[at])) {
            Some(first) => {
                let (earlier, later) = items.split_at_mut(next);
                update(&mut earlier[first], &mut later[0]);
            }
            None => {
                items.swap(kept, next);
                kept += 1;
            }
        }
    }
    items.truncate(kept);
}

/// Whether keys come about twice each, or more often. If so, a sample of 6√n has 18 repeats.
fn are_common<T, K: Hash + Eq>(items: &[T], key: &impl Fn(&T) -> &K) -> bool {
    let draws = 6 * items.len().isqrt();
    let mut firsts = Firsts::with_room_for(2 * draws);
    // Hashed twice, as once would space the positions evenly, and miss neighbours that are equal.
    let scatter = |draw| FxBuildHasher.hash_one(FxBuildHasher.hash_one(draw)) as usize;
    let repeats = (0..draws)
        .map(|draw| scatter(draw) % items.len())
        .filter(|&at| {
            let first = firsts.find_or_add(key(&items[at]), at, |at| key(&items[at]));
            first.is_some_and(|first| first != at)
        });
    repeats.take(8).count() == 8
}

/// The positions at which keys were first seen. Nothing leaves it, so a key that was added is
/// always found, and one that found no place never is.
struct Firsts(Vec<u32>);

impl Firsts {
    const VACANT: u32 = u32::MAX;

    fn with_room_for(keys: usize) -> Firsts {
        Firsts(vec![Firsts::VACANT; keys.next_power_of_two()])
    }

    #[inline]
    fn find_or_add<'k, K: Hash + Eq>(
        &mut self,
        key: &'k K,
        position: usize,
        key_at: impl Fn(usize) -> &'k K,
    ) -> Option<usize> {
        let (hash, mask) = (FxBuildHasher.hash_one(key) as usize, self.0.len() - 1);
        for probe in 0..PROBES {
            let slot = &mut self.0[hash.wrapping_add(probe) & mask];
            if *slot == Firsts::VACANT {
                *slot = position as u32;
                break;
            }
            if key_at(*slot as usize) == key {
                return Some(*slot as usize);
            }
        }
        None
    }
}
