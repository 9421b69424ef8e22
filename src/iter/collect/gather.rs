//! The consumer that gives the first run of items to a collection, and a buffer to each other run.

use super::Runs;
use crate::iter::ParallelIterator;
use crate::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use std::cell::Cell;
use std::iter;
use std::marker::PhantomData;

/// How items are stored.
pub(crate) trait Store<T> {
    type Target: Send;
    /// What a buffer holds.
    type Unit: Send;

    /// Adds the items to `front` if there is one, or else to `buffer`.
    fn store(
        front: Option<&mut Self::Target>,
        buffer: &mut Vec<Self::Unit>,
        items: impl Iterator<Item = T>,
    );
}

/// Stores items in a vector.
pub(super) struct Pushed;

impl<T: Send> Store<T> for Pushed {
    type Target = Vec<T>;
    type Unit = T;

    #[inline]
    fn store(front: Option<&mut Vec<T>>, buffer: &mut Vec<T>, items: impl Iterator<Item = T>) {
        let vector = front.unwrap_or(buffer);
        vector.reserve(items.size_hint().0);
        // `extend` would step with `next`, which is slow for nested iterators.
        items.for_each(pusher(vector));
    }
}

/// Made here, so that the closure's type does not depend on the iterator's.
#[inline]
fn pusher<T>(vector: &mut Vec<T>) -> impl FnMut(T) {
    |item| vector.push(item)
}

/// Stores items in a collection that only one thread can add to, while the others work ahead.
pub(crate) struct Direct<C>(PhantomData<C>);

impl<T: Send, C: Extend<T> + Send> Store<T> for Direct<C> {
    type Target = C;
    type Unit = T;

    #[inline]
    fn store(front: Option<&mut C>, buffer: &mut Vec<T>, items: impl Iterator<Item = T>) {
        match front {
            Some(collection) => collection.extend(items),
            None => Pushed::store(None, buffer, items),
        }
    }
}

/// Adds the first run to `front`, if given, and returns the items that come after those.
#[inline]
pub(crate) fn gather<S: Store<T>, T>(
    front: Option<&mut S::Target>,
    items: impl ParallelIterator<Item = T>,
) -> Runs<S::Unit> {
    items.drive_unindexed(Gather::<S, T>(Cell::new(front)))
}

/// Each cut passes the collection on to its left side.
struct Gather<'a, S: Store<T>, T>(Cell<Option<&'a mut S::Target>>);

struct Gathering<'a, S: Store<T>, T> {
    front: Option<&'a mut S::Target>,
    buffer: Vec<S::Unit>,
}

struct InOrder;

impl<'a, S: Store<T>, T> Consumer<T> for Gather<'a, S, T> {
    type Folder = Gathering<'a, S, T>;
    type Reducer = InOrder;
    type Result = Runs<S::Unit>;
    const HANDS_OVER: bool = true;
    const STOPS_EARLY: bool = false;

    #[inline]
    fn split_at(self, _: usize) -> (Self, Self, InOrder) {
        (self.split_off_left(), self, InOrder)
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Gathering {
            front: self.0.into_inner(),
            buffer: Vec::new(),
        }
    }

    #[inline]
    fn full(&self) -> bool {
        false
    }
}

impl<S: Store<T>, T> UnindexedConsumer<T> for Gather<'_, S, T> {
    #[inline]
    fn split_off_left(&self) -> Self {
        Gather(Cell::new(self.0.take()))
    }

    fn to_reducer(&self) -> InOrder {
        InOrder
    }
}

impl<S: Store<T>, T> Folder<T> for Gathering<'_, S, T> {
    type Result = Runs<S::Unit>;

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter(iter::once(item))
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        S::store(
            self.front.as_deref_mut(),
            &mut self.buffer,
            items.into_iter(),
        );
        self
    }

    #[inline]
    fn complete(self) -> Self::Result {
        Runs::of(self.buffer)
    }

    #[inline]
    fn full(&self) -> bool {
        false
    }
}

impl<T> Reducer<Runs<T>> for InOrder {
    fn reduce(self, left: Runs<T>, right: Runs<T>) -> Runs<T> {
        left.followed_by(right)
    }
}
