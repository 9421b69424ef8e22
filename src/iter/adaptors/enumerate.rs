//! Numbering the items.

use super::adapt::Sequence;
use super::reshape::{Reshape, Shape};
use super::zip::ZipProducer;
use crate::iter::plumbing::{Cutting, Folder, Producer, ProducerCallback};
use std::iter::Zip;
use std::ops::Range;

/// The iterator of [`enumerate`](crate::iter::IndexedParallelIterator::enumerate).
pub type Enumerate<I> = Reshape<I, Enumerated>;

#[derive(Clone, Debug)]
pub struct Enumerated;

impl<T: Send> Shape<T> for Enumerated {
    type Out = (usize, T);

    #[inline]
    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<(usize, T)>,
    {
        callback.callback(Numbered(ZipProducer(Indices(0..len), base)))
    }
}

struct Numbered<P>(ZipProducer<Indices<usize>, P>);

impl<P: Producer> Producer for Numbered<P> {
    type Item = (usize, P::Item);
    type IntoIter = Zip<Range<usize>, P::IntoIter>;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING;
    const TINE_COPIES: bool = P::TINE_COPIES;

    #[inline]
    fn tine_copy(&self) -> Self {
        Numbered(self.0.tine_copy())
    }

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }

    super::limits_of!(0);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.0.split_at(index);
        (Numbered(left), Numbered(right))
    }

    #[inline]
    fn fold_with<F: Folder<Self::Item>>(self, folder: F) -> F {
        // Std's `zip` indexes slices, which is fastest, but steps through the rest with `next`.
        if const { !P::TINE_CUTTING.folds } {
            return self.0.fold_with(folder);
        }
        let ZipProducer(indices, base) = self.0;
        folder.consume_iter(base.into_iter().map(numbering_from(indices.0.start)))
    }
}

#[inline]
fn numbering_from<T>(mut next: usize) -> impl FnMut(T) -> (usize, T) {
    move |item| {
        next += 1;
        (next - 1, item)
    }
}

/// A producer that turns into std's own range, since only with that does its `zip` vectorise.
pub(crate) struct Indices<T>(pub(crate) Range<T>);

impl<T: Copy + Send> Producer for Indices<T>
where
    Range<T>: Sequence<Item = T>,
{
    type Item = T;
    type IntoIter = Range<T>;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;
    const TINE_COPIES: bool = true;

    #[inline]
    fn tine_copy(&self) -> Self {
        Indices(self.0.clone())
    }

    #[inline]
    fn into_iter(self) -> Range<T> {
        self.0
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let Range { start, end } = self.0;
        let middle = (start..end).nth(index).unwrap_or(end);
        (Indices(start..middle), Indices(middle..end))
    }
}
