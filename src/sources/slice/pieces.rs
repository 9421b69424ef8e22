//! The source behind every iterator whose pieces end where a predicate says.
//!
//! The splitter cuts it by position, and each cut moves on to the end of a piece. Both sides
//! remember what that search has seen, so the predicate is asked about each position only once.

use super::view::View;
use crate::iter::plumbing::{Consumer, Folder, Source, bridge_source};
use crate::unwind::then_drop;
use std::ops::Range;

/// Where pieces end.
pub(super) trait Rule<T>: Sync {
    /// Whether the item that ends a piece is left out. One more piece then follows it, if only an
    /// empty one.
    const DROPS_END: bool = false;

    /// How many items after a position the rule looks at.
    const LOOKS_AHEAD: usize = 0;

    /// How far into `positions` the first item is that ends a piece.
    fn find_end(&self, items: &[T], positions: Range<usize>) -> Option<usize>;
}

#[inline]
pub(super) fn drive<S, R, C>(items: S, rule: R, consumer: C) -> C::Result
where
    S: View,
    R: Rule<S::Element>,
    C: Consumer<S>,
{
    let unseen = items.len().saturating_sub(R::LOOKS_AHEAD);
    let mut pieces = Pieces::new(items, unseen, &rule);
    // Any first cut would look for this piece. If it is the only one, the pool is not needed.
    pieces.head = pieces.take_through(0);
    pieces.lent += 1;
    let positions = if pieces.items.is_some() {
        unseen.saturating_add(1)
    } else {
        1
    };
    then_drop(bridge_source(positions, pieces, consumer), rule)
}

/// Whole pieces. They stand for `lent + unseen + 1` of the splitter's positions: the last piece
/// ends at a position of its own.
struct Pieces<'a, S, R> {
    /// A piece before `items` that has been found already. It counts among the `lent` positions.
    head: Option<S>,
    /// `None` when there are no pieces, which differs from one empty piece.
    items: Option<S>,
    /// The positions before `items`, which went to an earlier part to complete its last piece.
    lent: usize,
    /// Only this many of the first items may end a piece that is not the last.
    unseen: usize,
    rule: &'a R,
}

impl<'a, S: View, R: Rule<S::Element>> Pieces<'a, S, R> {
    #[inline]
    fn new(items: S, unseen: usize, rule: &'a R) -> Self {
        Pieces {
            head: None,
            items: (R::DROPS_END || !items.is_empty()).then_some(items),
            lent: 0,
            unseen,
            rule,
        }
    }

    /// Removes everything up to the first end of a piece at or after `start`.
    #[inline]
    fn take_through(&mut self, start: usize) -> Option<S> {
        let items = self.items.take()?;
        let Some(offset) = self.rule.find_end(&items, start..self.unseen) else {
            return Some(items);
        };
        let end = start + offset;
        let (taken, rest) = items.cut(end + 1);
        *self = Pieces::new(rest, self.unseen - (end + 1), self.rule);
        self.lent = offset;
        Some(if R::DROPS_END {
            taken.cut(end).0
        } else {
            taken
        })
    }
}

impl<S: View, R: Rule<S::Element>> Source for Pieces<'_, S, R> {
    type Item = S;

    #[inline]
    fn cut_at(mut self, position: usize) -> (Self, Self) {
        let lent = self.lent.min(position);
        self.lent -= lent;
        let last = (position - lent).checked_sub(1);
        let left = Pieces {
            head: self.head.take(),
            items: last.and_then(|last| self.take_through(last)),
            lent,
            unseen: last.unwrap_or(0),
            rule: self.rule,
        };
        (left, self)
    }

    #[inline]
    fn run_block<F: Folder<S>>(mut self, _: usize, _: bool, folder: F) -> F {
        folder.consume_iter(self.head.take().into_iter().chain(self))
    }
}

impl<S: View, R: Rule<S::Element>> Iterator for Pieces<'_, S, R> {
    type Item = S;

    #[inline]
    fn next(&mut self) -> Option<S> {
        self.take_through(0)
    }
}
