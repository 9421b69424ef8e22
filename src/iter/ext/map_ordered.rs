//! Mapping a sequential stream in parallel, in order and in constant memory.
//!
//! Items travel in batches that take some microseconds each. When a whole window would take less
//! than sharing it costs, the caller maps it alone.

use crate::iter::batch::{BatchSize, WORTH_SHARING};
use crate::iter::call::lent;
use crate::iter::halt::Halt;
use crate::pool::{self, Relay};
use crate::sync::Stamp;
use crate::unwind::{Payload, catch, discard, then_drop};
use std::iter::Fuse;
use std::panic::resume_unwind;
use std::time::Duration;

/// An item that takes less than this is cheaper to map than to send.
const WORTH_SHARING_EACH: Duration = Duration::from_nanos(12);
/// A source that takes this long for a batch is waiting for input, so results should not wait for it.
const SLOW_SOURCE: Duration = Duration::from_micros(200);
/// The most items in a batch.
const LARGEST_BATCH: usize = 1024;
/// A caller that works alone reads the clock once in this many items.
const TIMED_EVERY: usize = 512;

/// Adds [`par_map_ordered`](Self::par_map_ordered) to every sequential iterator.
pub trait ParallelMapOrdered: Iterator + Sized {
    /// Applies `map` to the items in parallel, and gives `consume` the results in their order.
    ///
    /// The source and `consume` stay on the calling thread, so they need not be `Send`, and may
    /// block without holding up the pool. At most `window` items have been taken from the source and
    /// not yet given to `consume`, so an endless source runs in constant memory. When `consume`
    /// returns, the work stops, and items that were read ahead are dropped.
    ///
    /// # Panics
    ///
    /// If `window` is zero. A panic in `map` comes out where its result would have, or at the end if
    /// `consume` stops before that.
    ///
    /// # Examples
    ///
    /// ```
    /// use tine::prelude::*;
    /// let lines = "3\n14\n15".lines();
    /// let doubled = lines.par_map_ordered(
    ///     64,
    ///     |line| line.parse::<u32>().unwrap() * 2,
    ///     |results| results.map(|n| n.to_string()).collect::<Vec<_>>().join(" "),
    /// );
    /// assert_eq!(doubled, "6 28 30");
    /// ```
    #[track_caller]
    #[inline]
    fn par_map_ordered<U, R, M, C>(self, window: usize, map: M, consume: C) -> R
    where
        Self::Item: Send,
        U: Send,
        M: Fn(Self::Item) -> U + Sync,
        C: FnOnce(&mut dyn Iterator<Item = U>) -> R,
    {
        assert!(window != 0, "par_map_ordered: window must not be zero");
        let closed = Halt::default();
        let work = |batch: &mut Batch<Self::Item, U>| batch.run(&map, &closed);
        let result = pool::relay(&work, &|| true, |relay| {
            let mut stream = Stream {
                source: self.fuse(),
                relay,
                map: &map,
                window,
                in_flight: 0,
                current: Batch::new(),
                size: BatchSize::FIRST,
                alone: false,
                untimed: 0,
            };
            let outcome = catch(|| consume(&mut stream));
            closed.set();
            stream.finish(outcome)
        });
        then_drop(result, map)
    }
}

impl<I: Iterator> ParallelMapOrdered for I {}

struct Batch<T, U> {
    inputs: Vec<T>,
    /// Last first, so that each is one `pop`.
    outputs: Vec<U>,
    /// Comes after the outputs.
    panic: Option<Payload>,
    len: usize,
    read_in: Duration,
    mapped_in: Duration,
}

impl<T, U> Batch<T, U> {
    fn new() -> Self {
        Batch {
            inputs: Vec::new(),
            outputs: Vec::new(),
            panic: None,
            len: 0,
            read_in: Duration::ZERO,
            mapped_in: Duration::ZERO,
        }
    }

    #[inline]
    fn read(&mut self, source: &mut impl Iterator<Item = T>, most: usize) {
        self.inputs.extend(source.take(most));
        self.len = self.inputs.len();
    }

    fn run(&mut self, map: &impl Fn(T) -> U, closed: &Halt) {
        let start = Stamp::now();
        let inputs = self.inputs.drain(..).take_while(|_| !closed.is_set());
        self.outputs.reserve(self.len);
        self.panic = catch(|| self.outputs.extend(inputs.map(lent(map)))).err();
        self.outputs.reverse();
        self.mapped_in = start.elapsed();
    }

    #[inline]
    fn run_quickly(&mut self, map: &impl Fn(T) -> U) {
        self.panic = catch(|| self.outputs.extend(self.inputs.drain(..).map(lent(map)))).err();
        self.outputs.reverse();
    }
}

