//! The unvisited part of a tree, on the heap, so that its depth does not matter.

/// A frontier longer than this is cut by count: its tree is too lopsided for depth to tell size.
const LONG: usize = 128;

/// The nodes that a walk has found but not yet yielded, the next one last.
pub(super) struct Frontier<S> {
    entries: Vec<Entry<S>>,
    /// How many entries are not expanded.
    subtrees: usize,
}

pub(super) struct Entry<S> {
    pub(super) node: S,
    /// It may wrap: it only guides cuts.
    pub(super) depth: u32,
    /// Whether the node's children have been found already.
    pub(super) is_expanded: bool,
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
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// A bare trunk is not cut on the way down, so that the cuts are saved for its branches.
    #[inline]
    pub(super) fn can_split(&self) -> bool {
        self.subtrees != 1 && self.entries.len() >= 2
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Entry<S>> {
        let entry = self.entries.pop()?;
        self.subtrees -= usize::from(!entry.is_expanded);
        Some(entry)
    }

    /// Adds an entry. After a run of these, in the order of the walk, comes [`turn`](Self::turn).
    #[inline]
    pub(super) fn push(&mut self, node: S, depth: u32, is_expanded: bool) {
        self.subtrees += usize::from(!is_expanded);
        self.entries.push(Entry {
            node,
            depth,
            is_expanded,
        });
    }

    /// Makes the first of the entries that were pushed since the length was `len` the next one.
    #[inline]
    pub(super) fn turn(&mut self, len: usize) {
        self.entries[len..].reverse();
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
