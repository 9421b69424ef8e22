//! Keeping every n-th item.

use super::reshape::{Reshape, Shape};
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};
use std::iter;

/// The iterator of [`step_by`](crate::iter::IndexedParallelIterator::step_by).
pub type StepBy<I> = Reshape<I, Stepped>;

#[derive(Clone, Debug)]
pub struct Stepped(pub(crate) usize);

impl<T: Send> Shape<T> for Stepped {
    type Out = T;

    fn len(&self, len: usize) -> usize {
        len.div_ceil(self.0)
    }

    fn wrap<P, CB>(self, base: P, len: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        let step = self.0;
        callback.callback(StepProducer { base, len, step })
    }
}

struct StepProducer<P> {
    base: P,
    len: usize,
    step: usize,
}

impl<P: Producer> Producer for StepProducer<P> {
    type Item = P::Item;
    type IntoIter = iter::StepBy<P::IntoIter>;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING;
    const TINE_COPIES: bool = P::TINE_COPIES;

    #[inline]
    fn tine_copy(&self) -> Self {
        let base = self.base.tine_copy();
        StepProducer { base, ..*self }
    }

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.base.into_iter().step_by(self.step)
    }

    fn min_len(&self) -> usize {
        self.base.min_len().div_ceil(self.step)
    }

    fn max_len(&self) -> usize {
        self.base.max_len() / self.step
    }

    fn tine_max_threads(&self) -> usize {
        self.base.tine_max_threads()
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let (step, at) = (self.step, index.saturating_mul(self.step).min(self.len));
        let (left, right) = self.base.split_at(at);
        let part = |base, len| StepProducer { base, len, step };
        (part(left, at), part(right, self.len - at))
    }
}
