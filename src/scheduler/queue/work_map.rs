//! A pool's stacks of lanes, and which of them are worth a look.
//!
//! Whoever pushes work *lists* its stack. Idle workers unlist the stacks that they find empty, so a
//! thread that pushes and pops all the time writes to no shared memory.

use super::bitmap::Bitmap;
use super::stack::LaneStack;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::fence;

pub(crate) struct WorkMap {
    pub(crate) stacks: Box<[LaneStack]>,
    listed: Bitmap,
}

impl WorkMap {
    pub(crate) fn new(stacks: usize) -> WorkMap {
        WorkMap {
            stacks: (0..stacks).map(LaneStack::new).collect(),
            listed: Bitmap::new(stacks),
        }
    }

    /// For a thread that has pushed work and then fenced. It may rely on that fence afterwards.
    #[inline]
    pub(crate) fn list(&self, stack: &LaneStack) {
        // Acquire: pairs with the store in `unlist`, whose removal must not undo our insertion.
        if !stack.is_listed.load(Acquire) {
            self.insert(stack);
        }
    }

    #[cold]
    fn insert(&self, stack: &LaneStack) {
        stack.is_listed.store(true, Relaxed);
        self.listed.insert(stack.number);
        // Pairs with the fence of a thread that is about to sleep.
        fence(SeqCst);
    }

    /// Only for a searching worker, who will look again: others may miss the stack for a moment.
    pub(crate) fn unlist(&self, stack: &LaneStack) {
        if self.listed.remove(stack.number) {
            // Release: pairs with the load in `list`.
            stack.is_listed.store(false, Release);
            // Pairs with the fence before `list`: the pusher sees the flag, or we see its work.
            fence(SeqCst);
            if stack.has_work() {
                self.insert(stack);
            }
        }
    }

    /// The listed stacks, from one that `random` picks.
    pub(crate) fn listed(&self, random: usize) -> impl Iterator<Item = &LaneStack> {
        (self.listed.shuffled(random)).map(|number| &self.stacks[number])
    }
}
