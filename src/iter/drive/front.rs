//! Cutting batches off the front of each kind of source, for a consumer that streams.

use super::piece::Piece;
use super::source::Source;
use super::stream::{self, Batch, Limits};
use crate::iter::plumbing::{
    Consumer, Folder, JobState, UnindexedConsumer, UnindexedProducer, promise_order,
    split_off_first,
};
use crate::unwind::{catch, then_drop};
use std::panic::resume_unwind;

/// The most positions in a batch, and in an inner loop that is not shared amid quick items.
const LONGEST: usize = 4096;

/// A producer without a length is taken to have this many positions, and to halve evenly.
const ASSUMED_LEN: usize = 1 << 24;

const NO_LIMITS: Limits = Limits {
    longest: LONGEST,
    may_overrun: false,
    threads: usize::MAX,
};

/// Halves the first of some batches until it is short enough. They stand last first.
fn shorten_first<T, B, C: Consumer<T>>(
    rest: &mut Vec<Batch<B, C>>,
    longest: usize,
    halve: impl Fn(Batch<B, C>) -> (Batch<B, C>, Option<Batch<B, C>>),
) -> Option<Batch<B, C>> {
    let mut first = rest.pop()?;
    while first.len > longest && !first.consumer.full() {
        promise_order(&first.consumer);
        let later;
        (first, later) = halve(first);
        let Some(later) = later else { break };
        rest.push(later);
    }
    if first.consumer.full() {
        rest.clear();
    }
    Some(first)
}

pub(super) fn indexed<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
) -> C::Result {
    let max = piece.source.limits().1;
    if piece.len <= LONGEST.min(max) && JobState::current().is_quick {
        return piece.run_whole();
    }
    let limits = Limits {
        may_overrun: min > LONGEST || (S::CUTS.exact && max > LONGEST),
        threads: piece.source.thread_limit().min(piece.len.max(1)),
        ..NO_LIMITS
    };
    let to_batch = |piece: Piece<S, C>| Batch {
        len: piece.len,
        items: piece.source,
        consumer: piece.consumer,
    };
    let to_piece = |batch: Batch<S, C>| Piece {
        len: batch.len,
        source: batch.items,
        consumer: batch.consumer,
    };
    let halve = |batch| match to_piece(batch) {
        piece if piece.can_halve(min) => {
            let (left, right, _) = piece.halve();
            (to_batch(left), Some(to_batch(right)))
        }
        piece => (to_batch(piece), None),
    };
    let sequencer = piece.consumer.tine_place().sequencer;
    let mut rest = vec![to_batch(piece)];
    let longest = |wanted: usize| if S::CUTS.exact { max } else { wanted.min(max) };
    let cut = |wanted| shorten_first(&mut rest, longest(wanted), halve);
    let result = stream::run(sequencer, limits, cut, |batch| to_piece(batch).run_whole());
    then_drop(result, rest)
}

pub(super) fn unindexed<P: UnindexedProducer, C: UnindexedConsumer<P::Item>>(
    producer: P,
    consumer: C,
) -> C::Result {
    let batch = |len, items, consumer| Batch {
        len,
        items,
        consumer,
    };
    let feed = |batch: Batch<P, C>| match batch.consumer.into_folder() {
        folder if folder.full() => then_drop(folder, batch.items).complete(),
        folder => batch.items.fold_with(folder).complete(),
    };
    if JobState::current().is_quick {
        return feed(batch(ASSUMED_LEN, producer, consumer));
    }
    let halve = |whole: Batch<P, C>| match whole.items.split() {
        (left, Some(right)) => (
            batch(whole.len / 2, left, whole.consumer.split_off_left()),
            Some(batch(whole.len / 2, right, whole.consumer)),
        ),
        (all, None) => (batch(whole.len, all, whole.consumer), None),
    };
    let limits = Limits {
        longest: ASSUMED_LEN,
        may_overrun: true,
        ..NO_LIMITS
    };
    let sequencer = consumer.tine_place().sequencer;
    let mut rest = vec![batch(ASSUMED_LEN, producer, consumer)];
    let cut = |wanted| shorten_first(&mut rest, wanted, halve);
    then_drop(stream::run(sequencer, limits, cut, feed), rest)
}

/// Reads `items` on this thread.
pub(in crate::iter) fn sequential<I: Iterator<Item: Send>, C: UnindexedConsumer<I::Item>>(
    mut items: I,
    consumer: C,
) -> C::Result {
    if JobState::current().is_quick {
        return consumer.into_folder().consume_iter(items).complete();
    }
    let sequencer = consumer.tine_place().sequencer;
    let (mut rest, mut panic) = (Some(consumer), None);
    let cut = |wanted| {
        let later = rest.take()?;
        let (source, mut items) = (items.by_ref(), Vec::new());
        if !later.full() {
            panic = catch(|| items.extend(source.take(wanted))).err();
        }
        let consumer = match items.len() == wanted && panic.is_none() {
            true => split_off_first(rest.insert(later)),
            false => later,
        };
        Some(Batch {
            len: items.len(),
            items,
            consumer,
        })
    };
    let feed = |batch: Batch<_, C>| {
        let folder = batch.consumer.into_folder();
        folder.consume_iter(batch.items).complete()
    };
    let result = stream::run(sequencer, NO_LIMITS, cut, feed);
    if let Some(payload) = panic {
        resume_unwind(payload);
    }
    then_drop(result, (items, rest))
}
