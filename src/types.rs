//! Telling types apart in generic code. An optimised build does it at compile time.

/// Whether the two types differ at most in their lifetimes.
#[inline]
pub(crate) fn is<T, U>() -> bool {
    typeid::of::<T>() == typeid::of::<U>()
}
