//! The consumer that fills a sequencer's segments.

use super::segments::{Segments, State};
use super::sequencer::{CHUNK, InOrder};
use crate::iter::plumbing::{
    Consumer, End, Folder, Place, Reducer, SegmentId, Sequencer, Streaming, UnindexedConsumer,
};
use crate::sync::{Stamp, clock};
use std::cell::Cell;
use std::mem;
use std::time::Duration;

/// A folder that has held items for this long passes them on at its next look.
const LONGEST_HELD: Duration = Duration::from_millis(1);

/// The right to add to a segment, which ends when this is dropped.
pub(super) struct Part<'a, 'd, T> {
    sequencer: &'a InOrder<'d, T>,
    segment: Cell<SegmentId>,
    /// Whether the left side of the next cut will be run first.
    is_order_promised: Cell<bool>,
    items: Vec<T>,
    /// The number of items at which to think of passing them on.
    next_look: usize,
    passed_on: Stamp,
    /// How the segment ends if this is dropped now.
    ending: State,
}

impl<'a, 'd, T> Part<'a, 'd, T> {
    pub(super) fn whole(sequencer: &'a InOrder<'d, T>) -> Self {
        Part::of(sequencer, Segments::<T>::FIRST)
    }

    fn of(sequencer: &'a InOrder<'d, T>, segment: SegmentId) -> Self {
        Part {
            sequencer,
            segment: Cell::new(segment),
            is_order_promised: Cell::new(false),
            items: Vec::new(),
            next_look: 1,
            passed_on: Stamp::LONG_AGO,
            ending: State::Ended,
        }
    }

    #[cold]
    fn look(&mut self) {
        let len = self.items.len();
        let is_late = clock::is_fast() && self.passed_on.elapsed() > LONGEST_HELD;
        self.next_look = if is_late { 1 } else { CHUNK.min(8 * len) };
        if is_late || len == CHUNK {
            let items = mem::replace(&mut self.items, Vec::with_capacity(self.next_look));
            self.sequencer.append_more(self.segment.get(), items);
            self.passed_on = Stamp::now_if_fast();
        }
    }
}

impl<T> Drop for Part<'_, '_, T> {
    fn drop(&mut self) {
        let items = mem::take(&mut self.items);
        (self.sequencer).append(self.segment.get(), items, self.ending);
    }
}

pub(super) struct Nothing;

impl Reducer<()> for Nothing {
    fn reduce(self, (): (), (): ()) {}
}

impl<T: Send> Consumer<T> for Part<'_, '_, T> {
    type Folder = Self;
    type Reducer = Nothing;
    type Result = ();
    const TINE_HANDS_OVER: bool = true;
    const TINE_SEEKS: Option<End> = Some(End::Front);
    const TINE_STREAMING: Streaming = Streaming::Bounded;

    fn split_at(self, _: usize) -> (Self, Self, Nothing) {
        (self.split_off_left(), self, Nothing)
    }

    fn into_folder(mut self) -> Self {
        self.sequencer.check_thread();
        if self.sequencer.is_crowded() {
            self.sequencer.wait_for_front(self.segment.get());
        }
        (self.ending, self.passed_on) = (State::Broken, Stamp::now_if_fast());
        self
    }

    #[inline]
    fn full(&self) -> bool {
        self.sequencer.is_stopped()
    }

    fn tine_place<'place>(&self) -> Place<'place>
    where
        Self: 'place,
    {
        self.sequencer.check_thread();
        self.is_order_promised.set(true);
        Place {
            sequencer: self.sequencer,
            segment: self.segment.get(),
        }
    }
}

impl<T: Send> UnindexedConsumer<T> for Part<'_, '_, T> {
    fn split_off_left(&self) -> Self {
        let later = (self.sequencer).cut(self.segment.get(), self.is_order_promised.take());
        Part::of(self.sequencer, self.segment.replace(later))
    }

    fn to_reducer(&self) -> Nothing {
        Nothing
    }
}

impl<T> Folder<T> for Part<'_, '_, T> {
    type Result = ();

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter([item])
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let items = items.into_iter();
        let room = CHUNK - self.items.len();
        self.items.reserve(items.size_hint().0.min(room));
        for item in items {
            self.items.push(item);
            if self.items.len() == self.next_look {
                self.look();
            }
            if self.sequencer.is_stopped() {
                break;
            }
        }
        self
    }

    fn complete(mut self) {
        self.ending = State::Ended;
    }

    #[inline]
    fn full(&self) -> bool {
        self.sequencer.is_stopped()
    }
}
