//! Adaptors that turn each run of items into one.

use super::adapt::{Adapt, Kind, Op};
use super::map::InitOp;
use crate::iter::fallible::Try;
use crate::iter::plumbing::Folder;
use crate::iter::total::{fold, try_fold};
use crate::unwind::then_drop;
use std::marker::PhantomData;

/// The iterator of [`fold`](crate::iter::ParallelIterator::fold).
pub type Fold<I, ID, F> = Adapt<I, InitOp<ID, FoldOp<F>>>;
/// The iterator of [`fold_with`](crate::iter::ParallelIterator::fold_with).
pub type FoldWith<I, U, F> = Adapt<I, FoldOp<F>, U>;
/// The iterator of [`try_fold`](crate::iter::ParallelIterator::try_fold).
pub type TryFold<I, U, ID, F> = Adapt<I, InitOp<ID, TryFoldOp<U, F>>>;
/// The iterator of [`try_fold_with`](crate::iter::ParallelIterator::try_fold_with).
pub type TryFoldWith<I, U, F> = Adapt<I, TryFoldOp<U, F>, <U as Try>::Output>;

#[derive(Clone, Debug)]
pub struct FoldOp<F>(pub(crate) F);

impl<T, U: Send, F: Fn(U, T) -> U + Sync + Send> Op<T, U> for FoldOp<F> {
    type Out = U;
    type State = U;
    const KIND: Kind = Kind::Folding;

    #[inline]
    fn start(&self, identity: U) -> U {
        identity
    }

    #[inline]
    fn feed<G: Folder<U>>(&self, total: U, items: impl Iterator<Item = T>, folder: G) -> (U, G) {
        (fold(items, total, &self.0), folder)
    }

    #[inline]
    fn finish<G: Folder<U>>(&self, total: U, folder: G) -> G {
        folder.consume(total)
    }
}

#[derive(Debug)]
pub struct TryFoldOp<R, F>(F, PhantomData<fn() -> R>);

impl<R, F> TryFoldOp<R, F> {
    pub(crate) fn new(step: F) -> Self {
        TryFoldOp(step, PhantomData)
    }
}

impl<R, F: Clone> Clone for TryFoldOp<R, F> {
    fn clone(&self) -> Self {
        TryFoldOp::new(self.0.clone())
    }
}

impl<T, U, R: Try<Output = U> + Send, F: Fn(U, T) -> R + Sync + Send> Op<T, U> for TryFoldOp<R, F> {
    type Out = R;
    /// `None` after a failure. That is passed on at once: the folder may not be completed until
    /// other threads have stopped, and they stop only when they hear of it.
    type State = Option<R>;
    const KIND: Kind = Kind::Stopping;

    #[inline]
    fn start(&self, identity: U) -> Option<R> {
        Some(R::from_output(identity))
    }

    #[inline]
    fn feed<G: Folder<R>>(
        &self,
        total: Option<R>,
        mut items: impl Iterator<Item = T>,
        folder: G,
    ) -> (Option<R>, G) {
        let Some(total) = total else {
            return then_drop((None, folder), items);
        };
        let total = try_fold(&mut items, total, |total, item| self.0(total, item));
        drop(items);
        match total.is_failure() {
            true => (None, folder.consume(total)),
            false => (Some(total), folder),
        }
    }

    #[inline]
    fn finish<G: Folder<R>>(&self, total: Option<R>, folder: G) -> G {
        match total {
            Some(total) => folder.consume(total),
            None => folder,
        }
    }

    #[inline]
    fn is_done(&self, total: Option<&Option<R>>) -> bool {
        total.is_some_and(Option::is_none)
    }
}
