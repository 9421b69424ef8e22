//! Running a short loop amid quick work, with nothing on offer for as long as no thief is about.
//!
//! It may be the one slow loop among many quick ones. So it runs in a few growing blocks, and once a
//! theft has cleared the thread's flag, the rest is peeled.

use super::peel;
use super::piece::Piece;
use super::source::Source;
use crate::iter::plumbing::{Consumer, Folder, Reducer};
use crate::scheduler::is_plain;
use crate::unwind::then_drop;

/// The longest first block. In a very short loop it takes the odd items, which vector code would run
/// one by one anyway. Otherwise it is one item.
const FIRST: usize = 4;

/// Each later block is this much longer than the one before it could be.
const GROWTH: usize = 32;

/// The piece has more than `FIRST` items, and no shortest part.
#[inline]
pub(super) fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>) -> C::Result {
    let first = match piece.len > FIRST * GROWTH {
        true => 1,
        false => (piece.len - 1) % FIRST + 1,
    };
    let (head, mut rest, reducer) = piece.cut_at(first);
    let mut folder = head.source.feed(head.consumer.into_folder());
    let mut block = FIRST * GROWTH;
    loop {
        if folder.full() {
            return then_drop(folder, (rest, reducer)).complete();
        }
        if !is_plain() {
            return share_rest(folder.complete(), rest, reducer);
        }
        let is_last = rest.len < 2 * block;
        let len = if is_last { rest.len } else { block };
        rest.consumer.tine_hand_over(len, &mut folder);
        let (front, back) = rest.source.cut_at(len);
        folder = front.feed(folder);
        if is_last {
            return then_drop(folder, (back, rest.consumer, reducer)).complete();
        }
        (rest.source, rest.len, block) = (back, rest.len - len, block * GROWTH);
    }
}

#[cold]
#[inline(never)]
fn share_rest<S: Source, C: Consumer<S::Item>>(
    done: C::Result,
    rest: Piece<S, C>,
    reducer: C::Reducer,
) -> C::Result {
    let rest = peel::run(rest, 1);
    reducer.reduce(done, rest)
}
