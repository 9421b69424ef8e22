//! The parallel sorts.
//!
//! Items are `Send` but not `Sync`, and a comparator may change them through a `Cell`, panic, or
//! contradict itself. So every step keeps these rules:
//!
//! - A thread compares only items that it has borrowed mutably. No pivot is shared.
//! - The comparator never gets the same item twice in one call: it may lock both.
//! - An item is never compared after it has been copied, until the copy has taken its place.
//! - No index or length depends on the comparator being consistent.
//!
//! std's sorts cannot do the sequential parts. They may panic on an inconsistent comparator (floats
//! with NaN), and catching that is too late: the panic hook has run, or the process has aborted.

mod bulk;
mod cached_key;
mod fork;
mod permute;
mod pivot;
mod ranks;
mod stable;
mod survey;
mod unstable;

pub(super) use cached_key::by_cached_key;
pub(super) use stable::stable;
pub(super) use unstable::unstable;

/// Tells whether its first argument goes strictly before its second.
trait IsLess<T>: Fn(&T, &T) -> bool + Sync {}

impl<T, F: Fn(&T, &T) -> bool + Sync> IsLess<T> for F {}
