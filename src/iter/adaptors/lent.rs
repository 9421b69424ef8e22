//! A consumer whose first part goes on with a folder that is already running.

use super::thread_bound::ThreadBound;
use crate::iter::plumbing::{
    Consumer, End, Folder, Place, Reducer, Streaming, UnindexedConsumer, merge, split_off_first,
};
use crate::sync::{Mutex, MutexGuard};
use std::cell::Cell;
use std::sync::PoisonError;

/// A running folder, if one has been started, and the consumer of everything after it.
pub(super) struct Lender<C, F> {
    folder: ThreadBound<F>,
    /// Locked, because a loan may be cut on any thread, and consumers are not `Sync`.
    rest: Mutex<C>,
}

impl<C, F> Lender<C, F> {
    #[inline]
    pub(super) fn new(consumer: C) -> Self {
        Lender {
            folder: ThreadBound::new(),
            rest: Mutex::new(consumer),
        }
    }

    #[inline]
    pub(super) fn lend(&self) -> Lent<'_, C, F> {
        Lent {
            lender: self,
            is_first: Cell::new(true),
            own: Cell::new(None),
        }
    }

    fn rest(&self) -> MutexGuard<'_, C> {
        self.rest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn split_off<T>(&self) -> C
    where
        C: UnindexedConsumer<T>,
    {
        split_off_first(&*self.rest())
    }

    #[inline]
    pub(super) fn take_folder(&mut self) -> Option<F> {
        self.folder.get_mut().take()
    }

    #[inline]
    pub(super) fn take_or_start_folder<T>(&mut self) -> F
    where
        C: UnindexedConsumer<T, Folder = F>,
    {
        self.take_folder()
            .unwrap_or_else(|| self.split_off().into_folder())
    }

    #[inline]
    pub(super) fn put_folder(&mut self, folder: F) {
        *self.folder.get_mut() = Some(folder);
    }

    pub(super) fn into_consumer(self) -> C {
        let rest = self.rest.into_inner();
        rest.unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn reducer<T>(&self) -> C::Reducer
    where
        C: UnindexedConsumer<T>,
    {
        self.rest().to_reducer()
    }

    #[inline]
    pub(super) fn is_full<T>(&self) -> bool
    where
        C: Consumer<T>,
        F: Folder<T>,
    {
        let running = self.folder.access().and_then(|slot| {
            let folder = slot.take()?;
            let is_full = folder.full();
            slot.set(Some(folder));
            Some(is_full)
        });
        running.unwrap_or_else(|| self.rest().full())
    }
}

/// Its result is `None` for the items that went to the lender's folder.
pub(super) struct Lent<'a, C, F> {
    lender: &'a Lender<C, F>,
    is_first: Cell<bool>,
    /// Split off the lender's consumer only when it is needed, which for a short run is never.
    own: Cell<Option<C>>,
}

impl<'a, C, F> Lent<'a, C, F> {
    fn part(lender: &'a Lender<C, F>, is_first: bool, own: C) -> Self {
        Lent {
            lender,
            is_first: Cell::new(is_first),
            own: Cell::new(Some(own)),
        }
    }

    #[inline]
    fn is_uncut(&self) -> bool {
        let own = self.own.take();
        let is_uncut = own.is_none();
        self.own.set(own);
        is_uncut
    }

    fn take_own<T>(&self) -> C
    where
        C: UnindexedConsumer<T>,
    {
        self.own.take().unwrap_or_else(|| self.lender.split_off())
    }

    fn with_own<T, R>(&self, look: impl FnOnce(&C) -> R) -> R
    where
        C: UnindexedConsumer<T>,
    {
        let own = self.take_own();
        let seen = look(&own);
        self.own.set(Some(own));
        seen
    }
}

impl<'a, T, C: UnindexedConsumer<T, Folder = F>, F: Folder<T, Result = C::Result>> Consumer<T>
    for Lent<'a, C, F>
{
    type Folder = Borrowed<'a, F>;
    type Reducer = Merge<C::Reducer>;
    type Result = Option<C::Result>;
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY;
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;
    const TINE_MAY_GROW: bool = C::TINE_MAY_GROW;
    const TINE_STREAMING: Streaming = C::TINE_STREAMING;

    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer) {
        let (left, right, reducer) = self.take_own().split_at(index);
        let left = Lent::part(self.lender, self.is_first.get(), left);
        (left, Lent::part(self.lender, false, right), Merge(reducer))
    }

    #[inline]
    fn into_folder(self) -> Borrowed<'a, F> {
        // A consumer that cannot hand over expects each of its parts to give a result.
        let may_borrow = self.is_first.get() && (C::TINE_HANDS_OVER || self.is_uncut());
        let home = self.lender.folder.access().filter(|_| may_borrow);
        let running = home.and_then(Cell::take);
        let folder = running.unwrap_or_else(|| self.take_own().into_folder());
        Borrowed { folder, home }
    }

    #[inline]
    fn full(&self) -> bool {
        match self.is_uncut() {
            true => C::TINE_STOPS_EARLY && self.lender.is_full(),
            false => self.with_own(C::full),
        }
    }

    fn tine_place<'place>(&self) -> Place<'place>
    where
        Self: 'place,
    {
        // Later parts may wait for the running folder's items to be delivered, so it ends now.
        let home = self.lender.folder.access().filter(|_| self.is_first.take());
        drop(home.and_then(Cell::take).map(F::complete));
        self.with_own(|own| own.tine_place())
    }
}

impl<T, C: UnindexedConsumer<T, Folder = F>, F: Folder<T, Result = C::Result>> UnindexedConsumer<T>
    for Lent<'_, C, F>
{
    fn split_off_left(&self) -> Self {
        let left = self.with_own(C::split_off_left);
        Lent::part(self.lender, self.is_first.replace(false), left)
    }

    fn to_reducer(&self) -> Self::Reducer {
        Merge(self.with_own(C::to_reducer))
    }
}

pub(super) struct Borrowed<'a, F> {
    folder: F,
    /// Where the folder goes back to, if it is the lender's.
    home: Option<&'a Cell<Option<F>>>,
}

impl<T, F: Folder<T>> Folder<T> for Borrowed<'_, F> {
    type Result = Option<F::Result>;
    const TINE_SUM: Option<fn() -> bool> = F::TINE_SUM;

    #[inline]
    fn consume(mut self, item: T) -> Self {
        self.folder = self.folder.consume(item);
        self
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        self.folder = self.folder.consume_iter(items);
        self
    }

    #[inline]
    fn complete(self) -> Option<F::Result> {
        let Some(home) = self.home else {
            return Some(self.folder.complete());
        };
        home.set(Some(self.folder));
        None
    }

    #[inline]
    fn full(&self) -> bool {
        self.folder.full()
    }
}

pub(super) struct Merge<R>(R);

impl<T, R: Reducer<T>> Reducer<Option<T>> for Merge<R> {
    fn reduce(self, left: Option<T>, right: Option<T>) -> Option<T> {
        merge(self.0, left, right)
    }
}
