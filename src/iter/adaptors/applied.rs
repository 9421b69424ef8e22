//! The plumbing of [`Adapt`](super::adapt::Adapt): an op around a consumer, or around a producer.

use super::adapt::{Kind, OneToOne, Op};
use crate::iter::call::present;
use crate::iter::plumbing::{
    Consumer, Cutting, End, Folder, Producer, ProducerCallback, UnindexedConsumer,
    consume_in_strides, streams_through,
};
use std::iter;
use std::marker::PhantomData;

/// A consumer, producer or callback with an op attached.
pub(in crate::iter) struct Applied<'a, B, O, Seed> {
    base: B,
    op: &'a O,
    seed: Seed,
}

impl<'a, B, O, Seed> Applied<'a, B, O, Seed> {
    #[inline]
    pub(super) fn new(base: B, op: &'a O, seed: Seed) -> Self {
        Applied { base, op, seed }
    }
}

/// A count of items after an op. If that is unknown, the next consumer does not care.
#[inline]
fn fanned(count: usize, fanout: Option<usize>) -> usize {
    count.saturating_mul(fanout.unwrap_or(1))
}

impl<'a, T, C, O, Seed> Consumer<T> for Applied<'a, C, O, Seed>
where
    C: Consumer<O::Out>,
    O: Op<T, Seed>,
    Seed: Clone + Send,
{
    type Folder = Applying<'a, C::Folder, O, O::State, (C, Seed)>;
    type Reducer = C::Reducer;
    type Result = C::Result;

    // A consumer that can stop must hear from a fold now and then.
    const TINE_HANDS_OVER: bool =
        C::TINE_HANDS_OVER && !(matches!(O::KIND, Kind::Folding) && C::TINE_STOPS_EARLY);
    const TINE_STOPS_EARLY: bool = C::TINE_STOPS_EARLY || matches!(O::KIND, Kind::Stopping);
    const TINE_SEEKS: Option<End> = C::TINE_SEEKS;
    const TINE_MAY_GROW: bool = C::TINE_MAY_GROW;

    streams_through!(base: C, expands: matches!(O::KIND, Kind::Flat));

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self, C::Reducer) {
        let (left, right, reducer) = self.base.split_at(fanned(index, O::fanout()));
        // The left part starts first, so it gets the original seed.
        let right = Applied::new(right, self.op, self.seed.clone());
        (Applied::new(left, self.op, self.seed), right, reducer)
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Applying::new(self.base.into_folder(), self.op, self.op.start(self.seed))
    }

    #[inline]
    fn full(&self) -> bool {
        self.op.is_done(None) || self.base.full()
    }

    #[inline]
    fn tine_hand_over(&mut self, len: usize, folder: &mut Self::Folder) {
        self.base
            .tine_hand_over(fanned(len, O::fanout()), &mut folder.base);
    }
}

impl<T, C, O, Seed> UnindexedConsumer<T> for Applied<'_, C, O, Seed>
where
    C: UnindexedConsumer<O::Out>,
    O: Op<T, Seed>,
    Seed: Clone + Send,
{
    fn split_off_left(&self) -> Self {
        Applied::new(self.base.split_off_left(), self.op, self.seed.clone())
    }

    fn to_reducer(&self) -> C::Reducer {
        self.base.to_reducer()
    }
}

/// A folder or sequential iterator with an op at work.
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Applying<'a, B, O, State, Origin> {
    base: B,
    op: &'a O,
    state: State,
    _origin: PhantomData<fn() -> Origin>,
}

impl<'a, B, O, State, Origin> Applying<'a, B, O, State, Origin> {
    #[inline]
    pub(super) fn new(base: B, op: &'a O, state: State) -> Self {
        Applying {
            base,
            op,
            state,
            _origin: PhantomData,
        }
    }

    #[inline]
    pub(super) fn into_parts(self) -> (State, B) {
        (self.state, self.base)
    }
}

