//! The consumer behind every method that wants all the items.

use super::ParallelIterator;
use super::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use crate::iter::call::lent;
use crate::iter::float::is_float_sum;
use crate::iter::total::fold;
use crate::unwind::then_drop;
use std::iter::{self, Product, Sum};
use std::marker::PhantomData;
use std::mem::needs_drop;

/// A way to fold runs of items, and to merge the results of neighbouring runs.
pub(crate) trait Sink<T>: Sync + Sized {
    type Total: Send;

    /// Its folder's `TINE_SUM`.
    const SUM: Option<fn() -> bool> = None;

    fn start(&self) -> Self::Total;

    fn absorb(&self, total: Self::Total, items: impl Iterator<Item = T>) -> Self::Total;

    /// Called once when a run has had all its items, on the thread that ran it.
    #[inline]
    fn seal(&self, total: Self::Total) -> Self::Total {
        total
    }

    fn merge(&self, left: Self::Total, right: Self::Total) -> Self::Total;

    #[inline]
    fn drain(self, items: impl ParallelIterator<Item = T>) -> Self::Total {
        then_drop(items.drive_unindexed(Drain::new(&self)), self)
    }
}

/// A sink as a consumer, and as its own reducer.
pub(crate) struct Drain<'a, S, T>(&'a S, PhantomData<fn(T)>);

impl<'a, S, T> Drain<'a, S, T> {
    #[inline]
    pub(crate) fn new(sink: &'a S) -> Self {
        Drain(sink, PhantomData)
    }
}

pub(crate) struct Filling<'a, S: Sink<T>, T>(&'a S, S::Total);

impl<'a, S: Sink<T>, T> Consumer<T> for Drain<'a, S, T> {
    type Folder = Filling<'a, S, T>;
    type Reducer = Self;
    type Result = S::Total;
    const TINE_HANDS_OVER: bool = true;
    const TINE_STOPS_EARLY: bool = false;
    const TINE_MAY_GROW: bool = needs_drop::<S::Total>();

    #[inline]
    fn split_at(self, _: usize) -> (Self, Self, Self) {
        (Drain::new(self.0), Drain::new(self.0), self)
    }

    #[inline]
    fn into_folder(self) -> Self::Folder {
        Filling(self.0, self.0.start())
    }

    #[inline]
    fn full(&self) -> bool {
        false
    }
}

impl<S: Sink<T>, T> UnindexedConsumer<T> for Drain<'_, S, T> {
    fn split_off_left(&self) -> Self {
        Drain::new(self.0)
    }

    fn to_reducer(&self) -> Self {
        Drain::new(self.0)
    }
}

impl<S: Sink<T>, T> Reducer<S::Total> for Drain<'_, S, T> {
    fn reduce(self, left: S::Total, right: S::Total) -> S::Total {
        self.0.merge(left, right)
    }
}

impl<S: Sink<T>, T> Folder<T> for Filling<'_, S, T> {
    type Result = S::Total;
    const TINE_SUM: Option<fn() -> bool> = S::SUM;

    #[inline]
    fn consume(self, item: T) -> Self {
        self.consume_iter(iter::once(item))
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(self, items: I) -> Self {
        Filling(self.0, self.0.absorb(self.1, items.into_iter()))
    }

    #[inline]
    fn complete(self) -> S::Total {
        self.0.seal(self.1)
    }

    #[inline]
    fn full(&self) -> bool {
        false
    }
}

pub(super) struct ForEach<F>(pub(super) F);

impl<T, F: Fn(T) + Sync> Sink<T> for ForEach<F> {
    type Total = ();

    fn start(&self) {}

    #[inline]
    fn absorb(&self, (): (), items: impl Iterator<Item = T>) {
        items.for_each(lent(&self.0));
    }

    fn merge(&self, (): (), (): ()) {}
}

pub(super) struct Count;

impl<T> Sink<T> for Count {
    type Total = usize;

    fn start(&self) -> usize {
        0
    }

    #[inline]
    fn absorb(&self, count: usize, items: impl Iterator<Item = T>) -> usize {
        count + items.count()
    }

    fn merge(&self, left: usize, right: usize) -> usize {
        left + right
    }
}

pub(super) struct Reduce<ID, OP>(pub(super) ID, pub(super) OP);

impl<T: Send, ID: Fn() -> T + Sync, OP: Fn(T, T) -> T + Sync> Sink<T> for Reduce<ID, OP> {
    type Total = T;

    fn start(&self) -> T {
        self.0()
    }

    #[inline]
    fn absorb(&self, total: T, items: impl Iterator<Item = T>) -> T {
        fold(items, total, &self.1)
    }

    fn merge(&self, left: T, right: T) -> T {
        self.1(left, right)
    }
}

pub(super) struct ReduceWith<OP>(pub(super) OP);

impl<T: Send, OP: Fn(T, T) -> T + Sync> Sink<T> for ReduceWith<OP> {
    type Total = Option<T>;

    fn start(&self) -> Option<T> {
        None
    }

    #[inline]
    fn absorb(&self, total: Option<T>, mut items: impl Iterator<Item = T>) -> Option<T> {
        let first = total.or_else(|| items.next())?;
        Some(fold(items, first, &self.0))
    }

    fn merge(&self, left: Option<T>, right: Option<T>) -> Option<T> {
        self.absorb(left, right.into_iter())
    }
}

macro_rules! arithmetic {
    ($name:ident, $bound:ident, $method:ident, $adds_floats:expr) => {
        pub(super) struct $name<S>(pub(super) PhantomData<fn() -> S>);

        impl<T, S: Send + $bound<T> + $bound<S>> Sink<T> for $name<S> {
            type Total = S;
            const SUM: Option<fn() -> bool> = Some($adds_floats);

            fn start(&self) -> S {
                iter::empty::<T>().$method()
            }

            #[inline]
            fn absorb(&self, total: S, items: impl Iterator<Item = T>) -> S {
                Sink::<T>::merge(self, total, items.$method())
            }

            #[inline]
            fn merge(&self, left: S, right: S) -> S {
                iter::once(left).chain(iter::once(right)).$method()
            }
        }
    };
}

arithmetic!(Add, Sum, sum, is_float_sum::<T, S>);
arithmetic!(Multiply, Product, product, <bool>::default);
