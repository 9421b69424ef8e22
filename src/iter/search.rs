//! The consumer behind every method that can stop at a hit: a match, or an error.

use super::ParallelIterator;
use super::fallible::Try;
use super::plumbing::{Consumer, End, Folder, Reducer, UnindexedConsumer, consume_in_strides};
use super::rank::{Best, FIRST, LAST, Mark, Rank, Want};
use super::total::try_fold;
use crate::iter::call::lent;
use crate::unwind::{or, then_drop};
use std::marker::PhantomData;
use std::ops::ControlFlow::{Break, Continue};

/// A fold whose total can turn into a hit.
trait Quest<T>: Sync + Sized {
    type Total: Send;
    /// `None` if a hit is unusual, as an error is, so that all the items will probably run.
    const SEEKS: Option<End> = None;
    fn start(&self) -> Self::Total;
    /// Takes items up to a hit. It gets a total that is one already only if the last hit is wanted.
    fn run(&self, total: Self::Total, items: &mut impl Iterator<Item = T>) -> Self::Total;
    fn merge(&self, left: Self::Total, right: Self::Total) -> Self::Total;
    fn is_hit(total: &Self::Total) -> bool;

    #[inline]
    fn pursue<const WANT: Want>(self, items: impl ParallelIterator<Item = T>) -> Self::Total {
        let total = items.drive_unindexed(Search::<Self, WANT> {
            quest: &self,
            rank: Rank::whole(&Best::default()),
        });
        then_drop(total, self)
    }
}

struct Search<'a, Q, const WANT: Want> {
    quest: &'a Q,
    rank: Rank<'a, WANT>,
}

struct Searching<'a, Q: Quest<T>, T, const WANT: Want> {
    quest: &'a Q,
    mark: Mark<'a, WANT>,
    total: Q::Total,
}

struct Merge<'a, Q, T>(&'a Q, PhantomData<fn(T)>);

impl<'a, Q: Quest<T>, T, const WANT: Want> Consumer<T> for Search<'a, Q, WANT> {
    type Folder = Searching<'a, Q, T, WANT>;
    type Reducer = Merge<'a, Q, T>;
    type Result = Q::Total;
    const TINE_HANDS_OVER: bool = true;
    const TINE_SEEKS: Option<End> = Q::SEEKS;

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer) {
        let (quest, (left, right)) = (self.quest, self.rank.split_at(index));
        let part = |rank| Search { quest, rank };
        (part(left), part(right), Merge(quest, PhantomData))
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Searching {
            quest: self.quest,
            mark: self.rank.mark(),
            total: self.quest.start(),
        }
    }

    #[inline]
    fn full(&self) -> bool {
        self.rank.mark().is_beaten()
    }
}

impl<Q: Quest<T>, T, const WANT: Want> UnindexedConsumer<T> for Search<'_, Q, WANT> {
    fn split_off_left(&self) -> Self {
        Search {
            quest: self.quest,
            rank: self.rank.split_off_left(),
        }
    }

    fn to_reducer(&self) -> Self::Reducer {
        Merge(self.quest, PhantomData)
    }
}

impl<Q: Quest<T>, T> Reducer<Q::Total> for Merge<'_, Q, T> {
    fn reduce(self, left: Q::Total, right: Q::Total) -> Q::Total {
        self.0.merge(left, right)
    }
}

impl<Q: Quest<T>, T, const WANT: Want> Searching<'_, Q, T, WANT> {
    /// Takes items up to a hit, without a look at the other parts.
    #[inline(always)]
    fn take(mut self, mut items: impl Iterator<Item = T>) -> Self {
        let had_hit = Q::is_hit(&self.total);
        if WANT == LAST || !had_hit {
            self.total = self.quest.run(self.total, &mut items);
        }
        if !had_hit && Q::is_hit(&self.total) {
            self.mark.report_hit();
        }
        then_drop(self, items)
    }
}

impl<Q: Quest<T>, T, const WANT: Want> Folder<T> for Searching<'_, Q, T, WANT> {
    type Result = Q::Total;

    #[inline]
    fn consume(self, item: T) -> Self {
        self.take(std::iter::once(item))
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(self, items: I) -> Self {
        consume_in_strides(self, items, |search, items| search.take(items))
    }

    #[inline]
    fn complete(self) -> Q::Total {
        self.total
    }

    #[inline]
    fn full(&self) -> bool {
        (WANT != LAST && Q::is_hit(&self.total)) || self.mark.is_beaten()
    }
}

struct Find<F, const WANT: Want>(F);

impl<T, R: Send, F: Fn(T) -> Option<R> + Sync, const WANT: Want> Quest<T> for Find<F, WANT> {
    type Total = Option<R>;
    const SEEKS: Option<End> = match WANT {
        FIRST => Some(End::Front),
        LAST => Some(End::Back),
        _ => None,
    };

    fn start(&self) -> Option<R> {
        None
    }

