//! The types that a range can run over.

/// A type whose values can be counted off. Users cannot name or implement it.
///
/// One generic iterator serves them all, so that `(0..n).into_par_iter()` leaves its item type to inference.
pub trait Integer: Copy + Ord + Send {
    /// How many steps lead up to `end`, which is not below `self`.
    fn steps_to(self, end: Self) -> u128;

    /// The value `steps` further on. Past the type's end the result means nothing, but does not panic.
    fn forward(self, steps: u128) -> Self;
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Integer for $int {
            #[inline]
            fn steps_to(self, end: Self) -> u128 {
                end.abs_diff(self) as u128
            }

            #[inline]
            fn forward(self, steps: u128) -> Self {
                self.wrapping_add(steps as Self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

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
    #[inline]
    fn steps_to(self, end: char) -> u128 {
        (rank(end) - rank(self)).into()
    }

    #[inline]
    fn forward(self, steps: u128) -> char {
        let rank = rank(self) + steps as u32;
        let code = rank
            + if rank >= FIRST_SURROGATE {
                SURROGATES
            } else {
                0
            };
        char::from_u32(code).unwrap_or(char::MAX)
    }
}
