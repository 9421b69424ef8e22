//! Iterating over a slice's items.

use crate::iter::borrowed::Items;
use crate::iter::source::indexed_source;

/// A parallel iterator over shared references to the items of a slice.
#[derive(Debug)]
pub struct Iter<'data, T>(&'data [T]);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter(self.0)
    }
}

/// A parallel iterator over mutable references to the items of a slice.
#[derive(Debug)]
pub struct IterMut<'data, T>(&'data mut [T]);

macro_rules! items {
    ($iter:ident, $bound:ident $(, $mutable:tt)?) => {
        indexed_source! {
            ['data, T: $bound] $iter<'data, T> => &'data $($mutable)? T,
            len: |this| this.0.len(),
            producer: |this| Items(this.0),
        }

        crate::sources::into_par_iter! {
            ['data, T: $bound] &'data $($mutable)? [T] => $iter<'data, T>, |items| $iter(items);
            ['data, T: $bound] &'data $($mutable)? Box<[T]> => $iter<'data, T>, |items| $iter(items);
        }
    };
}

items!(Iter, Sync);
items!(IterMut, Send, mut);
