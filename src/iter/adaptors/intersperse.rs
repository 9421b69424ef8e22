//! Putting a separator between items.

use super::interleave::Alternating;
use super::reshape::Shape;
use crate::iter::plumbing::{
    Consumer, End, Folder, Producer, ProducerCallback, Reducer, UnindexedConsumer, bridge,
    cut_without_position,
};
use crate::iter::repeated::Repeated;
use crate::iter::total::by_words;
use crate::iter::{IndexedParallelIterator, ParallelIterator};
use crate::unwind::then_drop;

/// The iterator of [`intersperse`](ParallelIterator::intersperse).
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone, Debug)]
pub struct Intersperse<I: ParallelIterator> {
    pub(crate) base: I,
    pub(crate) separator: I::Item,
}

impl<I: ParallelIterator<Item: Clone>> ParallelIterator for Intersperse<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        let Intersperse { base, separator } = self;
        let (result, _) = match base.opt_len() {
            Some(_) => base.drive_unindexed(Spaced {
                base: consumer,
                separator,
                is_first: true,
            }),
            None => base.drive_unindexed(Separated(consumer, separator)),
        };
        result
    }

    fn opt_len(&self) -> Option<usize> {
        with_gaps(self.base.opt_len()?)
    }
}

fn with_gaps(items: usize) -> Option<usize> {
    items.checked_add(items.saturating_sub(1))
}

impl<I: IndexedParallelIterator<Item: Clone>> IndexedParallelIterator for Intersperse<I> {
    #[track_caller]
    fn len(&self) -> usize {
        let len = with_gaps(self.base.len());
        len.expect("overflow: the length of this `intersperse` does not fit in usize")
    }

    fn drive<C: Consumer<I::Item>>(self, consumer: C) -> C::Result {
        bridge(self, consumer)
    }

    fn with_producer<CB: ProducerCallback<I::Item>>(self, callback: CB) -> CB::Output {
        Separator(self.separator).wrap_iter(self.base, callback)
    }
}

struct Separator<T>(T);

impl<T: Clone + Send> Shape<T> for Separator<T> {
    type Out = T;

    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        let gaps = len.saturating_sub(1);
        callback.callback(Alternating::new(
            base,
            Repeated::new(self.0, gaps),
            (len, gaps),
            true,
        ))
    }
}

/// For a base that is cut at true positions: each item but the very first has a separator before it.
struct Spaced<C, T> {
    base: C,
    separator: T,
    is_first: bool,
}

impl<T: Clone + Send, C: Consumer<T>> Consumer<T> for Spaced<C, T> {
    type Folder = Separating<C::Folder, T>;
    type Reducer = Adjoin<C::Reducer>;
    type Result = (C::Result, bool);
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY;
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;

    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer) {
        let Spaced {
            base,
            separator,
            is_first,
        } = self;
        let (left, right, reducer) =
            base.split_at(index.saturating_mul(2).saturating_sub(is_first.into()));
        let right = Spaced {
            base: right,
            separator: separator.clone(),
            is_first: is_first && index == 0,
        };
        (
            Spaced {
                base: left,
                separator,
                is_first,
            },
            right,
            Adjoin(reducer),
        )
    }

    fn into_folder(self) -> Self::Folder {
        Separating {
            base: self.base.into_folder(),
            separator: self.separator,
            started: !self.is_first,
        }
    }

    fn full(&self) -> bool {
        self.base.full()
    }

    #[inline]
    fn tine_hand_over(&mut self, len: usize, folder: &mut Self::Folder) {
        self.base
            .tine_hand_over(len.saturating_mul(2), &mut folder.base);
    }
}

impl<T: Clone + Send, C: Consumer<T>> UnindexedConsumer<T> for Spaced<C, T> {
    fn split_off_left(&self) -> Self {
        cut_without_position()
    }

    fn to_reducer(&self) -> Self::Reducer {
        cut_without_position()
    }
}

struct Adjoin<R>(R);

impl<T, R: Reducer<T>> Reducer<(T, bool)> for Adjoin<R> {
    fn reduce(self, left: (T, bool), right: (T, bool)) -> (T, bool) {
        (self.0.reduce(left.0, right.0), left.1 || right.1)
    }
}

/// A consumer and the separator. Its result also says whether there was any item, because only the
/// reducer can know whether a separator belongs between two parts. It serves as that reducer too.
struct Separated<C, T>(C, T);

impl<T: Clone + Send, C: UnindexedConsumer<T>> Consumer<T> for Separated<C, T> {
    type Folder = Separating<C::Folder, T>;
    type Reducer = Self;
    type Result = (C::Result, bool);
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY;
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;

    fn split_at(self, _: usize) -> (Self, Self, Self) {
        let (left, between) = (self.split_off_left(), self.split_off_left());
        (left, self, between)
    }

    fn into_folder(self) -> Self::Folder {
        Separating {
            base: self.0.into_folder(),
            separator: self.1,
            started: false,
        }
    }

    fn full(&self) -> bool {
        self.0.full()
    }
}

impl<T: Clone + Send, C: UnindexedConsumer<T>> UnindexedConsumer<T> for Separated<C, T> {
    fn split_off_left(&self) -> Self {
        Separated(self.0.split_off_left(), self.1.clone())
    }

    fn to_reducer(&self) -> Self {
        self.split_off_left()
    }
}

impl<T, C: UnindexedConsumer<T>> Reducer<(C::Result, bool)> for Separated<C, T> {
    fn reduce(self, left: (C::Result, bool), right: (C::Result, bool)) -> (C::Result, bool) {
        let (inner, outer) = (self.0.to_reducer(), self.0.to_reducer());
        let mut front = left.0;
        if left.1 && right.1 {
            front = inner.reduce(front, self.0.into_folder().consume(self.1).complete());
        } else {
            drop((self.0, self.1, inner));
        }
        (outer.reduce(front, right.0), left.1 || right.1)
    }
}

struct Separating<F, T> {
    base: F,
    separator: T,
    started: bool,
}

impl<T: Clone, F: Folder<T>> Folder<T> for Separating<F, T> {
    type Result = (F::Result, bool);

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter([item])
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let mut items = items.into_iter();
        if !self.started {
            let Some(first) = items.next() else {
                return then_drop(self, items);
            };
            (self.base, self.started) = (self.base.consume(first), true);
        }
        while !self.base.full()
            && let Some(item) = items.next()
        {
            self.base = by_words(self.base.consume_iter([self.separator.clone(), item]));
        }
        then_drop(self, items)
    }

    fn complete(self) -> Self::Result {
        then_drop((self.base.complete(), self.started), self.separator)
    }

    #[inline]
    fn full(&self) -> bool {
        self.base.full()
    }
}
