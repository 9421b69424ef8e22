//! Alternating between two iterators.

use super::pairing::{Pairing, With};
use super::reshape::Reshape;
use super::window::Take;
use crate::iter::plumbing::{Cutting, Producer, ProducerCallback};

/// The iterator of [`interleave`](crate::iter::IndexedParallelIterator::interleave).
pub type Interleave<I, J> = Reshape<I, With<J, Interleaved>>;
/// The iterator of [`interleave_shortest`](crate::iter::IndexedParallelIterator::interleave_shortest).
pub type InterleaveShortest<I, J> = Interleave<Take<I>, Take<J>>;

#[derive(Clone, Debug)]
pub struct Interleaved;

impl<T: Send> Pairing<T, T> for Interleaved {
    type Out = T;

    #[inline]
    fn len(first: usize, second: usize) -> usize {
        (first.checked_add(second))
            .expect("overflow: the length of this `interleave` does not fit in usize")
    }

    #[inline]
    fn pair<P, Q, CB>(first: (P, usize), second: (Q, usize), callback: CB) -> CB::Output
    where
        P: Producer<Item = T>,
        Q: Producer<Item = T>,
        CB: ProducerCallback<T>,
    {
        callback.callback(Alternating::new(
            first.0,
            second.0,
            (first.1, second.1),
            true,
        ))
    }
}

/// Two producers, or two sequential iterators.
pub(super) struct Alternating<A, B> {
    a: A,
    b: B,
    lens: (usize, usize),
    a_is_next: bool,
}

impl<A, B> Alternating<A, B> {
    #[inline]
    pub(super) fn new(a: A, b: B, lens: (usize, usize), a_is_next: bool) -> Self {
        Alternating {
            a,
            b,
            lens,
            a_is_next,
        }
    }

    /// How many of the first `count` items are `a`'s.
    #[inline]
    fn share_of_a(&self, count: usize) -> usize {
        let in_turn = count / 2 + usize::from(self.a_is_next) * (count % 2);
        in_turn
            .min(self.lens.0)
            .max(count.saturating_sub(self.lens.1))
    }
}

impl<A: Producer, B: Producer<Item = A::Item>> Producer for Alternating<A, B> {
    type Item = A::Item;
    type IntoIter = Alternating<A::IntoIter, B::IntoIter>;
    const TINE_CUTTING: Cutting = A::TINE_CUTTING.and(B::TINE_CUTTING);

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        Alternating::new(
            self.a.into_iter(),
            self.b.into_iter(),
            self.lens,
            self.a_is_next,
        )
    }

    super::limits_of!(a, b);

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let of_a = self.share_of_a(index);
        let of_b = index - of_a;
        let (a, b) = (self.a.split_at(of_a), self.b.split_at(of_b));
        let rest = (self.lens.0 - of_a, self.lens.1 - of_b);
        (
            Alternating::new(a.0, b.0, (of_a, of_b), self.a_is_next),
            Alternating::new(a.1, b.1, rest, self.a_is_next ^ (index % 2 == 1)),
        )
    }
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Alternating<A, B> {
    type Item = A::Item;

    #[inline]
    fn next(&mut self) -> Option<A::Item> {
        let from_a = self.lens.0 > 0 && (self.a_is_next || self.lens.1 == 0);
        self.a_is_next = !from_a;
        if from_a {
            self.lens.0 -= 1;
            self.a.next()
        } else {
            self.lens.1 = self.lens.1.checked_sub(1)?;
            self.b.next()
        }
    }

    #[inline]
    fn fold<T, F: FnMut(T, A::Item) -> T>(mut self, mut total: T, mut fold: F) -> T {
        if !self.a_is_next {
            total = self.next().into_iter().fold(total, &mut fold);
        }
        let pairs = (self.a.by_ref().take(self.lens.1)).zip(self.b.by_ref());
        let total = pairs.fold(total, |total, (a, b)| {
            let total = fold(total, a);
            fold(total, b)
        });
        self.a.chain(self.b).fold(total, fold)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.lens.0 + self.lens.1;
        (len, Some(len))
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator
    for Alternating<A, B>
{
    fn next_back(&mut self) -> Option<A::Item> {
        let before_last = (self.lens.0 + self.lens.1).checked_sub(1)?;
        if self.share_of_a(before_last) < self.lens.0 {
            self.lens.0 -= 1;
            self.a.next_back()
        } else {
            self.lens.1 -= 1;
            self.b.next_back()
        }
    }
}

impl<A: Iterator, B: Iterator<Item = A::Item>> ExactSizeIterator for Alternating<A, B> {}
