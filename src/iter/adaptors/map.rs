//! Adaptors that turn each item into one.

use super::adapt::{Adapt, Kind, OneToOne, Op, Sequence};
use super::applied::Applying;
use crate::iter::call::Mapped;
use crate::iter::plumbing::{Cutting, Folder};
use std::iter;

/// The iterator of [`map`](crate::iter::ParallelIterator::map).
pub type Map<I, F> = Adapt<I, MapOp<F>>;
/// The iterator of [`map_with`](crate::iter::ParallelIterator::map_with).
pub type MapWith<I, T, F> = Adapt<I, MapWithOp<F>, T>;
/// The iterator of [`map_init`](crate::iter::ParallelIterator::map_init).
pub type MapInit<I, INIT, F> = Adapt<I, InitOp<INIT, MapWithOp<F>>>;
/// The iterator of [`cloned`](crate::iter::ParallelIterator::cloned).
pub type Cloned<I> = Adapt<I, ClonedOp>;
/// The iterator of [`copied`](crate::iter::ParallelIterator::copied).
pub type Copied<I> = Adapt<I, CopiedOp>;
/// The iterator of [`inspect`](crate::iter::ParallelIterator::inspect).
pub type Inspect<I, F> = Adapt<I, InspectOp<F>>;
/// The iterator of [`update`](crate::iter::ParallelIterator::update).
pub type Update<I, F> = Adapt<I, UpdateOp<F>>;

/// Implements both traits for an op that is one expression of `$op`, `$state` and `$item`.
macro_rules! one_to_one {
    (@iterate $in:ty, $seed:ty) => {
        type Iter<'op, I: Sequence<Item = $in>> = Applying<'op, I, Self, $seed, $seed> where Self: 'op;

        #[inline]
        fn iterate<I: Sequence<Item = $in>>(&self, state: $seed, items: I) -> Self::Iter<'_, I> {
            Applying::new(items, self, state)
        }
    };
    (@iterate $in:ty, $seed:ty, $iter:ty, |$this:pat_param, $items:ident| $std:expr) => {
        type Iter<'op, I: Sequence<Item = $in>> = $iter where Self: 'op;

        #[inline]
        fn iterate<I: Sequence<Item = $in>>(&self, (): (), $items: I) -> Self::Iter<'_, I> {
            let $this = self;
            $std
        }
    };
    ([$($generics:tt)*] $name:ty: $in:ty => $out:ty, with $seed:ty, $cutting:ident $(and $flag:ident)?,
     |$op:pat_param, $state:pat_param, $item:pat_param| $body:expr $(, as $iter:ty = |$this:pat_param, $items:ident| $std:expr)?) => {
        impl<$($generics)*> Op<$in, $seed> for $name {
            type Out = $out;
            type State = $seed;
            const KIND: Kind = Kind::OneToOne;

            #[inline]
            fn start(&self, seed: $seed) -> $seed {
                seed
            }

            #[inline]
            fn feed<G: Folder<$out>>(
                &self,
                mut state: $seed,
                items: impl Iterator<Item = $in>,
                folder: G,
            ) -> ($seed, G) {
                let folder = folder.consume_iter(Mapped(items, applier(self, &mut state)));
                (state, folder)
            }

            #[inline]
            fn feed_some<G: Folder<$out>>(
                &self,
                mut state: $seed,
                items: impl Iterator<Item = Option<$in>>,
                folder: G,
            ) -> ($seed, G) {
                let apply = if_some(applier(self, &mut state));
                let folder = folder.tine_consume_some(Mapped(items, apply));
                (state, folder)
            }
        }

        impl<$($generics)*> OneToOne<$in, $seed> for $name {
            const CUTTING: Cutting = Cutting::$cutting;
            $(const $flag: bool = true;)?

            one_to_one!(@iterate $in, $seed $(, $iter, |$this, $items| $std)?);

            #[inline]
            fn apply(&self, $state: &mut $seed, $item: $in) -> $out {
                let $op = self;
                $body
            }
        }
    };
}

