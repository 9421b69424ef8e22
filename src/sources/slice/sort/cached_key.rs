//! Sorting by keys that are computed once.

use super::integer::{self, Word};
use super::stable::stable;
use super::unstable::unstable;
use super::{Natural, Order, permute};
use crate::prelude::*;
use std::mem;

/// Sorts `v` stably, with one call of `key` for each item.
pub(in super::super) fn by_cached_key<T: Send, K: Ord + Send>(
    v: &mut [T],
    key: impl Fn(&T) -> K + Sync,
) {
    if v.len() < 2 || size_of::<T>() == 0 || by_cached_integer(v, &key) {
        return;
    }
    let pairs = cache(v, |item, i| (key(item), i));
    // SAFETY: the pairs have the indices.
    unsafe { sort_by_pairs(v, pairs) }
}

/// The same, if the keys are integers of up to 64 bits. Tells whether they are.
///
/// Such a key and its index make one word, and words sort in place.
#[inline(always)]
pub(super) fn by_cached_integer<T: Send, K>(v: &mut [T], key: &(impl Fn(&T) -> K + Sync)) -> bool {
    let distance = |item: &T| integer::distance(&key(item));
    if const { integer::could_be::<K>() && size_of::<K>() <= 4 } {
        if integer::is::<K>() && u32::try_from(v.len()).is_ok() {
            let words = cache(v, |item, i| distance(item) << 32 | i as u64);
            // SAFETY: the low halves are the indices.
            unsafe { sort_by_words(v, words) };
            return true;
        }
    } else if const { integer::could_be::<K>() && size_of::<K>() == 8 } && integer::is::<K>() {
        let words = cache(v, |item, i| u128::from(distance(item)) << 64 | i as u128);
        // SAFETY: as above.
        unsafe { sort_by_words(v, words) };
        return true;
    }
    false
}

fn cache<T: Send, E: Send>(v: &mut [T], entry: impl Fn(&T, usize) -> E + Sync) -> Vec<E> {
    let numbered = v.par_iter_mut().enumerate();
    numbered.map(|(i, item)| entry(item, i)).collect()
}

/// # Safety
/// The low halves of `words` must be the indices of `v`.
unsafe fn sort_by_words<T: Send, W: Word>(v: &mut [T], mut words: Vec<W>) {
    unstable(&mut words, &Natural);
    let replace = |word: &mut W, slot| {
        let low_half = W::MAX >> (4 * size_of::<W>() as u32);
        mem::replace(word, W::truncate_from(slot)).truncate() & low_half.truncate()
    };
    // SAFETY: the sort has only reordered the indices.
    unsafe { permute::apply(v.as_mut_ptr(), words.as_mut_ptr(), v.len(), replace) }
}

/// # Safety
/// The second halves of `pairs` must be the indices of `v`.
unsafe fn sort_by_pairs<T: Send, K: Ord + Send>(v: &mut [T], mut pairs: Vec<(K, usize)>) {
    stable(&mut pairs, &ByFirst);
    let replace = |pair: &mut (K, usize), slot| mem::replace(&mut pair.1, slot);
    // SAFETY: the sort has only reordered the indices.
    unsafe { permute::apply(v.as_mut_ptr(), pairs.as_mut_ptr(), v.len(), replace) }
}

/// The order of the cached keys. It does not name the key function, so call sites share its sort.
struct ByFirst;

impl<K: Ord> Order<(K, usize)> for ByFirst {
    #[inline(always)]
    fn is_less(&self, a: &(K, usize), b: &(K, usize)) -> bool {
        a.0 < b.0
    }

    #[inline(always)]
    fn sort_by_radix(&self, v: &mut [(K, usize)], backwards: bool) -> bool {
        integer::sort_by_radix_of_first(v, backwards)
    }
}
