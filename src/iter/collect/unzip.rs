//! Filling two collections in one pass.
//!
//! A collection shows its consumer only to an iterator that it drives. So the left one drives
//! [`Lefts`], which has the right one drive [`Rights`], which has both consumers and runs the items.

use super::pair::{Divide, Pair};
use super::{append_in_place, par_extend};
use crate::iter::plumbing::{Consumer, UnindexedConsumer};
use crate::iter::{
    Either, FromParallelIterator, IndexedParallelIterator, IntoParallelIterator, ParallelExtend,
    ParallelIterator,
};

#[inline]
fn extend_both<T: Divide>(
    left: &mut impl ParallelExtend<T::Left>,
    right: &mut (impl ParallelExtend<T::Right> + Send),
    items: impl ParallelIterator<Item = T>,
) {
    left.par_extend(Lefts { items, right });
}

fn len_of_each_side<I: ParallelIterator<Item: Divide>>(items: &I) -> Option<usize> {
    if I::Item::BOTH { items.opt_len() } else { None }
}

struct Lefts<'a, I, B> {
    items: I,
    right: &'a mut B,
}

impl<T, I, B> ParallelIterator for Lefts<'_, I, B>
where
    T: Divide,
    I: ParallelIterator<Item = T>,
    B: ParallelExtend<T::Right> + Send,
{
    type Item = T::Left;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<T::Left>>(self, left: C) -> C::Result {
        let mut left_result = None;
        self.right.par_extend(Rights {
            items: self.items,
            left,
            left_result: &mut left_result,
        });
        left_result.expect("the second collection of a pair did not run the iterator it was given")
    }

    #[inline]
    fn opt_len(&self) -> Option<usize> {
        len_of_each_side(&self.items)
    }
}

struct Rights<'a, I, A, R> {
    items: I,
    left: A,
    left_result: &'a mut Option<R>,
}

impl<T, I, A, R> ParallelIterator for Rights<'_, I, A, R>
where
    T: Divide,
    I: ParallelIterator<Item = T>,
    A: UnindexedConsumer<T::Left> + Consumer<T::Left, Result = R>,
    R: Send,
{
    type Item = T::Right;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<T::Right>>(self, right: C) -> C::Result {
        let (left, right) = self.items.drive_unindexed(Pair(self.left, right));
        *self.left_result = Some(left);
        right
    }

    #[inline]
    fn opt_len(&self) -> Option<usize> {
        len_of_each_side(&self.items)
    }
}

/// Makes a collection where [`extend_both`] would extend one.
struct Made<C>(Option<C>);

par_extend! {
    [T: Send, C: FromParallelIterator<T>] Made<C>: T, |made, items| made.0 = Some(items.collect());
}

macro_rules! pair_of {
    ($($item:ty),*) => {$(
        par_extend! {
            [L: Send, R: Send, A: Send + ParallelExtend<L>, B: Send + ParallelExtend<R>] (A, B): $item,
                |(left, right), items| extend_both(left, right, items);
        }

        impl<L: Send, R: Send, A, B> FromParallelIterator<$item> for (A, B)
        where
            A: Send + FromParallelIterator<L>,
            B: Send + FromParallelIterator<R>,
        {
            #[inline]
            fn from_par_iter<I: IntoParallelIterator<Item = $item>>(par_iter: I) -> Self {
                let (mut left, mut right) = (Made(None), Made(None));
                extend_both(&mut left, &mut right, par_iter.into_par_iter());
                (left.0.zip(right.0))
                    .expect("the first collection of a pair did not run the iterator it was given")
            }
        }
    )*};
}

pair_of!((L, R), Either<L, R>);

#[inline]
pub(in crate::iter) fn extend_default<I: ParallelIterator, C>(items: I) -> C
where
    C: Default + ParallelExtend<I::Item>,
{
    let mut collection = C::default();
    collection.par_extend(items);
    collection
}

#[inline]
pub(in crate::iter) fn side_by<T>(goes_left: impl Fn(&T) -> bool) -> impl Fn(T) -> Either<T, T> {
    move |item| match goes_left(&item) {
        true => Either::Left(item),
        false => Either::Right(item),
    }
}

#[track_caller]
pub(in crate::iter) fn unzip_into_vecs<A: Send, B: Send>(
    items: impl IndexedParallelIterator<Item = (A, B)>,
    left: &mut Vec<A>,
    right: &mut Vec<B>,
) {
    let len = items.len();
    left.clear();
    right.clear();
    append_in_place(left, len, |left_slots| {
        let mut left_written = None;
        append_in_place(right, len, |right_slots| {
            let written = items.drive(Pair(left_slots, right_slots));
            left_written = Some(written.0);
            written.1
        });
        left_written.expect("the items have run")
    });
}
