//! Overriding where the splitter cuts.

use super::reshape::{Reshape, Shape};
use crate::iter::plumbing::{Cutting, Folder, Producer, ProducerCallback};

/// The iterator of [`with_min_len`](crate::iter::IndexedParallelIterator::with_min_len).
pub type MinLen<I> = Reshape<I, Limit<AT_LEAST>>;
/// The iterator of [`with_max_len`](crate::iter::IndexedParallelIterator::with_max_len).
pub type MaxLen<I> = Reshape<I, Limit<AT_MOST>>;

const AT_LEAST: u8 = 0;
const AT_MOST: u8 = 1;
/// At most, and no cut that this does not demand.
pub(crate) const THRESHOLD: u8 = 2;
pub(crate) const THREADS: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Limit<const RULE: u8>(pub(crate) usize);

impl<T: Send, const RULE: u8> Shape<T> for Limit<RULE> {
    type Out = T;

    #[inline]
    fn wrap<P, CB>(self, base: P, _: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        callback.callback(Limited(base, self))
    }
}

struct Limited<P, const RULE: u8>(P, Limit<RULE>);

impl<P: Producer, const RULE: u8> Producer for Limited<P, RULE> {
    type Item = P::Item;
    type IntoIter = P::IntoIter;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING.and(match RULE {
        AT_LEAST => Cutting::CHEAP,
        AT_MOST => Cutting::CAPPED,
        THRESHOLD => Cutting::EXACT,
        _ => Cutting::RATIONED,
    });

    #[inline]
    fn into_iter(self) -> P::IntoIter {
        self.0.into_iter()
    }

    #[inline]
    fn min_len(&self) -> usize {
        match RULE {
            AT_LEAST => self.0.min_len().max(self.1.0),
            _ => self.0.min_len(),
        }
    }

    #[inline]
    fn max_len(&self) -> usize {
        match RULE {
            AT_MOST | THRESHOLD => self.0.max_len().min(self.1.0),
            _ => self.0.max_len(),
        }
    }

    #[inline]
    fn tine_max_threads(&self) -> usize {
        match RULE {
            THREADS => self.0.tine_max_threads().min(self.1.0),
            _ => self.0.tine_max_threads(),
        }
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.0.split_at(index);
        (Limited(left, self.1), Limited(right, self.1))
    }

    #[inline]
    fn fold_with<F: Folder<P::Item>>(self, folder: F) -> F {
        self.0.fold_with(folder)
    }
}
