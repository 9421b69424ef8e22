//! Handing a borrowed closure to std's adaptors.

/// Does what `&call` does. That goes through a function of std's that is not always inlined, which
/// then costs a call for each item.
#[inline(always)]
pub(crate) fn lent<T, R>(call: &impl Fn(T) -> R) -> impl Fn(T) -> R {
    move |item| call(item)
}
