//! Putting a separator between items.

use super::interleave::Alternating;
use super::reshape::Shape;
use crate::iter::plumbing::{
    Consumer, End, Folder, Producer, ProducerCallback, Reducer, UnindexedConsumer, bridge,
    cut_without_position, streams_through,
};
use crate::iter::repeated::Repeated;
use crate::iter::total::by_words;
use crate::iter::{IndexedParallelIterator, ParallelIterator, ordered};
use crate::unwind::then_drop;
use std::cell::Cell;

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
        if base.opt_len().is_some() {
            return base.drive_unindexed(Spaced {
                base: consumer,
                separator,
                is_first: true,
            });
        }
        if const { C::TINE_STREAMING.is_on() } {
            return separate_in_turn(base, separator, consumer.into_folder());
        }
        let whole = base.drive_unindexed(Separated::new(consumer, separator, true));
        whole.after_gap(false)
    }

    fn opt_len(&self) -> Option<usize> {
        with_gaps(self.base.opt_len()?)
    }
}

/// For a consumer that streams, which could not wait for a reducer to fill a [`Gap`].
fn separate_in_turn<I, F>(items: I, separator: I::Item, base: F) -> F::Result
where
    I: ParallelIterator<Item: Clone>,
    F: Folder<I::Item>,
{
    let mut folder = Some(Separating {
        base,
        separator,
        started: false,
    });
    ordered::feed(items, |item| {
        folder = folder.take().map(|folder| folder.consume(item));
        folder.as_ref().is_some_and(|folder| !folder.full())
    });
    folder.expect("only a panic takes the folder").complete()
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

impl<C, T> Spaced<C, T> {
    /// Moves past `items`, and gives their number with their separators.
    #[inline]
    fn pass(&mut self, items: usize) -> usize {
        let len = items.saturating_mul(2).saturating_sub(self.is_first.into());
        self.is_first &= items == 0;
        len
    }
}

impl<T: Clone + Send, C: Consumer<T>> Consumer<T> for Spaced<C, T> {
    type Folder = Separating<C::Folder, T>;
    type Reducer = C::Reducer;
    type Result = C::Result;
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY;
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;

    streams_through!(base: C, expands: false);

    fn split_at(mut self, index: usize) -> (Self, Self, Self::Reducer) {
        let (is_first, len) = (self.is_first, self.pass(index));
        let (left, right, reducer) = self.base.split_at(len);
        let right = Spaced {
            base: right,
            separator: self.separator.clone(),
            is_first: self.is_first,
        };
        let left = Spaced {
            base: left,
            separator: self.separator,
            is_first,
        };
        (left, right, reducer)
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
        let len = self.pass(len);
        self.base.tine_hand_over(len, &mut folder.base);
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

/// For a base without a length. Only a reducer can know whether a separator belongs before a part.
/// But a reducer has no place among the items, so each part keeps one free: its [`Gap`].
struct Separated<C, T> {
    base: C,
    separator: T,
    is_first: Cell<bool>,
}

impl<C, T> Separated<C, T> {
    fn new(base: C, separator: T, is_first: bool) -> Self {
        Separated {
            base,
            separator,
            is_first: Cell::new(is_first),
        }
    }
}

impl<T: Clone + Send, C: UnindexedConsumer<T>> Consumer<T> for Separated<C, T> {
    type Folder = AfterGap<C, T>;
    type Reducer = Adjoin<C::Reducer>;
    type Result = Part<C, T>;
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY;
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;

    fn split_at(self, _: usize) -> (Self, Self, Self::Reducer) {
        let (left, reducer) = (self.split_off_left(), self.to_reducer());
        (left, self, reducer)
    }

    fn into_folder(self) -> Self::Folder {
        let gap = || Gap(self.base.split_off_left(), self.separator.clone());
        AfterGap {
            gap: (!self.is_first.get()).then(gap),
            items: Separating {
                base: self.base.into_folder(),
                separator: self.separator,
                started: false,
            },
        }
    }

    fn full(&self) -> bool {
        self.base.full()
    }
}

impl<T: Clone + Send, C: UnindexedConsumer<T>> UnindexedConsumer<T> for Separated<C, T> {
    fn split_off_left(&self) -> Self {
        let (base, separator) = (self.base.split_off_left(), self.separator.clone());
        Separated::new(base, separator, self.is_first.replace(false))
    }

    fn to_reducer(&self) -> Self::Reducer {
        Adjoin(self.base.to_reducer())
    }
}

/// The consumer of the place just before a part, and the separator that it may get.
struct Gap<C, T>(C, T);

struct AfterGap<C: Consumer<T>, T> {
    gap: Option<Gap<C, T>>,
    items: Separating<C::Folder, T>,
}

impl<T: Clone, C: Consumer<T>> Folder<T> for AfterGap<C, T> {
    type Result = Part<C, T>;

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter([item])
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        self.items = self.items.consume_iter(items);
        self
    }

    fn complete(self) -> Part<C, T> {
        Part {
            has_items: self.items.started,
            result: self.items.complete(),
            gap: self.gap,
        }
    }

    #[inline]
    fn full(&self) -> bool {
        self.items.full()
    }
}

struct Part<C: Consumer<T>, T> {
    /// The first part has none.
    gap: Option<Gap<C, T>>,
    has_items: bool,
    result: C::Result,
}

impl<T, C: UnindexedConsumer<T>> Part<C, T> {
    /// The result, with the separator before it if an item comes before this part's.
    fn after_gap(self, follows_item: bool) -> C::Result {
        let Some(Gap(consumer, separator)) = self.gap else {
            return self.result;
        };
        let is_due = follows_item && self.has_items && !consumer.full();
        let (separator, reducer) = (is_due.then_some(separator), consumer.to_reducer());
        let gap = consumer.into_folder().consume_iter(separator).complete();
        reducer.reduce(gap, self.result)
    }
}

struct Adjoin<R>(R);

impl<T, C: UnindexedConsumer<T>> Reducer<Part<C, T>> for Adjoin<C::Reducer> {
    fn reduce(self, left: Part<C, T>, right: Part<C, T>) -> Part<C, T> {
        let has_items = left.has_items || right.has_items;
        let later = right.after_gap(left.has_items);
        Part {
            result: self.0.reduce(left.result, later),
            gap: left.gap,
            has_items,
        }
    }
}

struct Separating<F, T> {
    base: F,
    separator: T,
    started: bool,
}

impl<T: Clone, F: Folder<T>> Folder<T> for Separating<F, T> {
    type Result = F::Result;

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
        then_drop(self.base.complete(), self.separator)
    }

    #[inline]
    fn full(&self) -> bool {
        self.base.full()
    }
}
