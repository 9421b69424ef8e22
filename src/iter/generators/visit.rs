//! One thread's uninterrupted stretch of a tree walk.
//!
//! It recurses, which is several times faster than a stack on the heap. When it gets too deep, or a
//! cut is wanted, it returns all the way and leaves what each level had yet to do in the frontier.

use super::frontier::Frontier;
use crate::iter::halt::Halt;
use crate::iter::plumbing::Folder;
use crate::iter::total::by_words;
use crate::unwind::then_drop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const DEEPEST_RECURSION: u32 = 32;

pub(super) struct Visit<'a, S, B, const PARENT_FIRST: bool> {
    pub(super) frontier: &'a mut Frontier<S>,
    pub(super) children_of: &'a B,
    pub(super) panicked: &'a Halt,
    /// Relaxed: a hint.
    pub(super) cut_wanted: &'a AtomicBool,
    /// How many more times a wish for a cut goes unheard.
    pub(super) pause: usize,
    /// Whether the recursion is on its way out.
    pub(super) is_interrupted: bool,
}

impl<S, B, I, const PARENT_FIRST: bool> Visit<'_, S, B, PARENT_FIRST>
where
    B: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    /// Feeds nodes to `folder` until a cut is both due and possible, or the walk is over.
    pub(super) fn feed<F: Folder<S>>(mut self, mut folder: F) -> F {
        while !self.is_over(&folder) {
            let is_cut_due = self.is_cut_due();
            if is_cut_due && self.frontier.can_split() {
                break;
            }
            let Some(entry) = self.frontier.pop() else {
                break;
            };
            let (node, depth, len) = (entry.node, entry.depth, self.frontier.len());
            if entry.is_expanded {
                folder = folder.consume(node);
            } else if is_cut_due {
                // The node may be slow, so its children are offered before it runs.
                let children = &mut (self.children_of)(&node).into_iter();
                let (before, after) = Self::place(node);
                self.postpone(before, children, after, depth);
            } else {
                folder = self.descend(node, depth, depth.wrapping_add(DEEPEST_RECURSION), folder);
                self.is_interrupted = false;
            }
            self.frontier.turn(len);
        }
        folder
    }

    /// Inlined into its recursive half, so that a leaf costs no call.
    #[inline(always)]
    fn descend<F: Folder<S>>(&mut self, node: S, depth: u32, limit: u32, mut folder: F) -> F {
        let mut children = (self.children_of)(&node).into_iter();
        let (before, after) = Self::place(node);
        if let Some(node) = before {
            folder = by_words(folder.consume(node));
        }
        let folder = match (children.next(), after) {
            (Some(first), after) => self.branch(first, &mut children, after, depth, limit, folder),
            (None, Some(node)) => folder.consume(node),
            (None, None) => folder,
        };
        then_drop(folder, children)
    }

    #[inline(never)]
    fn branch<F: Folder<S>>(
        &mut self,
        mut child: S,
        // By reference: copying an iterator that was just written field by field stalls the CPU.
        children: &mut I::IntoIter,
        after: Option<S>,
        depth: u32,
        limit: u32,
        mut folder: F,
    ) -> F {
        let below = depth.wrapping_add(1);
        loop {
            if below == limit || self.is_cut_due() || self.is_over(&folder) {
                self.is_interrupted = true;
                self.frontier.push(child, below, false);
            } else {
                folder = by_words(self.descend(child, below, limit, folder));
            }
            if self.is_interrupted {
                self.postpone(None, children, after, depth);
                return folder;
            }
            let Some(next) = children.next() else { break };
            child = next;
        }
        match after {
            Some(node) if !PARENT_FIRST && !folder.full() => folder.consume(node),
            after => then_drop(folder, after),
        }
    }

    /// A parent, as what comes before its children or as what comes after them.
    #[inline]
    fn place(node: S) -> (Option<S>, Option<S>) {
        if PARENT_FIRST {
            (Some(node), None)
        } else {
            (None, Some(node))
        }
    }

    #[cold]
    fn postpone(
        &mut self,
        before: Option<S>,
        children: &mut I::IntoIter,
        after: Option<S>,
        depth: u32,
    ) {
        let parent = |node| (node, depth, true);
        let children = children.map(|child| (child, depth.wrapping_add(1), false));
        let entries = before
            .map(parent)
            .into_iter()
            .chain(children)
            .chain(after.map(parent));
        entries.for_each(|(node, depth, is_expanded)| self.frontier.push(node, depth, is_expanded));
    }

    #[inline]
    fn is_over(&self, folder: &impl Folder<S>) -> bool {
        folder.full() || self.panicked.is_set()
    }

    #[inline]
    fn is_cut_due(&mut self) -> bool {
        if !self.cut_wanted.load(Relaxed) {
            return false;
        }
        let is_due = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        is_due
    }
}
