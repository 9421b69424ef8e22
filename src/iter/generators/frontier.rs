//! The unvisited part of a tree, on the heap, so that its depth does not matter.

/// A frontier longer than this is cut by count: its tree is too lopsided for depth to tell size.
const LONG: usize = 128;

/// The nodes that a walk has found but not yet yielded, the next one last.
pub(super) struct Frontier<S>(Vec<Entry<S>>);

struct Entry<S> {
    node: S,
    /// It may wrap: it only guides cuts.
    depth: u32,
    /// Whether the node's children have been found already.
    is_expanded: bool,
}

impl<S> Frontier<S> {
    pub(super) fn new(root: S) -> Self {
        Frontier(vec![Entry {
            node: root,
            depth: 0,
            is_expanded: false,
        }])
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Yields the next node, or only finds its children. With `may_yield_parent` one step can do both.
    #[inline]
    pub(super) fn step<I: IntoIterator<Item = S>, const PARENT_FIRST: bool>(
        &mut self,
        children_of: &impl Fn(&S) -> I,
        may_yield_parent: bool,
    ) -> Option<S> {
        let mut parent = self.0.pop()?;
        if parent.is_expanded {
            return Some(parent.node);
        }
        parent.is_expanded = true;
        let (first, depth) = (self.0.len(), parent.depth.wrapping_add(1));
        for node in children_of(&parent.node) {
            self.0.push(Entry {
                node,
                depth,
                is_expanded: false,
            });
        }
        if self.0.len() == first {
            return Some(parent.node);
        }
        if !PARENT_FIRST {
            self.0.push(parent);
            self.0[first..].reverse();
            return None;
        }
        self.0[first..].reverse();
        if may_yield_parent {
            return Some(parent.node);
        }
        self.0.push(parent);
        None
    }

    /// Takes about the later half of the work from a frontier of two or more entries.
    pub(super) fn split_off_later(&mut self) -> Self {
        let len = self.len();
        let count = match self.0.iter().position(|entry| !entry.is_expanded) {
            // The shallowest siblings are likely to hold most of the work.
            Some(first) if len <= LONG => {
                let is_sibling = |entry: &&Entry<S>| entry.depth == self.0[first].depth;
                let siblings = self.0[first..].iter().take_while(is_sibling).count();
                (first + siblings.div_ceil(2)).min(len - 1)
            }
            _ => len / 2,
        };
        Frontier(self.0.drain(..count).collect())
    }
}