impl<T, F, O, C, Seed> Folder<T> for Applying<'_, F, O, O::State, (C, Seed)>
where
    F: Folder<O::Out>,
    C: Consumer<O::Out>,
    O: Op<T, Seed>,
{
    type Result = F::Result;
    const TINE_SUM: Option<fn() -> bool> = match O::KIND {
        Kind::OneToOne | Kind::Varying => F::TINE_SUM,
        Kind::Flat | Kind::Stopping | Kind::Folding => None,
    };

    #[inline]
    fn consume(mut self, item: T) -> Self {
        if const { C::TINE_STOPS_EARLY } {
            let base = Eager(self.base);
            (self.state, Eager(self.base)) = self.op.feed(self.state, iter::once(item), base);
        } else {
            (self.state, self.base) = self.op.feed(self.state, iter::once(item), self.base);
        }
        self
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        // The next folder asks whether it is full only when it gets an item, which may be never.
        if const {
            matches!(O::KIND, Kind::Stopping)
                || (C::TINE_STOPS_EARLY && !matches!(O::KIND, Kind::OneToOne))
        } {
            consume_in_strides(self, items, |mut folder, items| {
                (folder.state, folder.base) = folder.op.feed(folder.state, items, folder.base);
                folder
            })
        } else {
            (self.state, self.base) = self.op.feed(self.state, items.into_iter(), self.base);
            self
        }
    }

    #[inline]
    fn tine_consume_some(mut self, items: impl Iterator<Item = Option<T>>) -> Self {
        if const { C::TINE_STOPS_EARLY || matches!(O::KIND, Kind::Stopping) } {
            return self.consume_iter(present(items));
        }
        (self.state, self.base) = self.op.feed_some(self.state, items, self.base);
        self
    }

    #[inline]
    fn complete(self) -> F::Result {
        self.op.finish(self.state, self.base).complete()
    }

    #[inline]
    fn full(&self) -> bool {
        self.op.is_done(Some(&self.state)) || self.base.full()
    }
}

/// Pulls an item before it asks whether the folder is full. An op runs only when its output is pulled,
/// and an item that has left its source must reach the op even if another thread has just stopped.
struct Eager<F>(F);

impl<T, F: Folder<T>> Folder<T> for Eager<F> {
    type Result = F::Result;

    #[inline]
    fn consume(self, item: T) -> Self {
        Eager(self.0.consume(item))
    }

    #[inline]
    fn complete(self) -> F::Result {
        self.0.complete()
    }

    #[inline]
    fn full(&self) -> bool {
        self.0.full()
    }
}

impl<T, CB, O, Seed> ProducerCallback<T> for Applied<'_, CB, O, Seed>
where
    CB: ProducerCallback<O::Out>,
    O: OneToOne<T, Seed>,
    Seed: Clone + Send,
{
    type Output = CB::Output;

    #[inline]
    fn callback<P: Producer<Item = T>>(self, base: P) -> CB::Output {
        self.base.callback(Applied::new(base, self.op, self.seed))
    }
}

impl<'a, P, O, Seed> Producer for Applied<'a, P, O, Seed>
where
    P: Producer,
    O: OneToOne<P::Item, Seed>,
    Seed: Clone + Send,
{
    type Item = O::Out;
    type IntoIter = O::Iter<'a, P::IntoIter>;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING.and(O::CUTTING);
    const TINE_COPIES: bool = P::TINE_COPIES && O::REPEATS;

    #[inline]
    fn tine_copy(&self) -> Self {
        Applied::new(self.base.tine_copy(), self.op, self.seed.clone())
    }

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.op
            .iterate(self.op.start(self.seed), self.base.into_iter())
    }

    super::limits_of!(base);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.base.split_at(index);
        let right = Applied::new(right, self.op, self.seed.clone());
        (Applied::new(left, self.op, self.seed), right)
    }
}

impl<I: Iterator, O: OneToOne<I::Item, Seed>, Seed> Iterator
    for Applying<'_, I, O, O::State, Seed>
{
    type Item = O::Out;

    #[inline]
    fn next(&mut self) -> Option<O::Out> {
        let item = self.base.next()?;
        Some(self.op.apply(&mut self.state, item))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.base.size_hint()
    }

    #[inline]
    fn fold<B, F: FnMut(B, O::Out) -> B>(mut self, init: B, mut fold: F) -> B {
        let step = |total, item| fold(total, self.op.apply(&mut self.state, item));
        self.base.fold(init, step)
    }
}

impl<I: DoubleEndedIterator, O: OneToOne<I::Item, Seed>, Seed> DoubleEndedIterator
    for Applying<'_, I, O, O::State, Seed>
{
    #[inline]
    fn next_back(&mut self) -> Option<O::Out> {
        let item = self.base.next_back()?;
        Some(self.op.apply(&mut self.state, item))
    }
}

impl<I: ExactSizeIterator, O: OneToOne<I::Item, Seed>, Seed> ExactSizeIterator
    for Applying<'_, I, O, O::State, Seed>
{
}
