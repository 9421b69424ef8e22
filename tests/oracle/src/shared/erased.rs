//! A program as a parallel iterator of one type, so that chains of any depth are compiled once.

use super::audit::{Audited, Receipt, audited};
use super::lib::iter::plumbing::{Consumer, Producer, ProducerCallback, UnindexedConsumer};
use super::lib::prelude::*;
use super::producer::Measured;
use super::program::{Program, Visit, VisitIndexed};

/// With `INDEXED`, the program's shape must be.
#[derive(Clone, Copy)]
pub struct Erased<'a, const INDEXED: bool>(pub &'a Program);

impl<const INDEXED: bool> ParallelIterator for Erased<'_, INDEXED> {
    type Item = u64;

    fn drive_unindexed<C: UnindexedConsumer<u64>>(self, consumer: C) -> C::Result {
        audited(consumer, self.opt_len(), &mut |consumer| {
            self.0.visit(consumer)
        })
    }

    fn opt_len(&self) -> Option<usize> {
        self.0.opt_len
    }
}

impl IndexedParallelIterator for Erased<'_, true> {
    fn len(&self) -> usize {
        self.0.items.len()
    }

    fn drive<C: Consumer<u64>>(self, consumer: C) -> C::Result {
        let drive = &mut |consumer: Audited<'_>| self.0.visit_indexed(consumer);
        audited(Positional(consumer), Some(self.len()), drive)
    }

    fn with_producer<CB: ProducerCallback<u64>>(self, callback: CB) -> CB::Output {
        let (mut callback, mut output) = (Some(callback), None);
        self.lend(&mut |producer| output = callback.take().map(|to| to.callback(producer)));
        output.expect("the callback got a producer")
    }
}

impl Erased<'_, true> {
    pub fn lend(self, borrower: &mut dyn FnMut(Measured<'_>)) {
        self.0.visit_indexed(Lend(borrower, self.len()));
    }
}

impl Visit for Audited<'_> {
    type Output = Receipt;

    fn visit(self, items: impl ParallelIterator<Item = u64>) -> Receipt {
        items.drive_unindexed(self)
    }
}

impl VisitIndexed for Audited<'_> {
    type Output = Receipt;

    fn visit(self, items: impl IndexedParallelIterator<Item = u64>) -> Receipt {
        items.drive(self)
    }
}

struct Lend<'a>(&'a mut dyn FnMut(Measured<'_>), usize);

impl VisitIndexed for Lend<'_> {
    type Output = ();

    fn visit(self, items: impl IndexedParallelIterator<Item = u64>) {
        assert_eq!(items.len(), self.1);
        items.with_producer(self);
    }
}

impl ProducerCallback<u64> for Lend<'_> {
    type Output = ();

    fn callback<P: Producer<Item = u64>>(self, producer: P) {
        self.0(Measured::new(producer, self.1));
    }
}

/// Passes for an unindexed consumer, where an audit makes sure that it is not used as one.
pub struct Positional<C>(pub C);

impl<C: Consumer<u64>> Consumer<u64> for Positional<C> {
    type Folder = C::Folder;
    type Reducer = C::Reducer;
    type Result = C::Result;

    fn split_at(self, index: usize) -> (Self, Self, C::Reducer) {
        let (left, right, reducer) = self.0.split_at(index);
        (Positional(left), Positional(right), reducer)
    }

    fn into_folder(self) -> C::Folder {
        self.0.into_folder()
    }

    fn full(&self) -> bool {
        self.0.full()
    }
}

impl<C: Consumer<u64>> UnindexedConsumer<u64> for Positional<C> {
    fn split_off_left(&self) -> Self {
        unreachable!()
    }

    fn to_reducer(&self) -> C::Reducer {
        unreachable!()
    }
}
