//! A producer that hides another one's type, and checks its length and where it is cut.

use super::lib::iter::plumbing::{Folder, Producer};

pub trait Sequence: DoubleEndedIterator<Item = u64> + ExactSizeIterator {}

impl<I: DoubleEndedIterator<Item = u64> + ExactSizeIterator> Sequence for I {}

pub struct Measured<'a> {
    base: Box<dyn AnyProducer<'a> + 'a>,
    pub len: usize,
}

impl<'a> Measured<'a> {
    pub fn new(base: impl Producer<Item = u64> + 'a, len: usize) -> Self {
        let base = Box::new(base);
        Measured { base, len }
    }

    /// The items, by the hidden producer's `fold_with`.
    pub fn pushed(self) -> Vec<u64> {
        self.base.pushed()
    }
}

impl<'a> Producer for Measured<'a> {
    type Item = u64;
    type IntoIter = Box<dyn Sequence + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        let items = self.base.sequence();
        assert_eq!(items.len(), self.len);
        items
    }

    fn min_len(&self) -> usize {
        self.base.limits().0
    }

    fn max_len(&self) -> usize {
        self.base.limits().1
    }

    fn split_at(self, index: usize) -> (Self, Self) {
        let rest = self.len.checked_sub(index).expect("a cut past the end");
        self.base.cut(index, rest)
    }
}

trait AnyProducer<'a>: Send {
    fn sequence(self: Box<Self>) -> Box<dyn Sequence + 'a>;
    fn pushed(self: Box<Self>) -> Vec<u64>;
    fn limits(&self) -> (usize, usize);
    fn cut(self: Box<Self>, index: usize, rest: usize) -> (Measured<'a>, Measured<'a>);
}

impl<'a, P: Producer<Item = u64> + 'a> AnyProducer<'a> for P {
    fn sequence(self: Box<Self>) -> Box<dyn Sequence + 'a> {
        Box::new(P::into_iter(*self))
    }

    fn pushed(self: Box<Self>) -> Vec<u64> {
        self.fold_with(Pushing(Vec::new())).complete()
    }

    fn limits(&self) -> (usize, usize) {
        (self.min_len(), self.max_len())
    }

    fn cut(self: Box<Self>, index: usize, rest: usize) -> (Measured<'a>, Measured<'a>) {
        let (left, right) = self.split_at(index);
        (Measured::new(left, index), Measured::new(right, rest))
    }
}

struct Pushing(Vec<u64>);

impl Folder<u64> for Pushing {
    type Result = Vec<u64>;

    fn consume(mut self, item: u64) -> Self {
        self.0.push(item);
        self
    }

    fn consume_iter<I: IntoIterator<Item = u64>>(mut self, items: I) -> Self {
        items.into_iter().for_each(|item| self.0.push(item));
        self
    }

    fn complete(self) -> Vec<u64> {
        self.0
    }

    fn full(&self) -> bool {
        false
    }
}
