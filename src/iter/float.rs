//! Telling a float from any other type, in generic code.

use crate::types::is;
use std::ops::Add;

/// `f32` or `f64`.
pub(crate) trait Float: Copy + Add<Output = Self> + 'static {
    /// Adding it changes nothing, not even the sign of a zero.
    const NEUTRAL: Self;

    /// `value`, if it has this type.
    #[inline]
    fn recognise<T>(value: &mut T) -> Option<&mut Self> {
        // SAFETY: the types differ at most in lifetimes, and a float has none.
        is::<T, Self>().then(|| unsafe { &mut *std::ptr::from_mut(value).cast() })
    }

    /// The sum of the values, whose number is a power of two, as a balanced tree.
    #[inline]
    fn add_in_pairs<const LEN: usize>(values: &mut [Self; LEN]) -> Self {
        for half in (0..LEN.ilog2()).rev().map(|level| 1 << level) {
            for at in 0..half {
                values[at] = values[at] + values[at + half];
            }
        }
        values[0]
    }
}

impl Float for f32 {
    const NEUTRAL: f32 = -0.0;
}

impl Float for f64 {
    const NEUTRAL: f64 = -0.0;
}

/// Whether `S: Sum<T>` is one of std's for floats.
#[inline]
pub(crate) fn is_float_sum<T, S>() -> bool {
    (is::<S, f32>() || is::<S, f64>()) && (is::<T, S>() || is::<T, &S>())
}
