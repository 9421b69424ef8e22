//! Two consumers side by side, each taking its share of every item.

use crate::iter::Either;
use crate::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use crate::iter::total::by_words;

/// An item with a part for one of two sides, or for each.
pub(super) trait Divide: Send {
    type Left: Send;
    type Right: Send;

    /// Whether each side gets a part of every item.
    const BOTH: bool;

    fn divide(self) -> (Option<Self::Left>, Option<Self::Right>);
}

impl<L: Send, R: Send> Divide for (L, R) {
    type Left = L;
    type Right = R;
    const BOTH: bool = true;

    #[inline]
    fn divide(self) -> (Option<L>, Option<R>) {
        (Some(self.0), Some(self.1))
    }
}

impl<L: Send, R: Send> Divide for Either<L, R> {
    type Left = L;
    type Right = R;
    const BOTH: bool = false;

    #[inline]
    fn divide(self) -> (Option<L>, Option<R>) {
        match self {
            Either::Left(left) => (Some(left), None),
            Either::Right(right) => (None, Some(right)),
        }
    }
}

/// Two consumers, folders or reducers.
pub(super) struct Pair<A, B>(pub(super) A, pub(super) B);

impl<T: Divide, A: Consumer<T::Left>, B: Consumer<T::Right>> Consumer<T> for Pair<A, B> {
    type Folder = Pair<A::Folder, B::Folder>;
    type Reducer = Pair<A::Reducer, B::Reducer>;
    type Result = (A::Result, B::Result);
    const TINE_HANDS_OVER: bool = A::TINE_HANDS_OVER && B::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = A::TINE_STOPS_EARLY && B::TINE_STOPS_EARLY;

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer) {
        let (a, b) = (self.0.split_at(index), self.1.split_at(index));
        (Pair(a.0, b.0), Pair(a.1, b.1), Pair(a.2, b.2))
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Pair(self.0.into_folder(), self.1.into_folder())
    }

    #[inline]
    fn full(&self) -> bool {
        self.0.full() && self.1.full()
    }

    #[inline]
    fn tine_hand_over(&mut self, len: usize, folder: &mut Self::Folder) {
        self.0.tine_hand_over(len, &mut folder.0);
        self.1.tine_hand_over(len, &mut folder.1);
    }
}

impl<T, A, B> UnindexedConsumer<T> for Pair<A, B>
where
    T: Divide,
    A: UnindexedConsumer<T::Left>,
    B: UnindexedConsumer<T::Right>,
{
    fn split_off_left(&self) -> Self {
        Pair(self.0.split_off_left(), self.1.split_off_left())
    }

    fn to_reducer(&self) -> Self::Reducer {
        Pair(self.0.to_reducer(), self.1.to_reducer())
    }
}

#[inline(always)]
fn offer<T, F: Folder<T>>(folder: F, part: Option<T>) -> F {
    match part {
        Some(part) if !folder.full() => folder.consume(part),
        _ => folder,
    }
}

impl<T: Divide, A: Folder<T::Left>, B: Folder<T::Right>> Folder<T> for Pair<A, B> {
    type Result = (A::Result, B::Result);

    #[inline(always)]
    fn consume(self, item: T) -> Self {
        let (left, right) = item.divide();
        let Pair(first, second) = by_words(self);
        by_words(Pair(
            by_words(offer(first, left)),
            by_words(offer(second, right)),
        ))
    }

    #[inline]
    fn complete(self) -> Self::Result {
        (self.0.complete(), self.1.complete())
    }

    #[inline]
    fn full(&self) -> bool {
        self.0.full() && self.1.full()
    }
}

impl<L, R, A: Reducer<L>, B: Reducer<R>> Reducer<(L, R)> for Pair<A, B> {
    fn reduce(self, left: (L, R), right: (L, R)) -> (L, R) {
        (
            self.0.reduce(left.0, right.0),
            self.1.reduce(left.1, right.1),
        )
    }
}
