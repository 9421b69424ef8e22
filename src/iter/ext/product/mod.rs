//! Every pair of the items of two iterators.

mod buffered;
mod grid;

use crate::iter::adaptors::pairing::{Pairing, With};
use crate::iter::adaptors::reshape::Reshape;
use crate::iter::adaptors::window::truncate;
use crate::iter::plumbing::{Producer, ProducerCallback};
use crate::iter::{IndexedParallelIterator, IntoParallelIterator};
use buffered::with_copyable;
use grid::Grid;

/// The iterator of [`cartesian_product`](CartesianProduct::cartesian_product).
pub type Product<A, B> = Reshape<A, With<B, Crossed>>;

/// Adds [`cartesian_product`](Self::cartesian_product) to every indexed iterator.
pub trait CartesianProduct: IndexedParallelIterator {
    /// Pairs each item of this iterator with each item of `other`, in the order of two nested loops
    /// of which `other` is the inner one.
    ///
    /// The pairs are one indexed loop, so a few long rows are shared as evenly as many short ones.
    ///
    /// Ranges and `par_iter` of a slice are read in place, also after `copied`, `cloned`, `enumerate`,
    /// `zip`, `rev`, `step_by`, `skip` or `take`. Any other side is first collected, so that its
    /// closures run once for each item.
    ///
    /// # Panics
    ///
    /// If the number of pairs does not fit in `usize`.
    ///
    /// # Examples
    ///
    /// ```
    /// use tine::prelude::*;
    /// let squares: Vec<_> = ('a'..='b').into_par_iter().cartesian_product(1..=3).collect();
    /// assert_eq!(squares, [('a', 1), ('a', 2), ('a', 3), ('b', 1), ('b', 2), ('b', 3)]);
    /// ```
    #[track_caller]
    #[inline]
    fn cartesian_product<B>(self, other: B) -> Product<Self, B::Iter>
    where
        B: IntoParallelIterator<Iter: IndexedParallelIterator, Item: Clone + Sync>,
        Self::Item: Clone + Sync,
    {
        Reshape::new(self, With(other.into_par_iter(), Crossed))
    }
}

impl<I: IndexedParallelIterator> CartesianProduct for I {}

#[derive(Clone, Debug)]
pub struct Crossed;

impl<T: Clone + Send + Sync, U: Clone + Send + Sync> Pairing<T, U> for Crossed {
    type Out = (T, U);

    #[inline]
    fn len(first: usize, second: usize) -> usize {
        let Some(len) = first.checked_mul(second) else {
            panic!("overflow: a `cartesian_product` of {first} by {second} does not fit in usize")
        };
        len
    }

    #[inline]
    fn pair<P, Q, CB>(first: (P, usize), second: (Q, usize), callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        Q: Producer<Item = U>,
        CB: ProducerCallback<(T, U)>,
    {
        // Without pairs, neither side's items are wanted.
        let (height, width) = match first.1 * second.1 {
            0 => (0, 0),
            _ => (first.1, second.1),
        };
        let rows = truncate(first.0, first.1, height);
        let columns = truncate(second.0, second.1, width);
        with_copyable(
            rows,
            height,
            AwaitingRows(columns, (height, width), callback),
        )
    }
}

/// The columns, the height and width, and the callback of the pairs.
struct AwaitingRows<Q, CB>(Q, (usize, usize), CB);

impl<T, Q, CB> ProducerCallback<T> for AwaitingRows<Q, CB>
where
    T: Clone,
    Q: Producer<Item: Clone + Send + Sync>,
    CB: ProducerCallback<(T, Q::Item)>,
{
    type Output = CB::Output;

    #[inline]
    fn callback<P: Producer<Item = T>>(self, rows: P) -> CB::Output {
        let AwaitingRows(columns, size, callback) = self;
        with_copyable(columns, size.1, AwaitingColumns(rows, size, callback))
    }
}

/// The rows, the height and width, and the callback of the pairs.
struct AwaitingColumns<P, CB>(P, (usize, usize), CB);

impl<U, P, CB> ProducerCallback<U> for AwaitingColumns<P, CB>
where
    P: Producer<Item: Clone>,
    CB: ProducerCallback<(P::Item, U)>,
{
    type Output = CB::Output;

    #[inline]
    fn callback<Q: Producer<Item = U>>(self, columns: Q) -> CB::Output {
        let AwaitingColumns(rows, size, callback) = self;
        callback.callback(Grid::new(rows, columns, size))
    }
}