/// Made here, so that the closure's type does not depend on the iterator's and the folder's.
#[inline]
fn applier<In, Seed, O: OneToOne<In, Seed>>(
    op: &O,
    state: &mut O::State,
) -> impl FnMut(In) -> O::Out {
    move |item| op.apply(state, item)
}

#[inline]
fn if_some<T, R>(mut apply: impl FnMut(T) -> R) -> impl FnMut(Option<T>) -> Option<R> {
    move |item| Some(apply(item?))
}

#[derive(Clone, Debug)]
pub struct MapOp<F>(pub(crate) F);
one_to_one!([T, R: Send, F: Fn(T) -> R + Sync + Send] MapOp<F>: T => R, with (), CHEAP,
    |op, _, item| op.0(item), as iter::Map<I, &'op F> = |op, items| items.map(&op.0));

#[derive(Clone, Debug)]
pub struct MapWithOp<F>(pub(crate) F);
one_to_one!([T, S, R: Send, F: Fn(&mut S, T) -> R + Sync + Send] MapWithOp<F>: T => R, with S, STATEFUL,
    |op, state, item| op.0(state, item));

#[derive(Clone, Debug)]
pub struct ClonedOp;
one_to_one!(['a, T: Clone + Send] ClonedOp: &'a T => T, with (), CHEAP and REPEATS,
    |_, _, item| item.clone(), as iter::Cloned<I> = |_, items| items.cloned());

#[derive(Clone, Debug)]
pub struct CopiedOp;
one_to_one!(['a, T: Copy + Send] CopiedOp: &'a T => T, with (), CHEAP and REPEATS,
    |_, _, item| *item, as iter::Copied<I> = |_, items| items.copied());

#[derive(Clone, Debug)]
pub struct InspectOp<F>(pub(crate) F);
one_to_one!([T: Send, F: Fn(&T) + Sync + Send] InspectOp<F>: T => T, with (), CHEAP, |op, _, item| {
    op.0(&item);
    item
});

#[derive(Clone, Debug)]
pub struct UpdateOp<F>(pub(crate) F);
one_to_one!([T: Send, F: Fn(&mut T) + Sync + Send] UpdateOp<F>: T => T, with (), CHEAP, |op, _, mut item| {
    op.0(&mut item);
    item
});

/// Makes another op's seed by a closure, on the thread that needs it.
#[derive(Clone, Debug)]
pub struct InitOp<INIT, O>(pub(crate) INIT, pub(crate) O);

impl<T, Seed, INIT: Fn() -> Seed + Sync + Send, O: Op<T, Seed>> Op<T> for InitOp<INIT, O> {
    type Out = O::Out;
    type State = O::State;
    const KIND: Kind = O::KIND;

    #[inline]
    fn start(&self, (): ()) -> O::State {
        self.1.start(self.0())
    }

    #[inline]
    fn feed<F: Folder<O::Out>>(
        &self,
        state: O::State,
        items: impl Iterator<Item = T>,
        folder: F,
    ) -> (O::State, F) {
        self.1.feed(state, items, folder)
    }

    #[inline]
    fn finish<F: Folder<O::Out>>(&self, state: O::State, folder: F) -> F {
        self.1.finish(state, folder)
    }

    #[inline]
    fn is_done(&self, state: Option<&O::State>) -> bool {
        self.1.is_done(state)
    }
}

impl<T, Seed, INIT: Fn() -> Seed + Sync + Send, O: OneToOne<T, Seed>> OneToOne<T>
    for InitOp<INIT, O>
{
    const CUTTING: Cutting = O::CUTTING;

    type Iter<'a, I: Sequence<Item = T>>
        = O::Iter<'a, I>
    where
        Self: 'a;

    #[inline]
    fn iterate<I: Sequence<Item = T>>(&self, state: O::State, items: I) -> O::Iter<'_, I> {
        self.1.iterate(state, items)
    }

    #[inline]
    fn apply(&self, state: &mut O::State, item: T) -> O::Out {
        self.1.apply(state, item)
    }
}
