//! Iterating over the nodes of a tree that a closure describes.

use super::walk::walk;
use crate::iter::ParallelIterator;
use crate::iter::plumbing::UnindexedConsumer;

macro_rules! tree_walk {
    ($(#[$doc:meta])* $function:ident -> $name:ident, $children:path, parent_first: $parent_first:literal) => {
        $(#[$doc])*
        #[inline]
        pub fn $function<S, B, I>(root: S, children_of: B) -> $name<S, B>
        where
            S: Send,
            B: Fn(&S) -> I + Send + Sync,
            I: $children,
        {
            $name { root, children_of }
        }

        #[doc = concat!("The iterator of [`", stringify!($function), "`].")]
        #[derive(Debug)]
        pub struct $name<S, B> {
            root: S,
            children_of: B,
        }

        impl<S: Send, B: Fn(&S) -> I + Send + Sync, I: $children> ParallelIterator for $name<S, B> {
            type Item = S;

            fn drive_unindexed<C: UnindexedConsumer<S>>(self, consumer: C) -> C::Result {
                walk::<S, B, I, C, $parent_first>(self.root, self.children_of, consumer)
            }
        }
    };
}

tree_walk! {
    /// Yields `root` and all its descendants, in no promised order.
    ///
    /// `children_of` is called once for each node. The tree may be of any depth and shape.
    ///
    /// ```
    /// use tine::prelude::*;
    ///
    /// // Every way to write up to three binary digits.
    /// let words = tine::iter::walk_tree(String::new(), |word| match word.len() {
    ///     3 => vec![],
    ///     _ => vec![format!("{word}0"), format!("{word}1")],
    /// });
    /// assert_eq!(words.count(), 15);
    /// ```
    walk_tree -> WalkTree, IntoIterator<Item = S, IntoIter: DoubleEndedIterator>, parent_first: true
}

tree_walk! {
    /// [`walk_tree`] in order: a node, then the subtree of each of its children, from the first.
    ///
    /// ```
    /// use tine::prelude::*;
    ///
    /// let sections = tine::iter::walk_tree_prefix(1, |&n| (n * 10 + 1..n * 10 + 3).filter(|&n| n < 120));
    /// assert_eq!(sections.collect::<Vec<_>>(), [1, 11, 111, 112, 12]);
    /// ```
    walk_tree_prefix -> WalkTreePrefix, IntoIterator<Item = S, IntoIter: DoubleEndedIterator>, parent_first: true
}

tree_walk! {
    /// [`walk_tree`] in order: the subtree of each of a node's children, from the first, then the node.
    ///
    /// ```
    /// use tine::prelude::*;
    ///
    /// let sections = tine::iter::walk_tree_postfix(1, |&n| (n * 10 + 1..n * 10 + 3).filter(|&n| n < 120));
    /// assert_eq!(sections.collect::<Vec<_>>(), [111, 112, 11, 12, 1]);
    /// ```
    walk_tree_postfix -> WalkTreePostfix, IntoIterator<Item = S>, parent_first: false
}
