//! The consumer that gives the first run of items to a collection, and a buffer to each other run.

use super::Runs;
use super::push::{push, push_some, reserve};
use crate::iter::ParallelIterator;
use crate::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use std::cell::Cell;
use std::marker::PhantomData;
use std::mem;

/// A branch that is mispredicted once in this many items costs less than doing without it.
const RARE: usize = 64;

/// How items are stored.
pub(crate) trait Store<T> {
    type Target: Send;
    /// What a buffer holds.
    type Unit: Send;

    /// How many units an item takes at least.
    const FEWEST_UNITS: usize = 1;

    /// The target's allocation, if the first run can use that as its buffer and ignore the target.
    #[inline]
    fn as_buffer(_target: &mut Self::Target) -> Option<Vec<Self::Unit>> {
        None
    }

    /// Makes room in `buffer` for `more` units.
    #[inline]
    fn make_room(buffer: &mut Vec<Self::Unit>, more: usize) {
        reserve(buffer, more);
    }

    /// `store` without a target, if there is an item, which is hard to predict.
    #[inline]
    fn store_some(buffer: &mut Vec<Self::Unit>, item: Option<T>) {
        if let Some(item) = item {
            Self::store(None, buffer, item);
        }
    }

    /// Adds the item to `buffer`, or to `front` as long as the buffer is empty.
    fn store(front: Option<&mut Self::Target>, buffer: &mut Vec<Self::Unit>, item: T);
}

/// Stores items in a vector.
pub(super) struct Pushed;

impl<T: Send> Store<T> for Pushed {
    type Target = Vec<T>;
    type Unit = T;

    #[inline]
    fn as_buffer(target: &mut Vec<T>) -> Option<Vec<T>> {
        target.is_empty().then(|| mem::take(target))
    }

    #[inline]
    fn store(front: Option<&mut Vec<T>>, buffer: &mut Vec<T>, item: T) {
        match front {
            Some(vector) => vector.push(item),
            None => push(buffer, item),
        }
    }

    #[inline]
    fn store_some(buffer: &mut Vec<T>, item: Option<T>) {
        push_some(buffer, item);
    }
}

/// A collection that only one thread can add to, while the others work ahead.
pub(crate) trait Insert<T>: Send {
    fn add(&mut self, item: T);

    /// Whether the next items are better added later, when their number is known.
    #[inline]
    fn can_wait(&self) -> bool {
        false
    }

    /// May drop waiting items that adding them in order would only overwrite.
    fn thin(_waiting: &mut Vec<T>) {}
}

/// Stores items in an [`Insert`].
pub(crate) struct Direct<C>(PhantomData<C>);

impl<T: Send, C: Insert<T>> Store<T> for Direct<C> {
    type Target = C;
    type Unit = T;

    #[inline]
    fn store(front: Option<&mut C>, buffer: &mut Vec<T>, item: T) {
        match front {
            Some(target) if buffer.is_empty() && !target.can_wait() => target.add(item),
            _ => {
                Self::make_room(buffer, 1);
                push(buffer, item);
            }
        }
    }

    #[inline]
    fn make_room(buffer: &mut Vec<T>, more: usize) {
        if buffer.capacity() - buffer.len() < more {
            *buffer = thinned::<T, C>(mem::take(buffer), more);
        }
    }
}

/// Leaves a third of the room free at least, so that each item pays for a constant number of looks.
#[cold]
fn thinned<T, C: Insert<T>>(mut buffer: Vec<T>, more: usize) -> Vec<T> {
    C::thin(&mut buffer);
    buffer.reserve(more.max(buffer.len() / 2));
    buffer
}

/// Adds some of the first items to `front`, if given, and returns the others.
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
    /// How many items of the last block a filter kept, or dropped if that is fewer.
    surprises: usize,
}

struct InOrder;

impl<'a, S: Store<T>, T> Consumer<T> for Gather<'a, S, T> {
    type Folder = Gathering<'a, S, T>;
    type Reducer = InOrder;
    type Result = Runs<S::Unit>;
    const TINE_HANDS_OVER: bool = true;
    const TINE_STOPS_EARLY: bool = false;

    #[inline]
    fn split_at(self, _: usize) -> (Self, Self, InOrder) {
        (self.split_off_left(), self, InOrder)
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        let mut front = self.0.into_inner();
        let buffer = front.as_deref_mut().and_then(S::as_buffer);
        Gathering {
            front: front.filter(|_| buffer.is_none()),
            buffer: buffer.unwrap_or_default(),
            surprises: usize::MAX,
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
    fn consume(mut self, item: T) -> Self {
        S::store(self.front.as_deref_mut(), &mut self.buffer, item);
        self
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let items = items.into_iter();
        if self.front.is_none() {
            S::make_room(&mut self.buffer, items.size_hint().0 * S::FEWEST_UNITS);
        }
        // `extend` would step with `next`, which is slow for nested iterators.
        items.for_each(|item| S::store(self.front.as_deref_mut(), &mut self.buffer, item));
        self
    }

    #[inline]
    fn tine_consume_some(mut self, items: impl Iterator<Item = Option<T>>) -> Self {
        let (offered, before) = (items.size_hint().0, self.buffer.len());
        let is_predictable =
            self.front.is_some() || offered < RARE || self.surprises <= offered / RARE;
        items.for_each(|item| match (is_predictable, item) {
            (true, Some(item)) => S::store(self.front.as_deref_mut(), &mut self.buffer, item),
            (true, None) => {}
            (false, item) => S::store_some(&mut self.buffer, item),
        });
        let kept = self.buffer.len().saturating_sub(before);
        self.surprises = kept.min(offered.saturating_sub(kept));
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
