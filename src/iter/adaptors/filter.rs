//! Adaptors that keep some of the items, without state of their own for each run.

use super::adapt::{Adapt, Kind, Op};
use super::enumerate::Enumerate;
use crate::iter::call::{Mapped, lent};
use crate::iter::halt::Halt;
use crate::iter::plumbing::{Folder, STRIDE};
use crate::iter::search::keep_if;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The iterator of [`filter`](crate::iter::ParallelIterator::filter).
pub type Filter<I, P> = Adapt<I, FilterOp<P>>;
/// The iterator of [`filter_map`](crate::iter::ParallelIterator::filter_map).
pub type FilterMap<I, P> = Adapt<I, FilterMapOp<P>>;
/// The iterator of [`positions`](crate::iter::IndexedParallelIterator::positions).
pub type Positions<I, P> = Adapt<Enumerate<I>, PositionsOp<P>>;
/// The iterator of [`while_some`](crate::iter::ParallelIterator::while_some).
pub type WhileSome<I> = Adapt<I, WhileSomeOp>;
/// The iterator of [`take_any`](crate::iter::ParallelIterator::take_any).
pub type TakeAny<I> = Adapt<I, TakeAnyOp>;
/// The iterator of [`skip_any`](crate::iter::ParallelIterator::skip_any).
pub type SkipAny<I> = Adapt<I, SkipAnyOp>;
/// The iterator of [`take_any_while`](crate::iter::ParallelIterator::take_any_while).
pub type TakeAnyWhile<I, P> = Adapt<I, TakeAnyWhileOp<P>>;
/// The iterator of [`skip_any_while`](crate::iter::ParallelIterator::skip_any_while).
pub type SkipAnyWhile<I, P> = Adapt<I, SkipAnyWhileOp<P>>;

/// Implements [`Op`] for an op that is one sequential adaptor, and perhaps a test for being done.
macro_rules! varying {
    ([$($generics:tt)*] $name:ty: $in:ty => $out:ty, $kind:ident,
     |$op:pat_param, $items:ident| $consume:ident($body:expr) $(, done if |$done:ident| $is_done:expr)?) => {
        impl<$($generics)*> Op<$in> for $name {
            type Out = $out;
            type State = ();
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn start(&self, (): ()) {}

            #[inline]
            fn feed<G: Folder<$out>>(&self, (): (), $items: impl Iterator<Item = $in>, folder: G) -> ((), G) {
                let $op = self;
                ((), folder.$consume($body))
            }

            $(#[inline]
            fn is_done(&self, _: Option<&()>) -> bool {
                let $done = self;
                $is_done
            })?
        }
    };
}

#[derive(Clone, Debug)]
pub struct FilterOp<P>(pub(crate) P);
varying!([T: Send, P: Fn(&T) -> bool + Sync + Send] FilterOp<P>: T => T, Varying,
    |op, items| tine_consume_some(Mapped(items, keep_if(|item| op.0(item)))));

#[derive(Clone, Debug)]
pub struct FilterMapOp<P>(pub(crate) P);
varying!([T, R: Send, P: Fn(T) -> Option<R> + Sync + Send] FilterMapOp<P>: T => R, Varying,
    |op, items| tine_consume_some(Mapped(items, lent(&op.0))));

#[derive(Clone, Debug)]
pub struct PositionsOp<P>(pub(crate) P);
varying!([T, P: Fn(T) -> bool + Sync + Send] PositionsOp<P>: (usize, T) => usize, Varying,
    |op, items| tine_consume_some(Mapped(items, |(index, item)| op.0(item).then_some(index))));

#[derive(Clone, Debug, Default)]
pub struct WhileSomeOp(Halt);
varying!([T: Send] WhileSomeOp: Option<T> => T, Stopping,
    |op, items| consume_iter(items.map_while(|item| op.0.set_unless(item.is_some()).then_some(item)?)),
    done if |op| op.0.is_set());

#[derive(Clone, Debug)]
pub struct TakeAnyWhileOp<P>(pub(crate) P, pub(crate) Halt);
varying!([T: Send, P: Fn(&T) -> bool + Sync + Send] TakeAnyWhileOp<P>: T => T, Stopping,
    |op, items| consume_iter(items.map_while(keep_if(|item| op.1.set_unless(op.0(item))))),
    done if |op| op.1.is_set());

#[derive(Clone, Debug)]
pub struct SkipAnyWhileOp<P>(pub(crate) P, pub(crate) Halt);
varying!([T: Send, P: Fn(&T) -> bool + Sync + Send] SkipAnyWhileOp<P>: T => T, Varying,
    |op, items| consume_iter(items.skip_while(|item| !op.1.is_set() && op.1.set_unless(op.0(item)))));

/// A count that all threads draw from. Relaxed: only the count itself matters.
#[derive(Debug)]
pub struct Quota(AtomicUsize);

impl Clone for Quota {
    fn clone(&self) -> Self {
        Quota::new(self.0.load(Relaxed))
    }
}

impl Quota {
    pub(crate) fn new(count: usize) -> Quota {
        Quota(AtomicUsize::new(count))
    }

    /// A test that is true for as many items as the count allows, of which `certain` are sure to come.
    #[inline]
    fn drawer(&self, mut certain: usize) -> impl FnMut() -> bool {
        let mut in_hand = 0;
        move || {
            if in_hand == 0 {
                in_hand = self.draw(certain.clamp(1, STRIDE));
            }
            certain = certain.saturating_sub(1);
            in_hand.checked_sub(1).map(|left| in_hand = left).is_some()
        }
    }

    /// Never much of what is left, so that every thread gets some.
    #[inline]
    fn draw(&self, wanted: usize) -> usize {
        let granted = |left: usize| wanted.min(left.div_ceil(256));
        let less = |left| (granted(left) > 0).then(|| left - granted(left));
        self.0
            .fetch_update(Relaxed, Relaxed, less)
            .map_or(0, granted)
    }
}

#[derive(Clone, Debug)]
pub struct TakeAnyOp(pub(crate) Quota);
varying!([T: Send] TakeAnyOp: T => T, Stopping,
    |op, items| consume_iter({
        let mut draw = op.0.drawer(items.size_hint().0);
        items.map_while(move |item| draw().then_some(item))
    }),
    done if |op| op.0.0.load(Relaxed) == 0);

#[derive(Clone, Debug)]
pub struct SkipAnyOp(pub(crate) Quota);
varying!([T: Send] SkipAnyOp: T => T, Varying, |op, items| consume_iter({
    let mut draw = op.0.drawer(items.size_hint().0);
    items.skip_while(move |_| draw())
}));
