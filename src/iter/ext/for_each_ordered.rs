//! Ending a parallel loop in a sequential closure.

use crate::iter::fallible::Try;
use crate::iter::{ParallelIterator, ordered};
use crate::unwind::then_drop;

/// Adds [`for_each_ordered`](Self::for_each_ordered) and its `try_` form to every parallel iterator.
pub trait ForEachOrdered: ParallelIterator {
    /// Makes the items in parallel, and calls `op` on them in their order, on the calling thread.
    ///
    /// `op` need not be `Send`. However slow it is, the pool gets only some thousands of items ahead
    /// for each thread, and far fewer if they are slow to make. That bound does not hold straight
    /// after an adaptor from another crate: add one of tine's indexed adaptors, such as
    /// `with_min_len(1)`, in between.
    ///
    /// The source of a `par_bridge` keeps its order. It is read on the calling thread, between calls
    /// of `op`, and so is a tree walked.
    ///
    /// # Panics
    ///
    /// A panic in making an item comes out once `op` has had the items before it.
    ///
    /// # Examples
    ///
    /// ```
    /// use tine::prelude::*;
    /// let mut report = String::new();
    /// let squares = (1..=9).into_par_iter().map(|n| n * n).filter(|square| square % 2 == 1);
    /// squares.for_each_ordered(|square| report += &format!("{square};"));
    /// assert_eq!(report, "1;9;25;49;81;");
    /// ```
    fn for_each_ordered<OP>(self, mut op: OP)
    where
        OP: FnMut(Self::Item),
    {
        ordered::feed(self, |item| {
            op(item);
            true
        });
    }

    /// [`for_each_ordered`](Self::for_each_ordered) until `op` fails, and then that failure.
    ///
    /// `op` may return `Option`, `Result` or `ControlFlow`. It gets no item after its failure, and
    /// those that were made ahead are dropped. A panic in making one of them still comes out.
    ///
    /// ```
    /// use std::io::Write;
    /// use tine::prelude::*;
    /// let mut page = [0; 8];
    /// let mut out = &mut page[..];
    /// let cubes = (1..u64::MAX).into_par_iter().map(|n| format!("{} ", n.pow(3)));
    /// assert!(cubes.try_for_each_ordered(|cube| out.write_all(cube.as_bytes())).is_err());
    /// assert_eq!(&page, b"1 8 27 6");
    /// ```
    fn try_for_each_ordered<OP, R>(self, mut op: OP) -> R
    where
        OP: FnMut(Self::Item) -> R,
        R: Try<Output = ()>,
    {
        let mut failure = None;
        ordered::feed(self, |item| {
            failure = op(item).branch().break_value();
            failure.is_none()
        });
        then_drop(failure.unwrap_or_else(|| R::from_output(())), op)
    }
}

impl<I: ParallelIterator> ForEachOrdered for I {}
