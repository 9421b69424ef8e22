//! Stopping within a block after a panic.

use super::adapt::{Kind, Op};
use super::applied::Applied;
use super::reshape::Shape;
use crate::iter::halt::Halt;
use crate::iter::plumbing::{
    Consumer, Cutting, Folder, Producer, ProducerCallback, UnindexedConsumer,
};
use crate::iter::{IndexedParallelIterator, ParallelIterator};
use std::thread;

/// The iterator of [`panic_fuse`](ParallelIterator::panic_fuse).
#[must_use = "a parallel iterator does nothing until it is consumed"]
#[derive(Clone, Debug)]
pub struct PanicFuse<I>(pub(crate) I);

impl<I: ParallelIterator> ParallelIterator for PanicFuse<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        (self.0).drive_unindexed(Applied::new(consumer, &Fuse::<true>(&Halt::default()), ()))
    }

    fn opt_len(&self) -> Option<usize> {
        self.0.opt_len()
    }
}

impl<I: IndexedParallelIterator> IndexedParallelIterator for PanicFuse<I> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn drive<C: Consumer<I::Item>>(self, consumer: C) -> C::Result {
        (self.0).drive(Applied::new(consumer, &Fuse::<true>(&Halt::default()), ()))
    }

    fn with_producer<CB: ProducerCallback<I::Item>>(self, callback: CB) -> CB::Output {
        Fuse::<true>(&Halt::default()).wrap_iter(self.0, callback)
    }
}

/// Makes its consumer full after a panic. Unless it is `PROMPT`, that is noticed between blocks only,
/// and costs nothing.
#[derive(Clone, Copy)]
pub(in crate::iter) struct Fuse<'a, const PROMPT: bool = true>(&'a Halt);

/// For a loop that runs as several, which would otherwise not hear of each other's panics.
pub(in crate::iter) type SharedFuse<'a> = Fuse<'a, false>;

impl<'a> SharedFuse<'a> {
    #[inline]
    pub(in crate::iter) fn new(halt: &'a Halt) -> Self {
        Fuse(halt)
    }

    #[inline]
    pub(in crate::iter) fn around<C>(&self, consumer: C) -> Applied<'_, C, Self, ()> {
        Applied::new(consumer, self, ())
    }
}

/// Blows the fuse if a new panic unwinds through it.
pub(in crate::iter) struct Armed<'a> {
    halt: &'a Halt,
    was_panicking: bool,
}

impl<'a, const PROMPT: bool> Fuse<'a, PROMPT> {
    fn arm(self) -> Armed<'a> {
        Armed {
            halt: self.0,
            was_panicking: thread::panicking(),
        }
    }
}

impl Drop for Armed<'_> {
    fn drop(&mut self) {
        if thread::panicking() && !self.was_panicking {
            self.halt.set();
        }
    }
}

impl<'a, T, const PROMPT: bool> Op<T> for Fuse<'a, PROMPT> {
    type Out = T;
    type State = Armed<'a>;
    const KIND: Kind = if PROMPT {
        Kind::Stopping
    } else {
        Kind::OneToOne
    };

    fn start(&self, (): ()) -> Armed<'a> {
        self.arm()
    }

    #[inline]
    fn feed<F: Folder<T>>(
        &self,
        armed: Armed<'a>,
        items: impl Iterator<Item = T>,
        folder: F,
    ) -> (Armed<'a>, F) {
        (armed, folder.consume_iter(items))
    }

    #[inline]
    fn is_done(&self, _: Option<&Armed<'a>>) -> bool {
        self.0.is_set()
    }
}

impl<T: Send> Shape<T> for Fuse<'_> {
    type Out = T;

    fn wrap<P, CB>(self, base: P, _: usize, callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        callback.callback(Fused(base, self))
    }
}

/// A producer and its `Fuse`, or a sequential iterator and its `Armed` one.
struct Fused<B, F>(B, F);

impl<'a, P: Producer> Producer for Fused<P, Fuse<'a>> {
    type Item = P::Item;
    type IntoIter = Fused<P::IntoIter, Armed<'a>>;
    const TINE_CUTTING: Cutting = P::TINE_CUTTING;

    fn into_iter(self) -> Self::IntoIter {
        Fused(self.0.into_iter(), self.1.arm())
    }

    super::limits_of!(0);

    fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.0.split_at(index);
        (Fused(left, self.1), Fused(right, self.1))
    }
}

impl<I: Iterator> Iterator for Fused<I, Armed<'_>> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        (!self.1.halt.is_set()).then(|| self.0.next())?
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Fused<I, Armed<'_>> {
    #[inline]
    fn next_back(&mut self) -> Option<I::Item> {
        (!self.1.halt.is_set()).then(|| self.0.next_back())?
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Fused<I, Armed<'_>> {}
