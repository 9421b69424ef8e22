//! Adaptors that turn each item into a parallel iterator.
//!
//! Most inner iterators are short, and feed the outer one's running folder directly. The others
//! borrow that folder (`lent`), and a new one is started only after a part has run elsewhere.

use super::adapt::{Adapt, Op};
use super::flat_iter::ArraysOp;
use super::lent::Lender;
use crate::iter::plumbing::{
    Consumer, End, Folder, UnindexedConsumer, is_too_short_to_share, merge, streams_through,
};
use crate::iter::{IntoParallelIterator, ParallelIterator};
use crate::unwind::then_drop;
use std::fmt;

/// The iterator of [`flat_map`](ParallelIterator::flat_map).
pub type FlatMap<I, F> = Nested<I, FlatMapOp<F>>;
/// The iterator of [`flatten`](ParallelIterator::flatten).
pub type Flatten<I> = Nested<I, FlattenOp>;

/// How an item becomes an inner iterator.
pub trait Expand<T>: Sync + Send {
    type Inner: IntoParallelIterator;

    fn expand(&self, item: T) -> Self::Inner;
}

#[derive(Clone, Debug)]
pub struct FlatMapOp<F>(pub(crate) F);

impl<T, Inner: IntoParallelIterator, F: Fn(T) -> Inner + Sync + Send> Expand<T> for FlatMapOp<F> {
    type Inner = Inner;

    #[inline]
    fn expand(&self, item: T) -> Inner {
        self.0(item)
    }
}

#[derive(Clone, Debug)]
pub struct FlattenOp;

impl<T: IntoParallelIterator> Expand<T> for FlattenOp {
    type Inner = T;

    #[inline]
    fn expand(&self, item: T) -> T {
        item
    }
}

/// With this many arrays, every thread has work even if none of them is cut.
const MANY_ARRAYS: usize = 1024;
const LONGEST_UNCUT: usize = 16;

pub(super) type ItemOf<E, T> = <<E as Expand<T>>::Inner as IntoParallelIterator>::Item;

/// A parallel iterator over the items of inner parallel iterators.
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone)]
pub struct Nested<I, E> {
    pub(crate) base: I,
    pub(crate) expand: E,
}

impl<I: fmt::Debug, E> fmt::Debug for Nested<I, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug_adaptor::<E>(&self.base, f)
    }
}

impl<I: ParallelIterator, E: Expand<I::Item>> ParallelIterator for Nested<I, E> {
    type Item = ItemOf<E, I::Item>;

    fn drive_unindexed<C: UnindexedConsumer<Self::Item>>(self, consumer: C) -> C::Result {
        if const { <E::Inner as IntoParallelIterator>::Iter::TINE_IS_ARRAY }
            && self.opt_len().is_some()
        {
            return Adapt::new(self.base, ArraysOp(self.expand)).drive_unindexed(consumer);
        }
        let result = self.base.drive_unindexed(Outer(consumer, &self.expand));
        then_drop(result, self.expand)
    }

    /// Known for many short arrays, so that they are collected in place.
    #[inline]
    fn opt_len(&self) -> Option<usize> {
        if const { !<E::Inner as IntoParallelIterator>::Iter::TINE_IS_ARRAY } {
            return None;
        }
        let each = <ArraysOp<E> as Op<I::Item>>::fanout().filter(|&len| len <= LONGEST_UNCUT)?;
        let arrays = self.base.opt_len().filter(|&len| len >= MANY_ARRAYS)?;
        arrays.checked_mul(each)
    }
}

struct Outer<'a, C, E>(C, &'a E);

impl<'a, T, E: Expand<T>, C: UnindexedConsumer<ItemOf<E, T>>> Consumer<T> for Outer<'a, C, E> {
    type Folder = Flattening<'a, C, C::Folder, C::Result, E>;
    type Reducer = C::Reducer;
    type Result = C::Result;
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY;
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;
    const TINE_MAY_GROW: bool = C::TINE_MAY_GROW;

    streams_through!(0: C, expands: true);

    fn split_at(self, index: usize) -> (Self, Self, C::Reducer) {
        let (left, right, reducer) = self.0.split_at(index);
        (Outer(left, self.1), Outer(right, self.1), reducer)
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Flattening {
            done: None,
            lender: Lender::new(self.0),
            expand: self.1,
        }
    }

    #[inline]
    fn full(&self) -> bool {
        self.0.full()
    }
}

impl<T, E: Expand<T>, C: UnindexedConsumer<ItemOf<E, T>>> UnindexedConsumer<T> for Outer<'_, C, E> {
    fn split_off_left(&self) -> Self {
        Outer(self.0.split_off_left(), self.1)
    }

    fn to_reducer(&self) -> C::Reducer {
        self.0.to_reducer()
    }
}

struct Flattening<'a, C, F, R, E> {
    /// The result of everything before the lender's running folder.
    done: Option<R>,
    lender: Lender<C, F>,
    expand: &'a E,
}

impl<C, F, R, E> Flattening<'_, C, F, R, E> {
    /// Runs an inner iterator that may be shared, after the items of `running`.
    #[inline(never)]
    fn share<U>(&mut self, running: F, inner: impl ParallelIterator<Item = U>) -> F
    where
        C: UnindexedConsumer<U, Folder = F, Result = R>,
        F: Folder<U, Result = R>,
    {
        self.lender.put_folder(running);
        let elsewhere = inner.drive_unindexed(self.lender.lend());
        // A consumer that cannot hand over may hold items back until its folder ends.
        if elsewhere.is_some() || (!C::TINE_HANDS_OVER && C::TINE_STOPS_EARLY) {
            self.close(elsewhere);
        }
        self.lender.take_or_start_folder()
    }

    /// Ends the running folder, and appends its result and then `later`.
    #[inline(never)]
    fn close<U>(&mut self, later: Option<R>)
    where
        C: UnindexedConsumer<U, Folder = F, Result = R>,
        F: Folder<U, Result = R>,
    {
        for result in [self.lender.take_folder().map(F::complete), later] {
            self.done = merge(self.lender.reducer(), self.done.take(), result);
        }
    }
}

impl<T, E, C, F, R> Folder<T> for Flattening<'_, C, F, R, E>
where
    E: Expand<T>,
    C: UnindexedConsumer<ItemOf<E, T>, Folder = F, Result = R>,
    F: Folder<ItemOf<E, T>, Result = R>,
{
    type Result = R;

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter([item])
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let mut running = self.lender.take_or_start_folder();
        for item in items {
            let inner = self.expand.expand(item).into_par_iter();
            running = match is_too_short_to_share(inner.tine_len_in_turn()) {
                true => inner.tine_feed_in_turn::<C>(running),
                false => self.share(running, inner),
            };
            if running.full() {
                break;
            }
        }
        self.lender.put_folder(running);
        self
    }

    fn complete(mut self) -> R {
        self.close(None);
        match self.done {
            Some(done) => then_drop(done, self.lender),
            None => self.lender.into_consumer().into_folder().complete(),
        }
    }

    #[inline]
    fn full(&self) -> bool {
        C::TINE_STOPS_EARLY && self.lender.is_full()
    }
}