    #[inline]
    fn run(&self, found: Option<R>, items: &mut impl Iterator<Item = T>) -> Option<R> {
        match WANT {
            LAST => items.fold(found, |found, item| or(self.0(item), found)),
            _ => items.find_map(lent(&self.0)),
        }
    }

    fn merge(&self, left: Option<R>, right: Option<R>) -> Option<R> {
        if WANT == LAST {
            or(right, left)
        } else {
            or(left, right)
        }
    }

    #[inline]
    fn is_hit(found: &Option<R>) -> bool {
        found.is_some()
    }
}

#[inline]
pub(super) fn find_map<const WANT: Want, T, R: Send>(
    items: impl ParallelIterator<Item = T>,
    test: impl Fn(T) -> Option<R> + Sync,
) -> Option<R> {
    Find::<_, WANT>(test).pursue::<WANT>(items)
}

/// Unlike std's `filter` and `take_while`, it drops an item before a fold's total is on its way out.
#[inline]
pub(super) fn keep_if<T>(test: impl Fn(&T) -> bool) -> impl Fn(T) -> Option<T> {
    move |item| test(&item).then_some(item)
}

#[inline]
pub(super) fn position_if<T>(test: impl Fn(T) -> bool) -> impl Fn((usize, T)) -> Option<usize> {
    move |(position, item)| test(item).then_some(position)
}

#[inline]
pub(super) fn gives<const ANSWER: bool, T>(test: impl Fn(T) -> bool) -> impl Fn(T) -> Option<()> {
    move |item| (test(item) == ANSWER).then_some(())
}

struct TryReduce<ID, OP>(ID, OP);

impl<R, ID, OP> Quest<R> for TryReduce<ID, OP>
where
    R: Try + Send,
    ID: Fn() -> R::Output + Sync,
    OP: Fn(R::Output, R::Output) -> R + Sync,
{
    type Total = R;
    const SEEKS: Option<End> = Some(End::Front);

    fn start(&self) -> R {
        R::from_output(self.0())
    }

    #[inline]
    fn run(&self, total: R, items: &mut impl Iterator<Item = R>) -> R {
        try_fold(items, total, |total, item| extend(total, item, &self.1))
    }

    fn merge(&self, left: R, right: R) -> R {
        combine(left, right, &self.1)
    }

    #[inline]
    fn is_hit(total: &R) -> bool {
        total.is_failure()
    }
}

#[inline]
fn combine<R: Try>(left: R, right: R, op: &impl Fn(R::Output, R::Output) -> R) -> R {
    match left.branch() {
        Continue(left) => extend(left, right, op),
        Break(failure) => then_drop(failure, right),
    }
}

#[inline]
fn extend<R: Try>(left: R::Output, right: R, op: &impl Fn(R::Output, R::Output) -> R) -> R {
    match right.branch() {
        Continue(right) => op(left, right),
        Break(failure) => then_drop(failure, left),
    }
}

#[inline]
pub(super) fn try_reduce<R: Try + Send>(
    items: impl ParallelIterator<Item = R>,
    identity: impl Fn() -> R::Output + Sync,
    op: impl Fn(R::Output, R::Output) -> R + Sync,
) -> R {
    TryReduce(identity, op).pursue::<FIRST>(items)
}

/// The first failure, or else success.
#[inline]
pub(super) fn try_all<R: Try<Output = ()> + Send>(items: impl ParallelIterator<Item = R>) -> R {
    fn succeed<R: Try<Output = ()>>((): (), (): ()) -> R {
        R::from_output(())
    }
    try_reduce(items, <()>::default, succeed)
}

struct TryReduceWith<OP>(OP);

impl<R: Try + Send, OP: Fn(R::Output, R::Output) -> R + Sync> Quest<R> for TryReduceWith<OP> {
    type Total = Option<R>;
    const SEEKS: Option<End> = Some(End::Front);

    fn start(&self) -> Option<R> {
        None
    }

    #[inline]
    fn run(&self, total: Option<R>, items: &mut impl Iterator<Item = R>) -> Option<R> {
        let first = total.or_else(|| items.next())?;
        Some(try_fold(items, first, |total, item| {
            extend(total, item, &self.0)
        }))
    }

    #[inline]
    fn merge(&self, left: Option<R>, right: Option<R>) -> Option<R> {
        match (left, right) {
            (Some(left), Some(right)) => Some(combine(left, right, &self.0)),
            (only, None) | (None, only) => only,
        }
    }

    #[inline]
    fn is_hit(total: &Option<R>) -> bool {
        total.as_ref().is_some_and(R::is_failure)
    }
}

#[inline]
pub(super) fn try_reduce_with<R: Try + Send>(
    items: impl ParallelIterator<Item = R>,
    op: impl Fn(R::Output, R::Output) -> R + Sync,
) -> Option<R> {
    TryReduceWith(op).pursue::<FIRST>(items)
}
