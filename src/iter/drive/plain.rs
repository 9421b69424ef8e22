//! Running a short loop amid quick work, with nothing on offer for as long as no thief is about.
//!
//! It may be the one slow loop among many quick ones. So it runs in a few growing blocks, and once a
//! theft has cleared the thread's flag, the rest is peeled.

use super::pace::LONGEST_PLAIN;
use super::peel;
use super::piece::Piece;
use super::source::Source;
use crate::iter::plumbing::{Consumer, Folder, Reducer};
use crate::scheduler::are_loops_plain;
use crate::unwind::then_drop;

/// The longest first block. In a very short loop it takes the odd items, which vector code would run
/// one by one anyway. Otherwise it is one item.
const FIRST: usize = 4;

/// Each later block is this much longer than the one before it could be.
const GROWTH: usize = 32;

/// Amid plain work, the piece has more than `FIRST` items.
#[inline]
pub(super) fn run_or_peel<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
) -> C::Result {
    if piece.len > LONGEST_PLAIN || min > 1 || !are_loops_plain() {
        return peel::run(piece, min);
    }
    let mut len = match piece.len > FIRST * GROWTH {
        true => 1,
        false => (piece.len - 1) % FIRST + 1,
    };
    let (head, mut rest, reducer) = piece.cut_at(len);
    let (mut block, mut folder) = (head.source, head.consumer.into_folder());
    let mut longest = FIRST * GROWTH;
    loop {
        // A sum has its brief copy anyway.
        let is_brief = const { <C::Folder>::TINE_SUM.is_some() } && len <= FIRST * GROWTH;
        folder = block.run_block(len, is_brief, folder);
        if rest.len == 0 || folder.full() {
            return then_drop(folder, (rest, reducer)).complete();
        }
        if !are_loops_plain() {
            return share_rest(folder.complete(), rest, reducer);
        }
        len = if rest.len < 2 * longest {
            rest.len
        } else {
            longest
        };
        rest.consumer.tine_hand_over(len, &mut folder);
        (block, rest.source) = rest.source.cut_at(len);
        (rest.len, longest) = (rest.len - len, longest * GROWTH);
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
