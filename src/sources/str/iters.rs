//! The iterators. Each runs its counterpart in std over a block.

use super::block::{Block, Scan};
use super::pattern::Pattern;
use crate::iter::plumbing::UnindexedConsumer;
use crate::iter::{IntoParallelIterator, ParallelIterator};

/// The iterator of [`par_bytes`](super::ParallelString::par_bytes).
#[derive(Clone, Debug)]
pub struct Bytes<'ch>(pub(super) &'ch str);

impl ParallelIterator for Bytes<'_> {
    type Item = u8;

    #[inline]
    fn drive_unindexed<C: UnindexedConsumer<u8>>(self, consumer: C) -> C::Result {
        let bytes = self.0.as_bytes().into_par_iter();
        bytes.copied().drive_unindexed(consumer)
    }

    #[inline]
    fn opt_len(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

macro_rules! scans {
    ($($method:ident: $name:ident $(<$pattern:ident>)? => $item:ty,
       |$this:pat_param, $block:ident| $items:expr;)*) => {$(
        #[doc = concat!("The iterator of [`", stringify!($method), "`](super::ParallelString::", stringify!($method), ").")]
        #[derive(Clone, Debug)]
        pub struct $name<'ch $(, $pattern)?>(pub(super) &'ch str $(, pub(super) $pattern)?);

        impl<'ch $(, $pattern: Pattern)?> Scan<'ch> for $name<'ch $(, $pattern)?> {
            type Item = $item;

            #[inline]
            fn items(&self, $block: Block<'ch>) -> Option<impl Iterator<Item = $item>> {
                let $this = self;
                Some($items)
            }
        }

        impl<'ch $(, $pattern: Pattern)?> ParallelIterator for $name<'ch $(, $pattern)?> {
            type Item = $item;

            #[inline]
            fn drive_unindexed<C: UnindexedConsumer<$item>>(self, consumer: C) -> C::Result {
                self.drive(self.0, consumer)
            }
        }
    )*};
}

scans! {
    par_chars: Chars => char, |_, block| block.chars().1.chars();
    par_encode_utf16: EncodeUtf16 => u16, |_, block| block.chars().1.encode_utf16();
    par_char_indices: CharIndices => (usize, char), |_, block| {
        let (offset, text) = block.chars();
        text.char_indices().map(shift_by(offset))
    };
    par_matches: Matches<P> => &'ch str, |this, block| this.1.matches(block.chars().1);
    par_match_indices: MatchIndices<P> => (usize, &'ch str), |this, block| {
        let (offset, text) = block.chars();
        this.1.match_indices(text).map(shift_by(offset))
    };
    par_split: Split<P> => &'ch str, |this, block| this.1.split(block.pieces(&this.1)?.open_ended);
    par_split_terminator: SplitTerminator<P> => &'ch str,
        |this, block| this.1.split_terminator(block.pieces(&this.1)?.text);
    par_split_inclusive: SplitInclusive<P> => &'ch str,
        |this, block| this.1.split_inclusive(block.pieces(&this.1)?.text);
    par_lines: Lines => &'ch str, |_, block| block.pieces(&'\n')?.text.lines();
    par_split_whitespace: SplitWhitespace => &'ch str,
        |_, block| block.pieces(&char::is_whitespace)?.text.split_whitespace();
    par_split_ascii_whitespace: SplitAsciiWhitespace => &'ch str,
        |_, block| block.pieces(&is_ascii_whitespace)?.text.split_ascii_whitespace();
}

#[inline]
fn shift_by<T>(offset: usize) -> impl Fn((usize, T)) -> (usize, T) {
    move |(position, item)| (offset + position, item)
}

#[inline]
fn is_ascii_whitespace(letter: char) -> bool {
    letter.is_ascii_whitespace()
}
