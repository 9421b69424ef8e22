//! A value that the user knows how to divide.

use crate::iter::ParallelIterator;
use crate::iter::plumbing::{Folder, UnindexedConsumer, UnindexedProducer, bridge_unindexed};
use crate::unwind::then_drop;
use std::fmt;

/// Divides `data` with `splitter` into enough parts to keep the threads busy, and yields the parts.
///
/// `splitter` returns the earlier and the later half, or the whole and `None`. How often it is
/// called depends on the pool and on timing, so a part may be one that could be divided further.
///
/// ```
/// use tine::prelude::*;
///
/// let halves = tine::iter::split(&[1, 2, 3, 4, 5][..], |part| match part.len() / 2 {
///     0 => (part, None),
///     middle => (&part[..middle], Some(&part[middle..])),
/// });
/// assert_eq!(halves.map(|part| part.iter().sum::<i32>()).sum::<i32>(), 15);
/// ```
#[inline]
pub fn split<D, S>(data: D, splitter: S) -> Split<D, S>
where
    D: Send,
    S: Fn(D) -> (D, Option<D>) + Sync,
{
    Split { data, splitter }
}

/// The iterator of [`split`].
#[derive(Clone)]
pub struct Split<D, S> {
    data: D,
    splitter: S,
}

impl<D: fmt::Debug, S> fmt::Debug for Split<D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Split");
        fields.field("data", &self.data).finish_non_exhaustive()
    }
}

impl<D: Send, S: Fn(D) -> (D, Option<D>) + Sync + Send> ParallelIterator for Split<D, S> {
    type Item = D;

    fn drive_unindexed<C: UnindexedConsumer<D>>(self, consumer: C) -> C::Result {
        let result = bridge_unindexed(Part(self.data, &self.splitter), consumer);
        then_drop(result, self.splitter)
    }
}

struct Part<'a, D, S>(D, &'a S);

impl<D: Send, S: Fn(D) -> (D, Option<D>) + Sync> UnindexedProducer for Part<'_, D, S> {
    type Item = D;

    fn split(self) -> (Self, Option<Self>) {
        let (left, right) = self.1(self.0);
        (Part(left, self.1), right.map(|right| Part(right, self.1)))
    }

    fn fold_with<F: Folder<D>>(self, folder: F) -> F {
        folder.consume(self.0)
    }
}
