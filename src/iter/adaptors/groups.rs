//! Adaptors that make one item of each group of consecutive items.

use super::reshape::{Reshape, Shape};
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};
use crate::iter::total::fold;
use crate::unwind::then_drop;
use std::fmt;

/// The iterator of [`chunks`](crate::iter::IndexedParallelIterator::chunks).
pub type Chunks<I> = Reshape<I, Grouped<IntoVec>>;
/// The iterator of [`fold_chunks`](crate::iter::IndexedParallelIterator::fold_chunks).
pub type FoldChunks<I, ID, F> = Reshape<I, Grouped<FoldFresh<ID, F>>>;
/// The iterator of [`fold_chunks_with`](crate::iter::IndexedParallelIterator::fold_chunks_with).
pub type FoldChunksWith<I, U, F> = Reshape<I, Grouped<FoldSeed<F>, U>>;

/// What becomes of a group. `Seed` is a value that each thread has a clone of.
pub trait Digest<T, Seed>: Sync + Send {
    type Out: Send;

    fn digest(&self, seed: &Seed, group: impl Iterator<Item = T>) -> Self::Out;
}

#[derive(Clone, Debug)]
pub struct IntoVec;

impl<T: Send> Digest<T, ()> for IntoVec {
    type Out = Vec<T>;

    #[inline]
    fn digest(&self, (): &(), group: impl Iterator<Item = T>) -> Vec<T> {
        group.collect()
    }
}

#[derive(Clone, Debug)]
pub struct FoldFresh<ID, F>(pub(crate) ID, pub(crate) F);

impl<T, U: Send, ID, F> Digest<T, ()> for FoldFresh<ID, F>
where
    ID: Fn() -> U + Sync + Send,
    F: Fn(U, T) -> U + Sync + Send,
{
    type Out = U;

    #[inline]
    fn digest(&self, (): &(), group: impl Iterator<Item = T>) -> U {
        fold(group, self.0(), &self.1)
    }
}

#[derive(Clone, Debug)]
pub struct FoldSeed<F>(pub(crate) F);

impl<T, U: Clone + Send, F: Fn(U, T) -> U + Sync + Send> Digest<T, U> for FoldSeed<F> {
    type Out = U;

    #[inline]
    fn digest(&self, seed: &U, group: impl Iterator<Item = T>) -> U {
        fold(group, seed.clone(), &self.0)
    }
}

#[derive(Clone)]
pub struct Grouped<D, Seed = ()> {
    size: usize,
    digest: D,
    seed: Seed,
}

impl<D, Seed> Grouped<D, Seed> {
    #[track_caller]
    pub(crate) fn new(size: usize, digest: D, seed: Seed) -> Self {
        crate::iter::check_chunk_size(size);
        Grouped { size, digest, seed }
    }
}

impl<D, Seed> fmt::Debug for Grouped<D, Seed> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Grouped");
        fields.field("size", &self.size).finish_non_exhaustive()
    }
}

impl<T, D: Digest<T, Seed>, Seed: Clone + Send> Shape<T> for Grouped<D, Seed> {
    type Out = D::Out;

    fn len(&self, len: usize) -> usize {
        len.div_ceil(self.size)
    }

    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<D::Out>,
    {
        let output = callback.callback(Groups {
            base: Some(base),
            len,
            size: self.size,
            digest: &self.digest,
            seed: self.seed,
        });
        then_drop(output, self.digest)
    }
}

/// Its own sequential iterator, which cuts each group off the base.
struct Groups<'a, P, D, Seed> {
    base: Option<P>,
    len: usize,
    size: usize,
    digest: &'a D,
    seed: Seed,
}

impl<P: Producer, D: Digest<P::Item, Seed>, Seed: Clone + Send> Producer
    for Groups<'_, P, D, Seed>
{
    type Item = D::Out;
    type IntoIter = Self;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING;

    fn into_iter(self) -> Self {
        self
    }

    fn min_len(&self) -> usize {
        (self.base.as_ref()).map_or(1, |base| base.min_len().div_ceil(self.size))
    }

    fn max_len(&self) -> usize {
        (self.base.as_ref()).map_or(usize::MAX, |base| base.max_len() / self.size)
    }

    fn tine_max_threads(&self) -> usize {
        self.base.as_ref().map_or(usize::MAX, P::tine_max_threads)
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let at = index.saturating_mul(self.size).min(self.len);
        let (left, right) = self.base.map(|base| base.split_at(at)).unzip();
        let part = |base, len, seed| Groups {
            base,
            len,
            size: self.size,
            digest: self.digest,
            seed,
        };
        (
            part(left, at, self.seed.clone()),
            part(right, self.len - at, self.seed),
        )
    }
}

impl<P: Producer, D: Digest<P::Item, Seed>, Seed> Iterator for Groups<'_, P, D, Seed> {
    type Item = D::Out;

    #[inline]
    fn next(&mut self) -> Option<D::Out> {
        let base = self.base.take().filter(|_| self.len > 0)?;
        let size = self.size.min(self.len);
        let (group, rest) = base.split_at(size);
        (self.base, self.len) = (Some(rest), self.len - size);
        Some(self.digest.digest(&self.seed, group.into_iter()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let groups = self.len.div_ceil(self.size);
        (groups, Some(groups))
    }
}

impl<P: Producer, D: Digest<P::Item, Seed>, Seed> DoubleEndedIterator for Groups<'_, P, D, Seed> {
    fn next_back(&mut self) -> Option<D::Out> {
        let base = self.base.take().filter(|_| self.len > 0)?;
        self.len = (self.len - 1) / self.size * self.size;
        let (rest, group) = base.split_at(self.len);
        self.base = Some(rest);
        Some(self.digest.digest(&self.seed, group.into_iter()))
    }
}

impl<P: Producer, D: Digest<P::Item, Seed>, Seed> ExactSizeIterator for Groups<'_, P, D, Seed> {}
