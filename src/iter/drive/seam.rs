//! Merging the results of a loop's parts, with no thread waiting for another.
//!
//! Each cut leaves a *seam*. A finished run of parts goes to the lower of the two seams that bound
//! it. The first to arrive at a seam stays there; the second merges the two and goes on. The lowest
//! open seam always gets both its runs, so any ranking of the seams leads to the whole.

use crate::sync::{Mutex, lock};
use std::sync::Arc;

pub(super) struct Seam<P> {
    /// Ends with the position, so that no two are equal.
    level: (usize, usize),
    waiting: Mutex<Option<Run<P>>>,
}

/// Some neighbouring parts that are done. It has no seam at an end of the loop.
pub(super) struct Run<P> {
    pub(super) left: Option<Arc<Seam<P>>>,
    /// The first part, which has the result of all.
    pub(super) first: P,
    pub(super) right: Option<Arc<Seam<P>>>,
}

impl<P> Seam<P> {
    pub(super) fn new(level: usize, position: usize) -> Arc<Self> {
        Arc::new(Seam {
            level: (level, position),
            waiting: Mutex::new(None),
        })
    }
}

impl<P> Run<P> {
    /// Has `merge` move the result of its second part into the first, for as long as runs meet.
    pub(super) fn settle(mut self, merge: impl Fn(&P, &P)) {
        loop {
            let goes_left = match (&self.left, &self.right) {
                (Some(left), Some(right)) => left.level < right.level,
                (left, _) => left.is_some(),
            };
            let bound = if goes_left {
                &mut self.left
            } else {
                &mut self.right
            };
            let Some(seam) = bound.take() else { return };
            let mut waiting = lock(&seam.waiting);
            let Some(other) = waiting.take() else {
                *waiting = Some(self);
                return;
            };
            drop(waiting);
            let (left, right) = if goes_left {
                (other, self)
            } else {
                (self, other)
            };
            merge(&left.first, &right.first);
            self = Run {
                right: right.right,
                ..left
            };
        }
    }
}

impl<P> Drop for Seam<P> {
    fn drop(&mut self) {
        // After a panic, a long chain of runs may be left, each holding the next one's seam.
        let mut next = lock(&self.waiting).take();
        while let Some(mut run) = next {
            let seam = run.left.take().or(run.right.take());
            next = (seam.and_then(Arc::into_inner)).and_then(|seam| lock(&seam.waiting).take());
        }
    }
}
