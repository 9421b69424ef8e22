//! The one splitter: it decides where every source is cut.
//!
//! A loop runs as *blocks*, and everything outside the running blocks can be stolen. The first
//! block is one item, so two slow items run at once; later ones grow (`pace`). Inside a block the
//! loop is std's. One folder serves all the blocks that a thread runs in a row.
//!
//! Cuts that `with_max_len` demands come first, as joins. Then tine's own types are *peeled*: the
//! owner takes blocks off the front while thieves take halves off the back (`peel`). Other types
//! may be costly to cut or to start, so they are *halved* recursively into few blocks (`halve`).
//! A loop with a thread limit is cut beforehand, and its blocks are dealt out (`ration`). A search
//! for the first or last hit is first cut into growing windows (`seek`).

mod halve;
mod pace;
mod peel;
mod plan;
mod ration;
mod seek;

use super::{
    Consumer, Cutting, Folder, Producer, ProducerCallback, Reducer, UnindexedConsumer,
    UnindexedProducer,
};
use crate::iter::IndexedParallelIterator;
use crate::pool::{self, Here};
use plan::{Plan, Step};

/// Runs `par_iter` into `consumer`. An indexed iterator's `drive` methods can simply call this.
///
/// Its use is like that of [`bridge_unindexed`] in the [module's example](super).
#[inline]
pub fn bridge<I, C>(par_iter: I, consumer: C) -> C::Result
where
    I: IndexedParallelIterator,
    C: Consumer<I::Item>,
{
    struct Bridge<C>(usize, C);

    impl<T, C: Consumer<T>> ProducerCallback<T> for Bridge<C> {
        type Output = C::Result;

        #[inline]
        fn callback<P: Producer<Item = T>>(self, producer: P) -> C::Result {
            bridge_source(self.0, producer, self.1)
        }
    }

    let len = par_iter.len();
    par_iter.with_producer(Bridge(len, consumer))
}

/// Runs `producer`, which has `len` items, into `consumer`.
///
/// Its use is like that of [`bridge_unindexed`] in the [module's example](super).
#[inline]
pub fn bridge_producer_consumer<P, C>(len: usize, producer: P, consumer: C) -> C::Result
where
    P: Producer,
    C: Consumer<P::Item>,
{
    bridge_source(len, producer, consumer)
}

/// Runs `producer` into `consumer`, with a few cuts for each thread, and more after each steal.
///
/// The [module's example](super) shows it.
pub fn bridge_unindexed<P, C>(producer: P, consumer: C) -> C::Result
where
    P: UnindexedProducer,
    C: UnindexedConsumer<P::Item>,
{
    planned(0, 1, (producer, consumer), halve::unindexed)
}

/// Whether a loop of `len` items should run as one block, without a look at the pool.
#[inline(always)]
pub(crate) fn is_too_short_to_share(len: usize) -> bool {
    len <= 1 || (len <= pace::PLAIN_BLOCK && pool::is_plain())
}

/// What the splitter needs of a producer. Its positions need not be items: a text is cut by bytes.
pub(crate) trait Source: Send + Sized {
    type Item;
    const CUTS: Cutting = Cutting::CHEAP;

    fn cut_at(self, position: usize) -> (Self, Self);

    fn feed<F: Folder<Self::Item>>(self, folder: F) -> F;

    /// The shortest part, which is at least one, and the longest.
    #[inline]
    fn limits(&self) -> (usize, usize) {
        (1, usize::MAX)
    }

    fn thread_limit(&self) -> usize {
        usize::MAX
    }
}

impl<P: Producer> Source for P {
    type Item = P::Item;
    const CUTS: Cutting = P::CUTTING;

    #[inline]
    fn cut_at(self, position: usize) -> (P, P) {
        self.split_at(position)
    }

    #[inline]
    fn feed<F: Folder<P::Item>>(self, folder: F) -> F {
        self.fold_with(folder)
    }

    #[inline]
    fn limits(&self) -> (usize, usize) {
        (self.min_len().max(1), self.max_len())
    }

    fn thread_limit(&self) -> usize {
        self.max_threads()
    }
}

