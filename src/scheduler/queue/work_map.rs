//! A pool's stacks of lanes, and which of them are worth a look.
//!
//! Whoever pushes work *lists* its stack. Idle workers unlist the stacks that they find empty, so a
//! thread that pushes and pops all the time writes to no shared memory.

use super::bitmap::Bitmap;
use super::stack::LaneStack;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::fence;
use std::sync::OnceLock;

pub(crate) struct WorkMap {
    /// Those of the seats, and the spare ones.
    pub(crate) stacks: Box<[LaneStack]>,
    listed: Bitmap,
    /// The number of the first stack.
    first: usize,
    /// Stacks for substitutes, made when they are first needed. Their threads fence after a push, so
    /// whoever must see the work sees this too.
    more: OnceLock<Box<WorkMap>>,
}

/// How many stacks for substitutes are made at a time.
const MORE: usize = if cfg!(tine_loom) { 1 } else { 16 };

impl WorkMap {
    pub(crate) fn new(first: usize, stacks: usize) -> WorkMap {
        WorkMap {
            stacks: (first..first + stacks).map(LaneStack::new).collect(),
            listed: Bitmap::new(stacks),
            first,
            more: OnceLock::new(),
        }
    }

    fn maps(&self) -> impl Iterator<Item = &WorkMap> {
        std::iter::successors(Some(self), |map| map.more.get().map(|more| &**more))
    }

    /// The map that has the stack with this number, and its place there.
    fn find(&self, number: usize) -> (&WorkMap, usize) {
        let mut map = self;
        while number >= map.first + map.stacks.len() {
            let first = map.first + map.stacks.len();
            map = map.more.get_or_init(|| WorkMap::new(first, MORE).into());
        }
        (map, number - map.first)
    }

    /// The stack of the substitute with this number.
    pub(crate) fn extra_stack(&self, number: usize) -> &LaneStack {
        let (map, place) = self.find(self.stacks.len() + number);
        &map.stacks[place]
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &LaneStack> {
        self.maps().flat_map(|map| &map.stacks)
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
        let (map, place) = self.find(stack.number);
        map.listed.insert(place);
        // Pairs with the fence of a thread that is about to sleep.
        fence(SeqCst);
    }

    /// Only for a searching worker, who will look again: others may miss the stack for a moment.
    pub(crate) fn unlist(&self, stack: &LaneStack) {
        let (map, place) = self.find(stack.number);
        if map.listed.remove(place) {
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
        self.maps()
            .flat_map(move |map| map.listed.shuffled(random).map(|place| &map.stacks[place]))
    }
}
