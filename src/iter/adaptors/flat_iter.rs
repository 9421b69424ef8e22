//! Adaptors that turn each item into a sequential iterator.

use super::adapt::{Adapt, Kind, Op};
use super::flat_map::{Expand, ItemOf};
use crate::iter::plumbing::Folder;
use crate::iter::total::by_words;
use crate::iter::{IntoParallelIterator, ParallelIterator};

/// The iterator of [`flat_map_iter`](crate::iter::ParallelIterator::flat_map_iter).
pub type FlatMapIter<I, F> = Adapt<I, FlatMapIterOp<F>>;
/// The iterator of [`flatten_iter`](crate::iter::ParallelIterator::flatten_iter).
pub type FlattenIter<I> = Adapt<I, FlattenIterOp>;

/// Implements [`Op`], given an item's iterator, and an expression of that type which is never run.
macro_rules! flat {
    ([$($generics:tt)*] $name:ty: $in:ty => $out:ty, |$op:pat_param, $item:ident| $inner:expr, like $sample:expr) => {
        impl<$($generics)*> Op<$in> for $name {
            type Out = $out;
            type State = ();
            const KIND: Kind = Kind::Flat;

            #[inline]
            fn fanout() -> Option<usize> {
                array_len(|| $sample)
            }

            #[inline]
            fn start(&self, (): ()) {}

            /// Not by std's `flat_map`, whose inner loop may cost a call for each item.
            #[inline]
            fn feed<G: Folder<$out>>(&self, (): (), items: impl Iterator<Item = $in>, mut folder: G) -> ((), G) {
                let $op = self;
                for $item in items {
                    folder = by_words(folder.consume_iter($inner));
                    if folder.full() {
                        break;
                    }
                }
                ((), folder)
            }
        }
    };
}

#[derive(Clone, Debug)]
pub struct FlatMapIterOp<F>(pub(crate) F);
flat!([T, I: IntoIterator<Item: Send>, F: Fn(T) -> I + Sync + Send] FlatMapIterOp<F>: T => I::Item,
    |op, item| op.0(item), like absent::<I>());

#[derive(Clone, Debug)]
pub struct FlattenIterOp;
flat!([I: IntoIterator<Item: Send>] FlattenIterOp: I => I::Item, |_, item| item, like absent::<I>());

/// A parallel `flat_map` of arrays, each of which stays on one thread.
pub(super) struct ArraysOp<E>(pub(super) E);
flat!([T, E: Expand<T>] ArraysOp<E>: T => ItemOf<E, T>,
    |op, item| op.0.expand(item).into_par_iter().tine_into_array(),
    like absent::<E::Inner>().into_par_iter().tine_into_array());

/// The length of what `make` would give, if that is an array. Std's `flat_map` knows it without a call.
#[inline]
fn array_len<I: IntoIterator>(make: impl Fn() -> I) -> Option<usize> {
    let (fewest, most) = (0..1).flat_map(|_| make()).size_hint();
    most.filter(|&most| most == fewest && most > 0)
}

fn absent<T>() -> T {
    unreachable!("it stands only for its type")
}