struct Stream<'a, 'r, 'scope, I: Iterator, U, M> {
    source: Fuse<I>,
    relay: &'a mut Relay<'r, 'scope, Batch<I::Item, U>>,
    map: &'a M,
    window: usize,
    /// Items in the relay.
    in_flight: usize,
    /// The batch whose results are being given out.
    current: Batch<I::Item, U>,
    size: BatchSize,
    /// Whether the items are too cheap to share.
    alone: bool,
    untimed: usize,
}

impl<I: Iterator<Item: Send>, U: Send, M: Fn(I::Item) -> U> Iterator
    for Stream<'_, '_, '_, I, U, M>
{
    type Item = U;

    #[inline]
    fn next(&mut self) -> Option<U> {
        if self.current.outputs.is_empty() {
            self.advance();
        }
        self.current.outputs.pop()
    }
}

impl<I: Iterator<Item: Send>, U: Send, M: Fn(I::Item) -> U> Stream<'_, '_, '_, I, U, M> {
    /// Makes `current` a batch with results, unless the source has ended.
    #[inline(never)]
    fn advance(&mut self) {
        while self.current.outputs.is_empty() {
            if let Some(payload) = self.current.panic.take() {
                resume_unwind(payload);
            }
            if self.alone && self.in_flight == 0 && self.work_alone() {
                continue;
            }
            if !self.alone {
                self.read_ahead();
            }
            let Some(batch) = self.relay.pop() else {
                return;
            };
            self.in_flight -= batch.len;
            self.current = batch;
            self.adapt();
        }
    }

    /// Maps the next batch on this thread. False if it had to be queued, or there is none.
    #[inline]
    fn work_alone(&mut self) -> bool {
        let is_timed = self.untimed >= TIMED_EVERY;
        let clock = || {
            if is_timed {
                Stamp::now()
            } else {
                Stamp::LONG_AGO
            }
        };
        let (batch, start) = (&mut self.current, clock());
        batch.read(&mut self.source, self.size.len);
        let read = clock();
        if batch.len == 0 {
            return false;
        }
        if !self.relay.run_here(|| batch.run_quickly(self.map)) {
            self.in_flight += batch.len;
            self.relay.push(std::mem::replace(batch, Batch::new()));
            return false;
        }
        self.untimed += batch.len;
        if is_timed {
            (batch.read_in, batch.mapped_in) = (read.since(start), read.elapsed());
            self.untimed = 0;
            self.adapt();
        }
        true
    }

    fn read_ahead(&mut self) {
        let threads = self.relay.threads();
        let size = self.size.len.min(self.window.div_ceil(2 * threads));
        // Batches that are too small waste time, and very many would only use memory.
        let batches = threads * if self.size.is_growing { 2 } else { 64 };
        let most = self.window.min(size * batches);
        while self.in_flight + size <= most {
            let (mut batch, start) = (Batch::new(), Stamp::now());
            batch.read(&mut self.source, size);
            batch.read_in = start.elapsed();
            let (len, was_slow) = (batch.len, batch.read_in > SLOW_SOURCE);
            if len == 0 {
                return;
            }
            self.in_flight += len;
            self.relay.push(batch);
            if was_slow && (threads == 1 || self.relay.is_oldest_done()) {
                return;
            }
        }
    }

    /// Chooses the next batches from how long the current one took.
    fn adapt(&mut self) {
        let batch = &self.current;
        let time = batch.read_in.max(batch.mapped_in);
        self.size = BatchSize::after(batch.len, time, self.window.min(LARGEST_BATCH));
        let mapping = batch.mapped_in.as_secs_f32() / batch.len as f32;
        let is_cheap = mapping < WORTH_SHARING_EACH.as_secs_f32()
            || mapping * (self.window as f32) < WORTH_SHARING.as_secs_f32();
        self.alone = is_cheap || self.relay.threads() == 1;
    }

    /// Stops the work, and passes on the consumer's panic, or else one that it did not get to.
    fn finish<R>(mut self, mut outcome: Result<R, Payload>) -> R {
        self.relay.cancel_unstarted();
        let later = std::iter::from_fn(|| self.relay.pop()).map(|batch| batch.panic);
        for payload in [self.current.panic.take()]
            .into_iter()
            .chain(later)
            .flatten()
        {
            match outcome {
                Ok(_) => outcome = Err(payload),
                Err(_) => discard(payload),
            }
        }
        then_drop(
            outcome.unwrap_or_else(|payload| resume_unwind(payload)),
            self,
        )
    }
}