/// Runs `source`, which has `len` positions, into `consumer`.
#[inline]
pub(crate) fn bridge_source<S: Source, C: Consumer<S::Item>>(
    len: usize,
    source: S,
    consumer: C,
) -> C::Result {
    let (min, max) = source.limits();
    let piece = Piece {
        len,
        source,
        consumer,
    };
    if const { S::CUTS.rationed } {
        ration::run(piece, min, max)
    } else if const { S::CUTS.capped } {
        // With this many forced pieces, each is as short as a block would be.
        let block = (len > max).then(|| plan::longest_block(len, pool::current_num_threads()));
        piece.force(min, max, block.unwrap_or(1))
    } else {
        piece.adapt(min)
    }
}

/// A part of a source, and the matching part of the consumer.
struct Piece<S, C> {
    len: usize,
    source: S,
    consumer: C,
}

impl<S: Source, C: Consumer<S::Item>> Piece<S, C> {
    #[inline]
    fn can_halve(&self, min: usize) -> bool {
        self.len / 2 >= min && !self.consumer.full()
    }

    #[inline]
    fn cut_at(self, position: usize) -> (Self, Self, C::Reducer) {
        let sources = self.source.cut_at(position);
        let consumers = self.consumer.split_at(position);
        let left = Piece {
            len: position,
            source: sources.0,
            consumer: consumers.0,
        };
        let right = Piece {
            len: self.len - position,
            source: sources.1,
            consumer: consumers.1,
        };
        (left, right, consumers.2)
    }

    /// The first `len` positions, and the rest with the reducer, unless there is none worth running.
    #[inline(never)]
    fn cut_unless_whole(self, len: usize) -> (Self, Option<(Self, C::Reducer)>) {
        if len == self.len || self.consumer.full() {
            return (self, None);
        }
        let (front, rest, reducer) = self.cut_at(len);
        (front, Some((rest, reducer)))
    }

    #[inline]
    fn halve(self) -> (Self, Self, C::Reducer) {
        let middle = self.len / 2;
        self.cut_at(middle)
    }

    #[inline]
    fn run_whole(self) -> C::Result {
        let is_full = self.consumer.full();
        let folder = self.consumer.into_folder();
        match is_full {
            true => folder.complete(),
            false => self.source.feed(folder).complete(),
        }
    }

    /// Halves down to `max`. Each side gets its own folder, and runs even if the other panics.
    fn force(self, min: usize, max: usize, block: usize) -> C::Result {
        if self.len > max && self.can_halve(min) {
            let (left, right, reducer) = self.halve();
            let (left, right) = pool::join(
                move || left.force(min, max, block),
                move || right.force(min, max, block),
            );
            reducer.reduce(left, right)
        } else if S::CUTS.exact || self.len <= block {
            self.run_whole()
        } else {
            self.adapt(min)
        }
    }

    #[inline]
    fn adapt(self, min: usize) -> C::Result {
        if const { C::SEEKS.is_some() } {
            seek::run(self, min)
        } else {
            self.share(min)
        }
    }

    #[inline]
    fn share(self, min: usize) -> C::Result {
        if !self.can_halve(min) || is_too_short_to_share(self.len) {
            self.run_whole()
        } else if const { S::CUTS.cheap && C::HANDS_OVER } {
            peel::run(self, min)
        } else {
            planned(self.len, min, self, halve::indexed)
        }
    }
}

/// Runs `split` as a loop of `len` items. It gives `None` only when a panic is on its way up.
#[inline]
fn planned<T: Send, R: Send>(
    len: usize,
    min: usize,
    input: T,
    split: impl Fn(&Here<'_>, &Plan, T) -> Option<R> + Send,
) -> R {
    let mut root = Root {
        input: Some(input),
        split,
        result: None,
    };
    plan::run_loop(len, min, &mut root);
    root.result.unwrap_or_else(|| stopped_without_a_panic())
}

struct Root<T, F, R> {
    input: Option<T>,
    split: F,
    result: Option<R>,
}

impl<T, F: Fn(&Here<'_>, &Plan, T) -> Option<R>, R> Step for Root<T, F, R> {
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        if let Some(input) = self.input.take() {
            self.result = (self.split)(here, plan, input);
        }
    }
}

#[cold]
fn stopped_without_a_panic() -> ! {
    unreachable!("only a panic stops a loop")
}
