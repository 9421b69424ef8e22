//! Which driver runs a piece.

use super::piece::Piece;
use super::source::Source;
use super::{deal, halve, pace, plain, plan, seek};
use crate::iter::plumbing::{Consumer, Cutting, End};
use crate::pool;
use crate::scheduler::are_loops_plain;

/// The longest block that is dealt for a loop that stops at its first hit. It bounds how far ahead
/// of the front the threads get, however long the loop is.
const LONGEST_DEALT: usize = 1 << 16;

/// Whether a loop of `len` items should run as one block, without a look at the pool.
#[inline(always)]
pub(crate) fn is_too_short_to_share(len: usize) -> bool {
    len <= 1 || (len <= pace::PLAIN_BLOCK && are_loops_plain())
}

/// A way to run a piece, given its shortest part.
///
/// It is chosen as a constant. The compiler would work through both sides of an `if const`, for every
/// chain, which took a quarter of a program's build.
pub(super) type Driver<S, C> =
    fn(Piece<S, C>, usize) -> <C as Consumer<<S as Source>::Item>>::Result;

pub(super) const fn driver<S: Source, C: Consumer<S::Item>>() -> Driver<S, C> {
    match S::CUTS {
        Cutting { rationed: true, .. } => deal::limited,
        Cutting { capped: true, .. } => capped,
        _ => adaptive::<S, C>(),
    }
}

const fn adaptive<S: Source, C: Consumer<S::Item>>() -> Driver<S, C> {
    match seek::is_from_back::<S, C>() {
        true => |piece, min| seek::from_back(piece, min, share),
        false => share,
    }
}

fn capped<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let max = piece.source.limits().1;
    if const { !S::CUTS.exact } && piece.len <= max {
        (const { adaptive::<S, C>() })(piece, min)
    } else if const { seeks_front::<S, C>() } {
        near_front(piece, min)
    } else {
        // With this many forced pieces, each is as short as a block would be.
        let block =
            (piece.len > max).then(|| plan::longest_block(piece.len, pool::current_num_threads()));
        force(piece, min, max, block.unwrap_or(1))
    }
}

const fn seeks_front<S: Source, C: Consumer<S::Item>>() -> bool {
    matches!(C::TINE_SEEKS, Some(End::Front))
}

/// Halves down to `max`. Each side gets its own folder, and runs even if the other panics.
fn force<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
    max: usize,
    block: usize,
) -> C::Result {
    if piece.len > max && piece.can_halve(min) {
        let force = move |piece| force(piece, min, max, block);
        seek::join_from_sought_end::<S, C>(piece.halve(), force, force)
    } else if const { S::CUTS.exact || seeks_front::<S, C>() }
        || (piece.len <= block && !seek::is_from_back::<S, C>())
    {
        piece.run_whole()
    } else {
        (const { adaptive::<S, C>() })(piece, min)
    }
}

/// Deals blocks out in order, for a loop that stops at its first hit and cannot be peeled.
fn near_front<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let (threads, max) = (pool::current_num_threads(), piece.source.limits().1);
    let block = match (plan::longest_block(piece.len, threads) / 2).clamp(1, LONGEST_DEALT) {
        block if S::CUTS.exact => block.max(max),
        _ if threads == 1 => usize::MAX,
        block => block,
    };
    deal::in_order(piece, min, block, threads, &|piece| match S::CUTS.capped {
        true => force(piece, min, max, 1),
        false => piece.run_whole(),
    })
}

#[inline]
fn share<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let can_halve = piece.can_halve(min);
    if !can_halve || is_too_short_to_share(piece.len) {
        return piece.run_as_block(can_halve);
    }
    let driver: Driver<S, C> = const {
        match (S::CUTS.cheap && C::TINE_HANDS_OVER, seeks_front::<S, C>()) {
            (true, _) => plain::run_or_peel,
            (false, true) => near_front,
            (false, false) => halve::indexed,
        }
    };
    driver(piece, min)
}
