//! Iterating over a slice's items.

use crate::iter::plumbing::{Cutting, Producer};
use crate::iter::source::indexed_source;
use std::slice;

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

/// Private, so that the public iterators do not get `Producer`'s methods.
struct Items<S>(S);

macro_rules! items {
    ($iter:ident, $bound:ident, $split:ident $(, $mutable:tt)?) => {
        indexed_source! {
            ['data, T: $bound] $iter<'data, T> => &'data $($mutable)? T,
            len: |this| this.0.len(),
            producer: |this| Items(this.0),
        }

        crate::sources::into_par_iter! {
            ['data, T: $bound] &'data $($mutable)? [T] => $iter<'data, T>, |items| $iter(items);
            ['data, T: $bound] &'data $($mutable)? Box<[T]> => $iter<'data, T>, |items| $iter(items);
        }

        impl<'data, T: $bound> Producer for Items<&'data $($mutable)? [T]> {
            type Item = &'data $($mutable)? T;
            type IntoIter = slice::$iter<'data, T>;
            const CUTTING: Cutting = Cutting::CHEAP;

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

items!(Iter, Sync, split_at);
items!(IterMut, Send, split_at_mut, mut);
