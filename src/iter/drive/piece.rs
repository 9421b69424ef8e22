//! A source and its consumer, cut together.

use super::source::Source;
use crate::iter::plumbing::{Consumer, Folder};
use crate::unwind::then_drop;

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

    #[inline]
    pub(super) fn halve(self) -> (Self, Self, C::Reducer) {
        let middle = self.len / 2;
        self.cut_at(middle)
    }

    #[inline]
    pub(super) fn run_whole(self) -> C::Result {
        self.run_as_block(false)
    }

    #[inline]
    pub(super) fn run_as_block(self, is_brief: bool) -> C::Result {
        let is_full = self.consumer.full();
        let folder = self.consumer.into_folder();
        match is_full {
            true => then_drop(folder, self.source).complete(),
            false => self.source.run_block(self.len, is_brief, folder).complete(),
        }
    }
}
