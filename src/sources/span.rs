//! The producers behind both kinds of range.

use super::integer::Integer;
use crate::iter::plumbing::{
    Cutting, End, Folder, Producer, UnindexedConsumer, UnindexedProducer, bridge_producer_consumer,
    bridge_unindexed, merge, split_off_first,
};

/// `len` values from `first` on. It is its own sequential iterator.
pub(super) struct Steps<T> {
    first: T,
    len: usize,
}

impl<T: Integer> Steps<T> {
    #[inline]
    fn new(first: T, len: usize) -> Self {
        Steps { first, len }
    }
}

impl<T: Integer> Producer for Steps<T> {
    type Item = T;
    type IntoIter = Self;
    const TINE_CUTTING: Cutting = T::CUTTING;
    const TINE_COPIES: bool = true;

    #[inline]
    fn tine_copy(&self) -> Self {
        Steps::new(self.first, self.len)
    }

    #[inline]
    fn into_iter(self) -> Self {
        self
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let rest = Steps::new(self.first.forward(index as u128), self.len - index);
        (Steps::new(self.first, index), rest)
    }

    #[inline]
    fn fold_with<F: Folder<T>>(self, folder: F) -> F {
        T::feed(self, folder)
    }
}

impl<T: Integer> Iterator for Steps<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        let value = self.first;
        self.first = value.forward(1);
        Some(value)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.len = self.len.saturating_sub(skipped);
        self.first = self.first.forward(skipped as u128);
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl<T: Integer> DoubleEndedIterator for Steps<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.first.forward(self.len as u128))
    }

    #[inline]
    fn nth_back(&mut self, skipped: usize) -> Option<T> {
        self.len = self.len.saturating_sub(skipped);
        self.next_back()
    }
}

impl<T: Integer> ExactSizeIterator for Steps<T> {}

/// A range of any length: its first value, and how many follow that one, unless it is empty.
#[derive(Clone, Copy)]
pub(super) struct Span<T> {
    pub(super) first: T,
    pub(super) more: Option<u128>,
}

impl<T: Integer> Span<T> {
    #[inline]
    pub(super) fn len(self) -> Option<usize> {
        let fitting = |more| usize::try_from(more).ok()?.checked_add(1);
        self.more.map_or(Some(0), fitting)
    }

    #[inline]
    #[track_caller]
    pub(super) fn steps(self) -> Steps<T> {
        Steps::new(
            self.first,
            (self.len()).expect("overflow: the length of this range does not fit in usize"),
        )
    }

    #[inline]
    pub(super) fn drive<C: UnindexedConsumer<T>>(self, consumer: C) -> C::Result {
        if const { size_of::<T>() >= size_of::<usize>() } && self.len().is_none() {
            return match C::TINE_SEEKS {
                Some(End::Front) => self.drive_from_front(consumer),
                _ => bridge_unindexed(self, consumer),
            };
        }
        let steps = self.steps();
        bridge_producer_consumer(steps.len(), steps, consumer)
    }

    /// Runs parts that have a length one after another, so that all threads stay near the front.
    fn drive_from_front<C: UnindexedConsumer<T>>(mut self, consumer: C) -> C::Result {
        let mut done = None;
        while self.len().is_none() && !consumer.full() {
            let (len, reducer) = (usize::MAX / 2, consumer.to_reducer());
            let part = Steps::new(self.first, len);
            let result = bridge_producer_consumer(len, part, split_off_first(&consumer));
            done = merge(reducer, done, Some(result));
            self.first = self.first.forward(len as u128);
            self.more = self.more.map(|more| more - len as u128);
        }
        let (len, reducer) = (self.len().unwrap_or(0), consumer.to_reducer());
        let last = bridge_producer_consumer(len, Steps::new(self.first, len), consumer);
        merge(reducer, done, Some(last)).expect("one side has a result")
    }
}

impl<T: Integer> UnindexedProducer for Span<T> {
    type Item = T;

    fn split(self) -> (Self, Option<Self>) {
        let Some(more @ 1..) = self.more else {
            return (self, None);
        };
        let span = |first, more| Span {
            first,
            more: Some(more),
        };
        let right = span(self.first.forward(more / 2 + 1), (more - 1) / 2);
        (span(self.first, more / 2), Some(right))
    }

    fn fold_with<F: Folder<T>>(mut self, mut folder: F) -> F {
        while let Some(more) = self.more.filter(|_| !folder.full()) {
            let len = usize::try_from(more.saturating_add(1)).unwrap_or(usize::MAX);
            folder = folder.consume_iter(Steps::new(self.first, len));
            self.first = self.first.forward(len as u128);
            self.more = more.checked_sub(len as u128);
        }
        folder
    }
}

/// Defines `Iter` for a kind of range, given its [`Span`], and its producer if that is not the span's.
macro_rules! range_source {
    ($range:ident, |$this:ident| $span:expr $(, |$steps:ident| $producer:expr)?) => {
        use super::integer::Integer;
        use super::span::Span;
        use crate::iter::plumbing::{Consumer, ProducerCallback, UnindexedConsumer, bridge};
        use crate::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

        /// A parallel iterator over a range of integers or characters.
        ///
        /// A range with more than `usize::MAX` values works until something needs its length, as
        /// `zip` and `enumerate` do; that panics.
        #[derive(Clone, Debug)]
        pub struct Iter<T>($range<T>);

        impl<T: Integer> Iter<T> {
            #[inline]
            fn span(&self) -> Span<T> {
                let $this = &self.0;
                $span
            }
        }

        impl<T> IntoParallelIterator for $range<T>
        where
            Iter<T>: ParallelIterator,
        {
            type Iter = Iter<T>;
            type Item = <Iter<T> as ParallelIterator>::Item;

            #[inline]
            fn into_par_iter(self) -> Iter<T> {
                Iter(self)
            }
        }

        impl<T: Integer> ParallelIterator for Iter<T> {
            type Item = T;

            #[inline]
            fn drive_unindexed<C: UnindexedConsumer<T>>(self, consumer: C) -> C::Result {
                self.span().drive(consumer)
            }

            #[inline]
            fn opt_len(&self) -> Option<usize> {
                self.span().len()
            }

            crate::iter::source::feeds_in_turn!();
        }

        impl<T: Integer> IndexedParallelIterator for Iter<T> {
            #[inline]
            fn len(&self) -> usize {
                self.span().steps().len()
            }

            #[inline]
            fn drive<C: Consumer<T>>(self, consumer: C) -> C::Result {
                bridge(self, consumer)
            }

            #[inline]
            fn with_producer<CB: ProducerCallback<T>>(self, callback: CB) -> CB::Output {
                let producer = self.span().steps();
                $(let ($this, $steps) = (self.0, producer);
                let producer = $producer;)?
                callback.callback(producer)
            }
        }
    };
}
pub(super) use range_source;
