//! The producer of one value, many times.

use super::plumbing::{Cutting, Producer};
use std::iter;

/// `count` copies of a value. The last is the value itself, and an empty part holds none.
#[derive(Clone, Debug)]
pub(crate) struct Repeated<T> {
    value: Option<T>,
    count: usize,
}

impl<T> Repeated<T> {
    #[inline]
    pub(crate) fn new(value: T, count: usize) -> Self {
        Repeated {
            value: (count > 0).then_some(value),
            count,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.count
    }
}

impl<T: Clone + Send> Producer for Repeated<T> {
    type Item = T;
    type IntoIter = either::Either<iter::Fuse<iter::RepeatN<T>>, iter::Empty<T>>;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        match self.value {
            // Behind `fuse`, even `count` makes the clones, as it does in rayon.
            Some(value) => either::Left(iter::repeat_n(value, self.count).fuse()),
            None => either::Right(iter::empty()),
        }
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        let rest = self.count - index;
        let (left, right) = match (index, rest) {
            (0, _) => (None, self.value),
            (_, 0) => (self.value, None),
            _ => (self.value.clone(), self.value),
        };
        let part = |value, count| Repeated { value, count };
        (part(left, index), part(right, rest))
    }
}
