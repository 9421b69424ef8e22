//! Draining a `String` in parallel. The iterators that borrow one are in [`str`](crate::str).

use super::bounds::within;
use super::str::ParallelString;
use crate::iter::collect::{append_text, from_extend, par_extend};
use crate::iter::plumbing::UnindexedConsumer;
use crate::iter::{
    FromParallelIterator, IntoParallelIterator, ParallelDrainRange, ParallelIterator,
};
use std::borrow::Cow;
use std::ops::{Range, RangeBounds};

/// A parallel iterator that takes the characters in a range of bytes out of a string.
#[derive(Debug)]
pub struct Drain<'a> {
    string: &'a mut String,
    range: Range<usize>,
}

impl<'a> ParallelDrainRange for &'a mut String {
    type Iter = Drain<'a>;
    type Item = char;

    fn par_drain<R: RangeBounds<usize>>(self, range: R) -> Drain<'a> {
        let range = within(range, self.len());
        assert!(
            self.get(range.clone()).is_some(),
            "range {range:?} starts or ends inside a character"
        );
        Drain {
            string: self,
            range,
        }
    }
}

impl ParallelIterator for Drain<'_> {
    type Item = char;

    fn drive_unindexed<C: UnindexedConsumer<char>>(self, consumer: C) -> C::Result {
        let text = &self.string[self.range.clone()];
        text.par_chars().drive_unindexed(consumer)
    }
}

impl Drop for Drain<'_> {
    fn drop(&mut self) {
        self.string.drain(self.range.clone());
    }
}

macro_rules! collect_from {
    ($([$($life:lifetime)?] $piece:ty),*) => {$(
        par_extend!([$($life)?] String: $piece, |string, pieces| append_text(string, pieces););
        from_extend!([$($life)?] String: $piece;);

        impl<$($life)?> FromParallelIterator<$piece> for Box<str> {
            fn from_par_iter<I: IntoParallelIterator<Item = $piece>>(par_iter: I) -> Self {
                String::from_par_iter(par_iter).into_boxed_str()
            }
        }
    )*};
}

collect_from!([] char, ['a] &'a char, ['a] &'a str, [] String, [] Box<str>, ['a] Cow<'a, str>);
