//! Collecting into the types that hold nothing, or only wrap a collection.

use super::{from_extend, par_extend};
use crate::iter::{
    Either, FromParallelIterator, IntoParallelIterator, ParallelExtend, ParallelIterator,
};
use std::borrow::Cow;

par_extend! {
    [] (): (), |_, items| items.for_each(drop);
    [T: Send, L: ParallelExtend<T>, R: ParallelExtend<T>] Either<L, R>: T, |either, items| match either {
        Either::Left(left) => left.par_extend(items),
        Either::Right(right) => right.par_extend(items),
    };
}

from_extend! {
    [] (): ();
}

impl<C, T: Send> FromParallelIterator<T> for Cow<'_, C>
where
    C: ToOwned<Owned: FromParallelIterator<T>> + ?Sized,
{
    #[inline]
    fn from_par_iter<I: IntoParallelIterator<Item = T>>(par_iter: I) -> Self {
        Cow::Owned(C::Owned::from_par_iter(par_iter))
    }

    #[inline]
    fn tine_from_hoped<I: ParallelIterator<Item = T>>(
        items: I,
        len: Option<usize>,
    ) -> Option<Self> {
        C::Owned::tine_from_hoped(items, len).map(Cow::Owned)
    }
}
