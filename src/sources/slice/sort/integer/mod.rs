//! Shortcuts for items or keys that are primitive integers. For other types, each one declines.
//!
//! The quicksorts partition until a piece fits the cache, and a radix sort finishes it there. That
//! keeps their bounds, their gains from order and equal keys, and buffers of a fixed size.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod counting;
mod entry;
mod keyed;
mod radix;
mod spread;
mod word;

pub(super) use word::Word;
use word::{Integer, is_shaped_like};

/// Returns `$result` if `$T` is an integer. Compiles it for one width at most.
macro_rules! return_if_integer {
    ($T:ty, |$integer:pat_param| $result:expr) => {
        return_if_integer!($T, [u8, u16, u32, u64, u128], |$integer| $result)
    };
    ($T:ty, [$($word:ty),*], |$integer:pat_param| $result:expr) => {$(
        if const { is_shaped_like::<$T, $word>() } {
            if let Some($integer) = Integer::<$T, $word>::recognise() {
                return $result;
            }
        }
    )*};
}

pub(super) const fn could_be<T>() -> bool {
    is_shaped_like::<T, u8>()
        || is_shaped_like::<T, u16>()
        || is_shaped_like::<T, u32>()
        || is_shaped_like::<T, u64>()
        || is_shaped_like::<T, u128>()
}

#[inline(always)]
pub(super) fn is<T>() -> bool {
    return_if_integer!(T, |_| true);
    false
}

/// A number that is in the same order to others as `value`, an integer of up to 64 bits, is.
#[inline(always)]
pub(super) fn distance<T>(value: &T) -> u64 {
    return_if_integer!(T, [u8, u16, u32], |int| int.distance(value).into());
    return_if_integer!(T, [u64], |int| int.distance(value));
    unreachable!("not an integer of up to 64 bits")
}

#[inline(always)]
pub(super) fn sort_by_radix<T>(v: &mut [T]) -> bool {
    return_if_integer!(T, |int| radix::sort_if_suited(int.words(v), int.base));
    false
}

#[inline(always)]
pub(super) fn sort_by_radix_of_key<T, K>(
    v: &mut [T],
    backwards: bool,
    key: &impl Fn(&T) -> K,
) -> bool {
    return_if_integer!(K, |int| {
        keyed::sort_if_suited(v, backwards, |item| int.distance(&key(item)))
    });
    false
}

#[inline(always)]
pub(super) fn sort_by_radix_of_first<K>(v: &mut [(K, usize)], backwards: bool) -> bool {
    return_if_integer!(K, [u128], |int| {
        keyed::sort_if_suited(v, backwards, |pair| int.distance(&pair.0))
    });
    false
}

#[inline(always)]
pub(super) fn sort_by_counting<T>(v: &mut [T]) -> bool {
    return_if_integer!(T, |int| counting::sort_if_suited(int.words(v), int.base));
    false
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn partition<T>(v: &mut [T], pivot: &T, ties_left: bool) -> Option<usize> {
    return_if_integer!(T, [u32, u64], |int| {
        avx2::partition(int.words(v), int.word(pivot), int.base, ties_left)
    });
    None
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn is_run<T>(v: &mut [T], falling: bool) -> Option<bool> {
    return_if_integer!(T, [u32, u64], |int| avx2::is_run(
        int.words(v),
        int.base,
        falling
    ));
    None
}
