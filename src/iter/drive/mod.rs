//! The ways to run a loop: they decide where every source is cut, and on which threads.
//!
//! A loop runs as *blocks*, and everything outside the running blocks can be stolen. The first
//! block is one item, so two slow items run at once; later ones grow (`pace`). Inside a block the
//! loop is std's. One folder serves all the blocks that a thread runs in a row.
//!
//! Cuts that `with_max_len` demands come first, as joins. Then tine's own types are *peeled*: the
//! owner takes blocks off the front while thieves take parts off the back (`peel`). Other types
//! may be costly to cut or to start, so they are *halved* recursively into few blocks (`halve`).
//! A loop with a thread limit is cut beforehand, and its blocks are dealt out in order (`deal`), as
//! are those of a loop that stops at its first hit and cannot be peeled. A search for the last hit
//! is first cut into growing windows (`seek`). A peeled fold that gets slower as its total grows is
//! cut into short runs (`growth`). For a consumer that streams, batches are cut off the front
//! (`front`), and a window of them runs at a time (`stream`).

mod choose;
mod deal;
pub(super) mod front;
mod growth;
mod halve;
mod pace;
mod part;
mod peel;
mod piece;
mod plain;
mod plan;
mod seam;
mod seek;
mod source;
mod stream;
mod summed;

use super::plumbing::{
    Consumer, End, Producer, ProducerCallback, UnindexedConsumer, UnindexedProducer,
};
use crate::iter::IndexedParallelIterator;
use crate::iter::adaptors::panic_fuse::SharedFuse;
use crate::iter::halt::Halt;
use choose::Driver;
pub(crate) use choose::is_too_short_to_share;
use piece::Piece;
pub(crate) use source::Source;

/// Runs `par_iter` into `consumer`. An indexed iterator's `drive` methods can simply call this.
///
/// Its use is like that of [`bridge_unindexed`] in the [module's example](super::plumbing).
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
/// Its use is like that of [`bridge_unindexed`] in the [module's example](super::plumbing).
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
/// The [module's example](super::plumbing) shows it.
pub fn bridge_unindexed<P, C>(producer: P, consumer: C) -> C::Result
where
    P: UnindexedProducer,
    C: UnindexedConsumer<P::Item>,
{
    if const { C::TINE_STREAMING.is_on() } {
        front::unindexed(producer, consumer)
    } else {
        halve::unindexed(producer, consumer)
    }
}

/// Runs `source`, which has `len` positions, into `consumer`.
#[inline]
pub(crate) fn bridge_source<S: Source, C: Consumer<S::Item>>(
    len: usize,
    source: S,
    consumer: C,
) -> C::Result {
    let driver: Driver<S, C> = const {
        match S::CUTS.exact || matches!(C::TINE_SEEKS, Some(End::Back)) {
            _ if C::TINE_STREAMING.is_on() => front::indexed,
            true => fused,
            false => choose::driver::<S, C>(),
        }
    };
    let min = source.limits().0;
    driver(
        Piece {
            len,
            source,
            consumer,
        },
        min,
    )
}

/// For the drivers that run as joins, whose arms would go on after a panic.
fn fused<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let (
        Piece {
            len,
            source,
            consumer,
        },
        halt,
    ) = (piece, Halt::default());
    let fuse = SharedFuse::new(&halt);
    let consumer = fuse.around(consumer);
    run(
        Piece {
            len,
            source,
            consumer,
        },
        min,
    )
}

#[inline]
fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    (const { choose::driver::<S, C>() })(piece, min)
}
