//! Running a search for the last hit from the back, in windows that grow. Threads then stay near
//! that end, and the search takes time in proportion to how far off its hit is.

use super::piece::Piece;
use super::source::Source;
use crate::iter::plumbing::{Consumer, End, Reducer};
use crate::pool;

/// A window of fewer cheap items is not worth a loop of its own.
const WORTHWHILE: usize = 16_384;

pub(super) const fn is_from_back<S: Source, C: Consumer<S::Item>>() -> bool {
    matches!(C::TINE_SEEKS, Some(End::Back))
}

/// Joins two sides, of which this thread starts the `near` one: the left, unless the back is sought.
#[inline]
pub(super) fn join_from_sought_end<S: Source, C: Consumer<S::Item>>(
    (left, right, reducer): (Piece<S, C>, Piece<S, C>, C::Reducer),
    near: impl FnOnce(Piece<S, C>) -> C::Result + Send,
    far: impl FnOnce(Piece<S, C>) -> C::Result + Send,
) -> C::Result {
    if const { is_from_back::<S, C>() } {
        let (right, left) = pool::join(move || near(right), move || far(left));
        reducer.reduce(left, right)
    } else {
        let (left, right) = pool::join(move || near(left), move || far(right));
        reducer.reduce(left, right)
    }
}

/// Runs each window by `share`, which is given the shortest part too.
#[inline]
pub(super) fn from_back<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
    share: fn(Piece<S, C>, usize) -> C::Result,
) -> C::Result {
    // A window runs forwards, so all of it is paid for, and one item may be a whole nested search.
    from_window(piece, min, min, share)
}

fn from_window<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
    window: usize,
    share: fn(Piece<S, C>, usize) -> C::Result,
) -> C::Result {
    if !piece.can_halve(window) {
        return share(piece, min);
    }
    let position = piece.len - window;
    let next = if window < WORTHWHILE {
        window * 8
    } else {
        window + window / 2
    };
    join_from_sought_end(
        piece.cut_at(position),
        move |near| share(near, min),
        move |far| from_window(far, min, next, share),
    )
}
