//! Collecting `Result`s or `Option`s into one, which fails as the first failing item does.

use crate::iter::plumbing::{self, Consumer, Folder, Reducer, UnindexedConsumer};
use crate::iter::rank::{Best, FIRST, Mark, Rank};
use crate::iter::{FromParallelIterator, IntoParallelIterator, ParallelIterator};
use crate::unwind::{or, then_drop};
use std::iter;
use std::marker::PhantomData;

/// Gives the first error in the order of the items. Items after it may or may not be computed.
impl<C: FromParallelIterator<T>, T: Send, E: Send> FromParallelIterator<Result<T, E>>
    for Result<C, E>
{
    #[inline]
    fn from_par_iter<I: IntoParallelIterator<Item = Result<T, E>>>(par_iter: I) -> Self {
        let (base, mut error) = (par_iter.into_par_iter(), None);
        let len = base.opt_len();
        let values = Values {
            base,
            error: &mut error,
        };
        let collection = C::tine_from_hoped(values, len);
        match error {
            Some(error) => then_drop(Err(error), collection),
            None => Ok(collection.expect("a parallel iterator gave fewer items than it promised")),
        }
    }
}

/// Gives `None` if any item is. Items after the first such may or may not be computed.
impl<C: FromParallelIterator<T>, T: Send> FromParallelIterator<Option<T>> for Option<C> {
    #[inline]
    fn from_par_iter<I: IntoParallelIterator<Item = Option<T>>>(par_iter: I) -> Self {
        fn as_result<T>(item: Option<T>) -> Result<T, ()> {
            item.ok_or(())
        }
        Result::from_par_iter(par_iter.into_par_iter().map(as_result)).ok()
    }
}

/// The values before the first error, and perhaps some after it.
struct Values<'a, I, E> {
    base: I,
    error: &'a mut Option<E>,
}

impl<I: ParallelIterator<Item = Result<T, E>>, T: Send, E: Send> ParallelIterator
    for Values<'_, I, E>
{
    type Item = T;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<T>>(self, base: C) -> C::Result {
        let best = Best::default();
        let rank = Rank::whole(&best);
        let (result, end) = self.base.drive_unindexed(UntilError { base, rank });
        if let Some(End::Failed(error)) = end {
            *self.error = Some(error);
        }
        result
    }
}

/// Why a part makes all later ones irrelevant.
enum End<E> {
    Failed(E),
    /// The collection wants no more, as an inner `Result` that has failed. Later errors don't count.
    Full,
}

struct UntilError<'a, C> {
    base: C,
    rank: Rank<'a, FIRST>,
}

struct Unwrapping<'a, F, E> {
    base: F,
    mark: Mark<'a, FIRST>,
    error: Option<E>,
}

struct FirstEnd<R, E>(R, PhantomData<E>);

impl<'a, T, E: Send, C: Consumer<T>> Consumer<Result<T, E>> for UntilError<'a, C> {
    type Folder = Unwrapping<'a, C::Folder, E>;
    type Reducer = FirstEnd<C::Reducer, E>;
    type Result = (C::Result, Option<End<E>>);
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_SEEKS: Option<plumbing::End> = Some(plumbing::End::Front);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer) {
        let ((left, right, reducer), ranks) =
            (self.base.split_at(index), self.rank.split_at(index));
        let part = |base, rank| UntilError { base, rank };
        let reducer = FirstEnd(reducer, PhantomData);
        (part(left, ranks.0), part(right, ranks.1), reducer)
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Unwrapping {
            base: self.base.into_folder(),
            mark: self.rank.mark(),
            error: None,
        }
    }

    #[inline]
    fn full(&self) -> bool {
        self.rank.mark().is_beaten() || self.base.full()
    }

    #[inline]
    fn tine_hand_over(&mut self, len: usize, folder: &mut Self::Folder) {
        self.base.tine_hand_over(len, &mut folder.base);
    }
}

impl<T, E: Send, C: UnindexedConsumer<T>> UnindexedConsumer<Result<T, E>> for UntilError<'_, C> {
    fn split_off_left(&self) -> Self {
        UntilError {
            base: self.base.split_off_left(),
            rank: self.rank.split_off_left(),
        }
    }

    fn to_reducer(&self) -> Self::Reducer {
        FirstEnd(self.base.to_reducer(), PhantomData)
    }
}

/// Made here, so that the closure's type does not depend on the iterator's and the folder's.
#[inline]
fn unwrapper<T, E>(
    mark: Mark<'_, FIRST>,
    error: &mut Option<E>,
) -> impl FnMut(Result<T, E>) -> Option<T> {
    move |item| match item {
        Ok(value) => (!mark.is_beaten()).then_some(value),
        Err(first) => {
            mark.report_hit();
            *error = Some(first);
            None
        }
    }
}

impl<T, E, F: Folder<T>> Folder<Result<T, E>> for Unwrapping<'_, F, E> {
    type Result = (F::Result, Option<End<E>>);

    #[inline]
    fn consume(self, item: Result<T, E>) -> Self {
        self.consume_iter(iter::once(item))
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = Result<T, E>>>(mut self, items: I) -> Self {
        if self.error.is_none() && !self.base.full() {
            let values = (items.into_iter()).map_while(unwrapper(self.mark, &mut self.error));
            self.base = self.base.consume_iter(values.fuse());
        } else {
            drop(items);
        }
        self
    }

    #[inline]
    fn complete(self) -> Self::Result {
        let end = (self.error.map(End::Failed)).or(self.base.full().then_some(End::Full));
        (self.base.complete(), end)
    }

    #[inline]
    fn full(&self) -> bool {
        self.error.is_some() || self.mark.is_beaten() || self.base.full()
    }
}

impl<T, E, R: Reducer<T>> Reducer<(T, Option<End<E>>)> for FirstEnd<R, E> {
    fn reduce(self, left: (T, Option<End<E>>), right: (T, Option<End<E>>)) -> (T, Option<End<E>>) {
        (self.0.reduce(left.0, right.0), or(left.1, right.1))
    }
}
