//! Items in order, in one buffer for each run that a thread took in a row.

use super::concat::concat;
use std::{iter, mem};

/// A run of fewer bytes is moved to its neighbour at once, as its own buffer would be mostly waste.
const SHORT_RUN_BYTES: usize = 1024;

/// A loop that nobody robs has only the first buffer, and allocates nothing else.
pub(crate) struct Runs<T> {
    first: Vec<T>,
    later: Vec<Vec<T>>,
}

impl<T> Runs<T> {
    #[inline]
    pub(super) fn of(first: Vec<T>) -> Self {
        let later = Vec::new();
        Runs { first, later }
    }

    pub(super) fn followed_by(mut self, mut next: Self) -> Self {
        let last = self.later.last_mut().unwrap_or(&mut self.first);
        if last.capacity() == 0 {
            *last = next.first;
        } else if size_of_val(&next.first[..]) < SHORT_RUN_BYTES {
            last.append(&mut next.first);
        } else {
            self.later.push(next.first);
        }
        self.later.append(&mut next.later);
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.first.len() + self.later.iter().map(Vec::len).sum::<usize>()
    }

    /// Frees spare room if the buffers are much larger than a result with `others` more items.
    /// They grow by doubling, so with the result they could take thrice its size.
    fn trim(&mut self, others: usize) {
        let result = others + self.len();
        let capacities =
            || self.first.capacity() + self.later.iter().map(Vec::capacity).sum::<usize>();
        if size_of::<T>() * result >= SHORT_RUN_BYTES && capacities() > result + result / 4 {
            self.first.shrink_to_fit();
            self.later.iter_mut().for_each(Vec::shrink_to_fit);
        }
    }

    pub(crate) fn into_buffers(mut self) -> impl Iterator<Item = Vec<T>> {
        self.trim(0);
        iter::once(self.first).chain(self.later)
    }

    pub(crate) fn into_vec(self) -> Vec<T> {
        let mut vector = Vec::new();
        self.append_to(&mut vector);
        vector
    }

    pub(super) fn append_to(mut self, target: &mut Vec<T>) {
        if self.later.is_empty() && target.capacity() == 0 {
            *target = self.first;
        } else if self.later.is_empty() && size_of_val(&self.first[..]) < SHORT_RUN_BYTES {
            target.append(&mut self.first);
        } else {
            self.join_onto(target);
        }
    }

    fn join_onto(mut self, target: &mut Vec<T>) {
        let is_new = target.capacity() == 0;
        if is_new {
            *target = mem::take(&mut self.first);
        }
        self.trim(target.len());
        match is_new {
            true => target.reserve_exact(self.len()),
            false => target.reserve(self.len()),
        }
        self.later.insert(0, self.first);
        concat(target, &mut self.later);
    }
}
