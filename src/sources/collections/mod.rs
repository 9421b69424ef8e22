//! Parallel iterators over std's collections, which can all be collected into and extended too.
//!
//! Maps, sets and lists cannot be cut, so their iterators first list the entries in a vector, on the
//! calling thread. That pays when the work on an entry costs more than reaching it.
//!
//! ```
//! use std::collections::BTreeMap;
//! use tine::prelude::*;
//!
//! let mut stock: BTreeMap<&str, u32> = vec![("oak", 1), ("elm", 2), ("oak", 3)].into_par_iter().collect();
//! stock.par_iter_mut().for_each(|(_, count)| *count *= 10);
//! assert_eq!(stock, BTreeMap::from([("elm", 20), ("oak", 30)]));
//! ```

pub mod binary_heap;
pub mod btree_map;
pub mod btree_set;
pub mod hash_map;
pub mod hash_set;
mod insert;
mod lend;
pub mod linked_list;
mod repeats;
pub mod vec_deque;

/// Defines iterators over a vector of a collection's items, each as
/// `Name<generics> [bounds] => item;`. One with a lifetime keeps its collection borrowed.
macro_rules! listed {
    ($($(#[$doc:meta])* $name:ident<$($life:lifetime,)? $($param:ident),*> [$($bounds:tt)*] => $item:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<$($life,)? $($param),*>(
            $crate::vec::IntoIter<$item>,
            std::marker::PhantomData<$(&$life)? ()>,
        );

        impl<$($life,)? $($bounds)*> $name<$($life,)? $($param),*> {
            fn list(items: impl IntoIterator<Item = $item>) -> Self {
                let items = $crate::iter::IntoParallelIterator::into_par_iter(Vec::from_iter(items));
                $name(items, std::marker::PhantomData)
            }
        }

        impl<$($life,)? $($bounds)*> $crate::iter::ParallelIterator for $name<$($life,)? $($param),*> {
            type Item = $item;

            #[inline]
            fn drive_unindexed<C>(self, consumer: C) -> C::Result
            where
                C: $crate::iter::plumbing::UnindexedConsumer<$item>,
            {
                self.0.drive_unindexed(consumer)
            }

            #[inline]
            fn opt_len(&self) -> Option<usize> {
                self.0.opt_len()
            }
        }
    )*};
}
use listed;

/// A derived `Clone` would ask it of the items, too.
macro_rules! clone_listed {
    ($($param:ident),*) => {
        impl<$($param),*> Clone for Iter<'_, $($param),*> {
            fn clone(&self) -> Self {
                Iter(self.0.clone(), self.1)
            }
        }
    };
}
use clone_listed;

/// Makes each `[generics] type => item;` act as the indexed iterator that is its only field.
macro_rules! indexed_wrappers {
    ($([$($generics:tt)*] $name:ty => $item:ty;)*) => {$(
        $crate::iter::source::indexed_source! {
            [$($generics)*] $name => $item,
            len: |this| this.0.len(),
            with_producer: |this, callback| this.0.with_producer(callback),
        }
    )*};
}
use indexed_wrappers;

#[inline]
fn copy_entry<K: Copy, V: Copy>((key, value): (&K, &V)) -> (K, V) {
    (*key, *value)
}
