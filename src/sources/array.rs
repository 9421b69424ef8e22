//! The parallel iterator that takes the items of an array. Those that borrow are in [`slice`](crate::slice).

use super::owned::Owned;
use super::slice::{Iter, IterMut};
use crate::iter::source::indexed_source;
use std::mem::MaybeUninit;

/// A parallel iterator that moves the items out of an array.
#[derive(Clone, Debug)]
pub struct IntoIter<T, const N: usize>([T; N]);

indexed_source! {
    [T: Send, const N: usize] IntoIter<T, N> => T,
    len: |_| N,
    producer: |this| Owned::of_array(this.0, &mut MaybeUninit::uninit()),
    also:
        const TINE_IS_ARRAY: bool = true;

        #[inline]
        fn tine_into_array(self) -> impl IntoIterator<Item = T> {
            self.0
        }
}

super::into_par_iter! {
    [T: Send, const N: usize] [T; N] => IntoIter<T, N>, |array| IntoIter(array);
    ['data, T: Sync, const N: usize] &'data [T; N] => Iter<'data, T>, |array| array[..].into_par_iter();
    ['data, T: Send, const N: usize] &'data mut [T; N] => IterMut<'data, T>, |array| (&mut array[..]).into_par_iter();
}
