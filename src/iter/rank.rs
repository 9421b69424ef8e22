//! Telling which parts of a search can stop once another part has a hit.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Which hit a search wants.
pub(crate) type Want = u8;
pub(crate) const ANY: Want = 0;
pub(crate) const FIRST: Want = 1;
pub(crate) const LAST: Want = 2;

/// The best hit so far, as a score where higher is better and zero is none.
///
/// Relaxed throughout: it only saves work. The ordered merge of results picks the winner.
#[derive(Default)]
pub(crate) struct Best(AtomicUsize);

/// A part's place in the order of the items: an interval that each cut divides.
///
/// A part that comes earlier never starts higher. Parts that share a start, once the numbers have
/// run out, simply cannot stop each other.
pub(crate) struct Rank<'a, const WANT: Want> {
    best: &'a Best,
    start: Cell<usize>,
    end: usize,
    /// How many parts have been split off the left.
    given: Cell<usize>,
}

impl<'a, const WANT: Want> Rank<'a, WANT> {
    pub(crate) fn whole(best: &'a Best) -> Self {
        Rank::between(best, 1, usize::MAX - 1)
    }

    fn between(best: &'a Best, start: usize, end: usize) -> Self {
        Rank {
            best,
            start: Cell::new(start),
            end,
            given: Cell::new(0),
        }
    }

    /// The rank of a part before this one. The k-th gets 1/(k + 1) of what is left, so that a
    /// `flat_map`, which splits off a part for each item, does not use up the numbers.
    pub(crate) fn split_off_left(&self) -> Self {
        self.given.update(|given| given.saturating_add(1));
        let start = self.start.get();
        let share = (self.end - start).div_ceil(self.given.get().saturating_add(1));
        self.start.set(start + share);
        Rank::between(self.best, start, start + share.saturating_sub(1))
    }

    /// The ranks of two parts.
    pub(crate) fn split_at(self, index: usize) -> (Self, Self) {
        let start = self.start.get();
        match index {
            // Few parts that are cut at zero have items, and a tie only makes a search stop later.
            0 => (Rank::between(self.best, start, start), self),
            _ => (self.split_off_left(), self),
        }
    }

    /// What a running part needs of its rank.
    #[inline]
    pub(crate) fn mark(&self) -> Mark<'a, WANT> {
        let score = match WANT {
            ANY => 1,
            FIRST => usize::MAX - self.start.get(),
            _ => self.start.get(),
        };
        Mark {
            best: self.best,
            score,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Mark<'a, const WANT: Want> {
    best: &'a Best,
    score: usize,
}

impl<const WANT: Want> Mark<'_, WANT> {
    pub(crate) fn report_hit(self) {
        self.best.0.fetch_max(self.score, Relaxed);
    }

    /// Whether a hit elsewhere beats any that this part could have.
    #[inline]
    pub(crate) fn is_beaten(self) -> bool {
        self.best.0.load(Relaxed) > if WANT == ANY { 0 } else { self.score }
    }
}
