//! The unvisited part of a tree, on the heap, so that its depth does not matter.

/// A frontier longer than this is cut by count: its tree is too lopsided for depth to tell size.
const LONG: usize = 128;

/// The nodes that a walk has found but not yet yielded, the next one last.
pub(super) struct Frontier<S> {
    entries: Vec<Entry<S>>,
    /// How many entries are not expanded.
    subtrees: usize,
}

struct Entry<S> {
    node: S,
    /// It may wrap: it only guides cuts.
    depth: u32,
    /// Whether the node's children have been found already.
    is_expanded: bool,
}

impl<S> Frontier<S> {
    pub(super) fn new(root: S) -> Self {
        let entries = vec![Entry {
            node: root,
            depth: 0,
            is_expanded: false,
        }];
        Frontier {
            entries,
            subtrees: 1,
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A bare trunk is not cut on the way down, so that the cuts are saved for its branches.
    #[inline]
    pub(super) fn can_split(&self) -> bool {
        self.subtrees != 1 && self.entries.len() >= 2
    }

    /// Yields the next node, or only finds its children. With `may_yield_parent` one step can do both.
    #[inline]
    pub(super) fn step<I: IntoIterator<Item = S>, const PARENT_FIRST: bool>(
        &mut self,
        children_of: &impl Fn(&S) -> I,
        may_yield_parent: bool,
    ) -> Option<S> {
        let mut parent = self.entries.pop()?;
        if parent.is_expanded {
            return Some(parent.node);
        }
        parent.is_expanded = true;
        let (first, depth) = (self.entries.len(), parent.depth.wrapping_add(1));
        for node in children_of(&parent.node) {
            self.entries.push(Entry {
                node,
                depth,
                is_expanded: false,
            });
        }
        self.subtrees = self.subtrees - 1 + (self.entries.len() - first);
        if self.entries.len() == first {
            return Some(parent.node);
        }
        if !PARENT_FIRST {
            self.entries.push(parent);
            self.entries[first..].reverse();
            return None;
        }
        self.entries[first..].reverse();
        if may_yield_parent {
            return Some(parent.node);
        }
        self.entries.push(parent);
        None
    }

    /// Takes about the later half of the work.
    pub(super) fn split_off_later(&mut self) -> Self {
        let first = self.entries.iter().position(|entry| !entry.is_expanded);
        let open = &self.entries[first.unwrap_or(0)..];
        let divided = match first {
            // The shallowest siblings are likely to hold most of the work.
            Some(_) if open.len() <= LONG => {
                let is_sibling = |entry: &&Entry<S>| entry.depth == open[0].depth;
                open.iter().take_while(is_sibling).count()
            }
            _ => open.len(),
        };
        let count = first.unwrap_or(0) + divided.div_ceil(2);
        let entries: Vec<_> = self.entries.drain(..count).collect();
        let subtrees = entries.iter().filter(|entry| !entry.is_expanded).count();
        self.subtrees -= subtrees;
        Frontier { entries, subtrees }
    }
}
