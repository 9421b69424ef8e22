//! Running a search away from the end that it seeks, in windows that grow. Threads then stay near
//! that end, and the search takes time in proportion to how far off its hit is.

use super::{Piece, Source};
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

#[inline]
pub(super) fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    // A window runs forwards, so from the back all of it is paid for, and one item may be a whole
    // nested search.
    let first = if is_from_back::<S, C>() {
        1
    } else {
        WORTHWHILE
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
    let position = if is_from_back::<S, C>() {
        piece.len - window
    } else {
        window
    };
    let next = if window < WORTHWHILE {
        window * 8
    } else {
        window + window / 2
    };
    join_from_sought_end(
        piece.cut_at(position),
        move |near| near.share(min),
        move |far| from_window(far, min, next),
    )
}
