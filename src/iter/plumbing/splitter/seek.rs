//! Running a search away from the end that it seeks, in windows that grow. Threads then stay near
//! that end, and the search takes time in proportion to how far off its hit is.

use super::{Piece, Source};
use crate::iter::plumbing::{Consumer, End, Reducer};
use crate::pool;

/// A window of fewer cheap items is not worth a loop of its own.
const WORTHWHILE: usize = 16_384;

#[inline]
pub(super) fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    // A window runs forwards, so from the back all of it is paid for, and one item may be a whole
    // nested search.
    let first = if let Some(End::Front) = C::SEEKS {
        WORTHWHILE
    } else {
        1
    };
    from_window(piece, min, first.max(min))
}

fn from_window<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
    window: usize,
) -> C::Result {
    if !piece.can_halve(window) {
        return piece.share(min);
    }
    let from_front = matches!(C::SEEKS, Some(End::Front));
    let position = if from_front {
        window
    } else {
        piece.len - window
    };
    let (left, right, reducer) = piece.cut_at(position);
    let (near, far) = if from_front {
        (left, right)
    } else {
        (right, left)
    };
    let next = if window < WORTHWHILE {
        window * 8
    } else {
        window + window / 2
    };
    let (near, far) = pool::join(move || near.share(min), move || from_window(far, min, next));
    match from_front {
        true => reducer.reduce(near, far),
        false => reducer.reduce(far, near),
    }
}
