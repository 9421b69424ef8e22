//! The producers of a slice's items, by reference.

use super::plumbing::{Cutting, Producer};
use std::slice;

pub(crate) struct Items<S>(pub(crate) S);

macro_rules! items {
    ($iter:ident, $bound:ident, $split:ident $(, $mutable:tt)?; $($more:item)*) => {
        impl<'data, T: $bound> Producer for Items<&'data $($mutable)? [T]> {
            type Item = &'data $($mutable)? T;
            type IntoIter = slice::$iter<'data, T>;
            const TINE_CUTTING: Cutting = Cutting::CHEAP;

            $($more)*

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                IntoIterator::into_iter(self.0)
            }

            #[inline]
            fn split_at(self, index: usize) -> (Self, Self) {
                let (left, right) = self.0.$split(index);
                (Items(left), Items(right))
            }
        }
    };
}

items!(Iter, Sync, split_at;
    const TINE_COPIES: bool = true;

    #[inline]
    fn tine_copy(&self) -> Self {
        Items(self.0)
    }
);
items!(IterMut, Send, split_at_mut, mut;);
