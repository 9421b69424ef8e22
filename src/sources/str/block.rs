//! Sharing a text out by byte positions.
//!
//! A cut looks at nothing, and may fall inside a character or a line. When a block runs, it works
//! out which items are its own: a character belongs to the block with its first byte, and a piece
//! to the block with the separator before it. A block searches past its end only to finish a piece
//! of its own, so the time is linear however few the separators are.

use super::pattern::Pattern;
use crate::iter::plumbing::{Folder, Source, UnindexedConsumer, bridge_source};
use crate::iter::{IntoParallelIterator, ParallelIterator};
use std::ops::Range;

/// A way to read items from a text.
pub(super) trait Scan<'t>: Sync + Sized {
    type Item;

    /// The items that belong to `block`, if it has any.
    fn items(&self, block: Block<'t>) -> Option<impl Iterator<Item = Self::Item>>;

    /// Shares out the bytes from `start` on. Those before it go with the first piece.
    #[inline]
    fn drive<C>(&self, text: &'t str, start: usize, consumer: C) -> C::Result
    where
        C: UnindexedConsumer<Self::Item>,
    {
        let block = Block {
            text,
            start,
            end: text.len(),
            is_first: true,
        };
        bridge_source(text.len() - start, Scanning(self, block), consumer)
    }
}

/// Runs a scan whose items are pieces. A text without a separator is read once, and gives `sole`.
#[inline]
pub(super) fn drive_pieces<'t, C: UnindexedConsumer<&'t str>>(
    scan: &impl Scan<'t, Item = &'t str>,
    text: &'t str,
    separator: &impl Pattern,
    sole: Option<&'t str>,
    consumer: C,
) -> C::Result {
    match first_match(text, separator) {
        // One position stands for the first piece alone, so that it can run beside the second.
        Some(first) => scan.drive(text, first.start.saturating_sub(1), consumer),
        None => sole.into_par_iter().drive_unindexed(consumer),
    }
}

/// Some bytes of a text.
#[derive(Clone, Copy)]
pub(super) struct Block<'t> {
    text: &'t str,
    start: usize,
    end: usize,
    is_first: bool,
}

/// Whole pieces of a text, with their separators.
pub(super) struct Pieces<'t> {
    pub(super) text: &'t str,
    /// The same, less the separator that the next block's pieces come after.
    pub(super) open_ended: &'t str,
}

impl<'t> Block<'t> {
    /// The characters that start in the block, and the position of the first.
    #[inline]
    pub(super) fn chars(self) -> (usize, &'t str) {
        let len = self.text.len();
        let boundary = |from| (from..len).find(|&at| self.text.is_char_boundary(at));
        let [start, end] = [self.start, self.end].map(|at| boundary(at).unwrap_or(len));
        (start, &self.text[start..end])
    }

    /// The pieces that come after a separator in the block, or at the start of the text.
    pub(super) fn pieces(self, separator: &impl Pattern) -> Option<Pieces<'t>> {
        let (offset, own) = self.chars();
        let start = match self.is_first {
            true => 0,
            false => offset + first_match(own, separator)?.end,
        };
        let end = offset + own.len();
        let beyond = self.text.len() - end;
        let closing = first_match(&self.text[end..], separator).unwrap_or(beyond..beyond);
        Some(Pieces {
            text: &self.text[start..end + closing.end],
            open_ended: &self.text[start..end + closing.start],
        })
    }
}

#[inline]
fn first_match(text: &str, pattern: &impl Pattern) -> Option<Range<usize>> {
    let (start, found) = pattern.match_indices(text).next()?;
    Some(start..start + found.len())
}

struct Scanning<'a, 't, S>(&'a S, Block<'t>);

impl<'t, S: Scan<'t>> Source for Scanning<'_, 't, S> {
    type Item = S::Item;

    #[inline]
    fn cut_at(self, position: usize) -> (Self, Self) {
        let Scanning(scan, block) = self;
        let end = block.start + position;
        let right = Block {
            start: end,
            is_first: false,
            ..block
        };
        (
            Scanning(scan, Block { end, ..block }),
            Scanning(scan, right),
        )
    }

    #[inline]
    fn run_block<F: Folder<S::Item>>(self, _: usize, _: bool, folder: F) -> F {
        match self.0.items(self.1) {
            Some(items) => folder.consume_iter(items),
            None => folder,
        }
    }
}
