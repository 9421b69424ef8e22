//! Recognising the primitive integers, and seeing them as unsigned words of their width.
//!
//! The kernels order words by their *distance* from a base, which wraps around. With the bits of a
//! type's least value as the base, one kernel serves the signed and the unsigned type.

use crate::types::is;
use std::marker::PhantomData;
use std::mem::{needs_drop, transmute_copy};
use std::ops::Shr;
use std::ptr;

pub(in super::super) trait Word:
    Copy + Ord + Send + Sync + Shr<u32, Output = Self>
{
    const MIN: Self;
    const MAX: Self;
    const SIGN: Self;

    fn distance_from(self, base: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    /// How many bits are left without the leading zeros.
    fn bit_len(self) -> u32;
    fn truncate(self) -> usize;
    fn truncate_from(value: usize) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const MIN: Self = 0;
            const MAX: Self = !0;
            const SIGN: Self = 1 << (Self::BITS - 1);

            #[inline(always)]
            fn distance_from(self, base: Self) -> Self {
                self.wrapping_sub(base)
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn bit_len(self) -> u32 {
                Self::BITS - self.leading_zeros()
            }

            #[inline(always)]
            fn truncate(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn truncate_from(value: usize) -> Self {
                value as Self
            }
        }
    )*};
}

words!(u8, u16, u32, u64, u128);

/// Whether `T` is laid out like `W`. Unlike [`Integer::recognise`], this can keep code from being compiled.
pub(super) const fn is_shaped_like<T, W: Word>() -> bool {
    size_of::<T>() == size_of::<W>()
        && align_of::<T>() == align_of::<W>()
        && size_of::<Option<T>>() > size_of::<T>()
        && !needs_drop::<T>()
}

/// Proof that `T` is a primitive integer, as wide as `W`.
pub(super) struct Integer<T, W> {
    /// The bits of `T::MIN`.
    pub(super) base: W,
    of: PhantomData<fn(T) -> T>,
}

impl<T, W: Word> Integer<T, W> {
    #[inline(always)]
    pub(super) fn recognise() -> Option<Self> {
        macro_rules! is_one_of {
            ($($integer:ty),*) => { $(is::<T, $integer>())||* };
        }
        let base = if !is_shaped_like::<T, W>() {
            return None;
        } else if is_one_of!(u8, u16, u32, u64, u128, usize) {
            W::MIN
        } else if is_one_of!(i8, i16, i32, i64, i128, isize) {
            W::SIGN
        } else {
            return None;
        };
        let of = PhantomData;
        Some(Integer { base, of })
    }

    #[inline(always)]
    pub(super) fn word(&self, value: &T) -> W {
        // SAFETY: both are integers of one size.
        unsafe { transmute_copy(value) }
    }

    /// A word that is in the same order to others as `value` is.
    #[inline(always)]
    pub(super) fn distance(&self, value: &T) -> W {
        self.word(value).distance_from(self.base)
    }

    #[inline(always)]
    pub(super) fn words<'a>(&self, v: &'a mut [T]) -> &'a mut [W] {
        // SAFETY: both are integers of one size and alignment.
        unsafe { &mut *(ptr::from_mut(v) as *mut [W]) }
    }
}
