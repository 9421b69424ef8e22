//! The iterators. Each runs its counterpart in std over a block.

use super::block::{Block, Scan, drive_pieces};
use super::pattern::Pattern;
use crate::iter::ParallelIterator;
use crate::iter::plumbing::UnindexedConsumer;
use crate::unwind::then_drop;

macro_rules! scans {
    ($($method:ident: $name:ident $(<$pattern:ident>)? => $item:ty,
       |$this:ident, $block:ident| $items:expr, |$consumer:ident| $drive:expr;)*) => {$(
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
            fn drive_unindexed<C: UnindexedConsumer<$item>>(self, $consumer: C) -> C::Result {
                let $this = &self;
                then_drop($drive, self)
            }
        }
    )*};
}

/// Iterators whose items come from single characters, given those of a block and their position.
macro_rules! by_chars {
    ($($method:ident: $name:ident $(<$pattern:ident>)? => $item:ty,
       |$this:pat_param, $offset:pat_param, $text:ident| $items:expr;)*) => {
        scans! {$(
            $method: $name $(<$pattern>)? => $item,
            |this, block| {
                let ($this, ($offset, $text)) = (this, block.chars());
                $items
            },
            |consumer| this.drive(this.0, 0, consumer);
        )*}
    };
}

by_chars! {
    par_chars: Chars => char, |_, _, text| text.chars();
    par_bytes: Bytes => u8, |_, _, text| text.bytes();
    par_encode_utf16: EncodeUtf16 => u16, |_, _, text| text.encode_utf16();
    par_char_indices: CharIndices => (usize, char), |_, offset, text| text.char_indices().map(shift_by(offset));
    par_matches: Matches<P> => &'ch str, |this, _, text| this.1.matches(text);
    par_match_indices: MatchIndices<P> => (usize, &'ch str),
        |this, offset, text| this.1.match_indices(text).map(shift_by(offset));
}

/// Iterators whose items lie between separators, given whether an empty text has one.
macro_rules! by_pieces {
    ($($method:ident: $name:ident $(<$pattern:ident>)?, keeps_empty: $keeps_empty:literal,
       |$this:pat_param| $separator:expr, |$pieces:ident| $items:expr;)*) => {
        scans! {$(
            $method: $name $(<$pattern>)? => &'ch str,
            |this, block| {
                let $this = this;
                let $pieces = block.pieces(&$separator)?;
                $items
            },
            |consumer| {
                let ($this, sole) = (this, ($keeps_empty || !this.0.is_empty()).then_some(this.0));
                drive_pieces(this, this.0, &$separator, sole, consumer)
            };
        )*}
    };
}

by_pieces! {
    par_split: Split<P>, keeps_empty: true, |this| this.1, |pieces| this.1.split(pieces.open_ended);
    par_split_terminator: SplitTerminator<P>, keeps_empty: false,
        |this| this.1, |pieces| this.1.split_terminator(pieces.text);
    par_split_inclusive: SplitInclusive<P>, keeps_empty: false,
        |this| this.1, |pieces| this.1.split_inclusive(pieces.text);
    par_lines: Lines, keeps_empty: false, |_| '\n', |pieces| pieces.text.lines();
    par_split_whitespace: SplitWhitespace, keeps_empty: false,
        |_| char::is_whitespace, |pieces| pieces.text.split_whitespace();
    par_split_ascii_whitespace: SplitAsciiWhitespace, keeps_empty: false,
        |_| is_ascii_whitespace, |pieces| pieces.text.split_ascii_whitespace();
}

#[inline]
fn shift_by<T>(offset: usize) -> impl Fn((usize, T)) -> (usize, T) {
    move |(position, item)| (offset + position, item)
}

#[inline]
fn is_ascii_whitespace(letter: char) -> bool {
    letter.is_ascii_whitespace()
}
