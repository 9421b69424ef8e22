//! Collecting items of unknown number: one buffer for each run that a thread takes in a row.

use crate::iter::ParallelIterator;
use crate::iter::sink::Sink;

/// The buffers, in order. A loop that nobody robs has only the first, and allocates nothing else.
pub(crate) struct Runs<T> {
    first: Vec<T>,
    later: Vec<Vec<T>>,
}

struct Gather;

impl<T: Send> Sink<T> for Gather {
    type Total = Runs<T>;

    fn start(&self) -> Runs<T> {
        Runs {
            first: Vec::new(),
            later: Vec::new(),
        }
    }

    #[inline]
    fn absorb(&self, mut runs: Runs<T>, items: impl Iterator<Item = T>) -> Runs<T> {
        runs.first.extend(items);
        runs
    }

    fn merge(&self, mut left: Runs<T>, mut right: Runs<T>) -> Runs<T> {
        left.later.push(right.first);
        left.later.append(&mut right.later);
        left
    }
}

impl<T: Send> Runs<T> {
    #[inline]
    pub(crate) fn gather(items: impl ParallelIterator<Item = T>) -> Runs<T> {
        Gather.drain(items)
    }

    pub(crate) fn append_to(mut self, target: &mut Vec<T>) {
        if target.capacity() == 0 {
            std::mem::swap(target, &mut self.first);
        }
        target.reserve(self.first.len() + self.later.iter().map(Vec::len).sum::<usize>());
        target.append(&mut self.first);
        for mut run in self.later {
            target.append(&mut run);
        }
    }
}
