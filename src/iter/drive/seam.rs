//! Merging the results of a loop's parts, with no thread waiting for another.
//!
//! Each cut leaves a *seam*. A finished run of parts goes to the lower of the two seams that bound
//! it. The first to arrive at a seam stays there; the second merges the two and goes on. The lowest
//! open seam always gets both its runs, so any ranking of the seams leads to the whole.

use crate::sync::{Mutex, lock};
use std::sync::Arc;

pub(super) struct Seam<'a, R> {
    /// Ends with the position, so that no two are equal.
    level: (usize, usize),
    waiting: Mutex<Option<Run<'a, R>>>,
}

/// A reducer that can change threads.
pub(super) type Merge<'a, R> = Box<dyn FnOnce(R, R) -> R + Send + 'a>;

/// The result of some neighbouring parts. It has no seam at an end of the loop.
pub(super) struct Run<'a, R> {
    pub(super) left: Option<Arc<Seam<'a, R>>>,
    /// For the left seam.
    pub(super) merge: Option<Merge<'a, R>>,
    pub(super) result: R,
    pub(super) right: Option<Arc<Seam<'a, R>>>,
}

impl<R> Seam<'_, R> {
    pub(super) fn new(level: usize, position: usize) -> Arc<Self> {
        Arc::new(Seam {
            level: (level, position),
            waiting: Mutex::new(None),
        })
    }
}

impl<R> Run<'_, R> {
    /// Merges as far as it can, and gives the result if that is the whole loop's.
    #[inline(never)]
    pub(super) fn settle(mut self) -> Option<R> {
        loop {
            let goes_left = match (&self.left, &self.right) {
                (None, None) => return Some(self.result),
                (Some(left), Some(right)) => left.level < right.level,
                (left, _) => left.is_some(),
            };
            let seam = match goes_left {
                true => self.left.take(),
                false => self.right.take(),
            }?;
            let mut waiting = lock(&seam.waiting);
            let Some(other) = waiting.take() else {
                *waiting = Some(self);
                return None;
            };
            drop(waiting);
            let (left, right) = match goes_left {
                true => (other, self),
                false => (self, other),
            };
            let merge = right.merge.expect("it comes with the seam");
            self = Run {
                result: merge(left.result, right.result),
                right: right.right,
                ..left
            };
        }
    }
}

impl<R> Drop for Seam<'_, R> {
    fn drop(&mut self) {
        // After a panic, a long chain of runs may be left, each holding the next one's seam.
        let mut next = lock(&self.waiting).take();
        while let Some(mut run) = next {
            let seam = run.left.take().or(run.right.take());
            next = (seam.and_then(Arc::into_inner)).and_then(|seam| lock(&seam.waiting).take());
        }
    }
}
