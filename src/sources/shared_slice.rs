//! Collecting into reference-counted slices.

use crate::iter::collect::{self, Shared};
use crate::iter::{FromParallelIterator, IntoParallelIterator, ParallelIterator};
use std::rc::Rc;
use std::sync::Arc;

macro_rules! collect_into {
    ($($pointer:ident)*) => {$(
        impl<T: Send> FromParallelIterator<T> for $pointer<[T]> {
            fn from_par_iter<I: IntoParallelIterator<Item = T>>(par_iter: I) -> Self {
                let items = par_iter.into_par_iter();
                match items.opt_len() {
                    Some(len) => Self::in_place(len, items),
                    None => Vec::from_par_iter(items).into(),
                }
            }

            fn tine_from_hoped<I: ParallelIterator<Item = T>>(items: I, len: Option<usize>) -> Option<Self> {
                collect::hoped_vec(items, len).map(Self::from)
            }
        }
    )*};
}

collect_into!(Rc Arc);
