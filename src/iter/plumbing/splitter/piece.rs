//! A source and its consumer, cut together, and the choice of how to run them.

use super::{Source, halve, pace, peel, seek};
use crate::iter::plumbing::{Consumer, Folder};
use crate::pool;
use crate::unwind::then_drop;

/// Whether a loop of `len` items should run as one block, without a look at the pool.
#[inline(always)]
pub(crate) fn is_too_short_to_share(len: usize) -> bool {
    len <= 1 || (len <= pace::PLAIN_BLOCK && pool::is_plain())
}

/// A part of a source, and the matching part of the consumer.
pub(super) struct Piece<S, C> {
    pub(super) len: usize,
    pub(super) source: S,
    pub(super) consumer: C,
}

impl<S: Source, C: Consumer<S::Item>> Piece<S, C> {
    #[inline]
    pub(super) fn can_halve(&self, min: usize) -> bool {
        self.len / 2 >= min && !self.consumer.full()
    }

    #[inline]
    pub(super) fn cut_at(self, position: usize) -> (Self, Self, C::Reducer) {
        let sources = self.source.cut_at(position);
        let consumers = self.consumer.split_at(position);
        let left = Piece {
            len: position,
            source: sources.0,
            consumer: consumers.0,
        };
        let right = Piece {
            len: self.len - position,
            source: sources.1,
            consumer: consumers.1,
        };
        (left, right, consumers.2)
    }

    /// The first `len` positions, and the rest with the reducer, unless there is none worth running.
    #[inline(never)]
    pub(super) fn cut_unless_whole(self, len: usize) -> (Self, Option<(Self, C::Reducer)>) {
        if len == self.len || self.consumer.full() {
            return (self, None);
        }
        let (front, rest, reducer) = self.cut_at(len);
        (front, Some((rest, reducer)))
    }

    #[inline]
    pub(super) fn halve(self) -> (Self, Self, C::Reducer) {
        let middle = self.len / 2;
        self.cut_at(middle)
    }

    #[inline]
    pub(super) fn run_whole(self) -> C::Result {
        let is_full = self.consumer.full();
        let folder = self.consumer.into_folder();
        match is_full {
            true => then_drop(folder, self.source).complete(),
            false => self.source.feed(folder).complete(),
        }
    }

    /// Halves down to `max`. Each side gets its own folder, and runs even if the other panics.
    pub(super) fn force(self, min: usize, max: usize, block: usize) -> C::Result {
        if self.len > max && self.can_halve(min) {
            let force = move |piece: Self| piece.force(min, max, block);
            seek::join_from_sought_end::<S, C>(self.halve(), force, force)
        } else if S::CUTS.exact || (self.len <= block && !seek::is_from_back::<S, C>()) {
            self.run_whole()
        } else {
            self.adapt(min)
        }
    }

    #[inline]
    pub(super) fn adapt(self, min: usize) -> C::Result {
        if const { C::TINE_SEEKS.is_some() } {
            seek::run(self, min)
        } else {
            self.share(min)
        }
    }

    #[inline]
    pub(super) fn share(self, min: usize) -> C::Result {
        if !self.can_halve(min) || is_too_short_to_share(self.len) {
            self.run_whole()
        } else if const { S::CUTS.cheap && C::TINE_HANDS_OVER } {
            peel::run(self, min)
        } else {
            halve::indexed(self, min)
        }
    }
}
