//! The types that a range can run over.

use crate::iter::Indices;
use crate::iter::plumbing::{Cutting, Folder, Producer};
use std::ops::Range;

/// A type whose values can be counted off. Users cannot name or implement it.
///
/// One generic iterator serves them all, so that `(0..n).into_par_iter()` leaves its item type to inference.
pub trait Integer: Copy + Ord + Send {
    /// It says whether `feed` beats stepping.
    const CUTTING: Cutting = Cutting::CHEAP;

    /// How many steps lead up to `end`, which is not below `self`.
    fn steps_to(self, end: Self) -> u128;

    /// The value `steps` further on. Past the type's end the result means nothing, but does not panic.
    fn forward(self, steps: u128) -> Self;

    /// Hands `folder` these values, which ascend in steps of one.
    #[inline]
    fn feed<F: Folder<Self>>(values: impl DoubleEndedIterator<Item = Self>, folder: F) -> F {
        folder.consume_iter(values)
    }

    /// The best producer for `range`, given one that will do.
    #[inline]
    fn prefer(
        _range: Range<Self>,
        steps: impl Producer<Item = Self>,
    ) -> impl Producer<Item = Self> {
        steps
    }
}

macro_rules! integers {
    ($($int:ty)*; $more:tt) => {$(integers!(@one $int, $more);)*};
    (@one $int:ty, {$($more:tt)*}) => {
        impl Integer for $int {
            #[inline]
            fn steps_to(self, end: Self) -> u128 {
                end.abs_diff(self) as u128
            }

            #[inline]
            fn forward(self, steps: u128) -> Self {
                self.wrapping_add(steps as Self)
            }

            $($more)*
        }
    };
}

integers!(u64 u128 i64 i128; {});

// Std knows the length of these ranges.
integers!(u8 u16 u32 usize i8 i16 i32 isize; {
    #[inline]
    fn prefer(range: Range<Self>, _: impl Producer<Item = Self>) -> impl Producer<Item = Self> {
        Indices(range)
    }
});

const FIRST_SURROGATE: u32 = 0xD800;
const SURROGATES: u32 = 0x800;

/// A character's position among all characters: its code, less the gap of the surrogates.
#[inline]
fn rank(letter: char) -> u32 {
    let code = u32::from(letter);
    code - if code > FIRST_SURROGATE {
        SURROGATES
    } else {
        0
    }
}

impl Integer for char {
    const CUTTING: Cutting = Cutting::FOLDS;

    #[inline]
    fn steps_to(self, end: char) -> u128 {
        (rank(end) - rank(self)).into()
    }

    #[inline]
    fn forward(self, steps: u128) -> char {
        let rank = rank(self).wrapping_add(steps as u32);
        let gap = if rank >= FIRST_SURROGATE {
            SURROGATES
        } else {
            0
        };
        char::from_u32(rank.wrapping_add(gap)).unwrap_or(char::MAX)
    }

    /// Takes each side of the gap in a loop of its own, which has nothing to check.
    #[inline]
    fn feed<F: Folder<char>>(
        mut values: impl DoubleEndedIterator<Item = char>,
        mut folder: F,
    ) -> F {
        let Some(first) = values.next() else {
            return folder;
        };
        let start = u32::from(first);
        let end = u32::from(values.next_back().unwrap_or(first)) + 1;
        let below = start..end.min(FIRST_SURROGATE);
        let above = start.max(FIRST_SURROGATE + SURROGATES)..end;
        for codes in [below, above] {
            if !codes.is_empty() && !folder.full() {
                // SAFETY: neither side holds a surrogate, or a code above that of a character.
                let letters = codes.map(|code| unsafe { char::from_u32_unchecked(code) });
                folder = folder.consume_iter(letters);
            }
        }
        folder
    }
}
