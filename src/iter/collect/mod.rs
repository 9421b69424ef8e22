//! Gathering items into vectors, which every collection's `collect` builds on.

mod in_place;
mod runs;

pub(crate) use in_place::append_in_place;
pub(crate) use runs::Runs;

use super::ParallelIterator;

/// Appends the items to `target`: in place if their number is known.
#[inline]
pub(crate) fn append<T: Send>(target: &mut Vec<T>, items: impl ParallelIterator<Item = T>) {
    match items.opt_len() {
        Some(len) => append_in_place(target, len, |slots| items.drive_unindexed(slots)),
        None => Runs::gather(items).append_to(target),
    }
}
