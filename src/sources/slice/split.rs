//! Cutting a slice at separators, or between neighbours that do not belong together.

use super::pieces::{self, Rule};
use crate::iter::ParallelIterator;
use crate::iter::call::lent;
use crate::iter::plumbing::UnindexedConsumer;
use std::ops::Range;
use std::{fmt, mem};

struct Separator<P, const DROPPED: bool>(P);

impl<T, P: Fn(&T) -> bool + Sync, const DROPPED: bool> Rule<T> for Separator<P, DROPPED> {
    const DROPS_END: bool = DROPPED;

    #[inline]
    fn find_end(&self, items: &[T], positions: Range<usize>) -> Option<usize> {
        position(&items[positions], lent(&self.0))
    }
}

struct Together<P>(P);

impl<T, P: Fn(&T, &T) -> bool + Sync> Rule<T> for Together<P> {
    const LOOKS_AHEAD: usize = 1;

    #[inline]
    fn find_end(&self, items: &[T], positions: Range<usize>) -> Option<usize> {
        let (mut item, followers) = items[positions.start..=positions.end].split_first()?;
        position(followers, |next| {
            !self.0(mem::replace(&mut item, next), next)
        })
    }
}

/// Four items a turn: with one, the loop costs more than a simple test does.
#[inline(always)]
fn position<'a, T>(items: &'a [T], mut test: impl FnMut(&'a T) -> bool) -> Option<usize> {
    let (fours, rest) = items.as_chunks::<4>();
    for (turn, four) in fours.iter().enumerate() {
        for (within, item) in four.iter().enumerate() {
            if test(item) {
                return Some(4 * turn + within);
            }
        }
    }
    Some(4 * fours.len() + rest.iter().position(test)?)
}

macro_rules! splits {
    ($($(#[$doc:meta])* $name:ident: $bound:ident, $view:ty, Fn $arguments:tt, $rule:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name<'data, T, P>(pub(super) $view, pub(super) P);

        impl<T: fmt::Debug, P> fmt::Debug for $name<'_, T, P> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish_non_exhaustive()
            }
        }

        impl<'data, T: $bound, P> ParallelIterator for $name<'data, T, P>
        where
            P: Fn $arguments -> bool + Sync + Send,
        {
            type Item = $view;

            #[inline]
            fn drive_unindexed<C: UnindexedConsumer<$view>>(self, consumer: C) -> C::Result {
                pieces::drive(self.0, $rule(self.1), consumer)
            }
        }
    )*};
}

splits! {
    /// The iterator of [`par_split`](super::ParallelSlice::par_split).
    Split: Sync, &'data [T], Fn(&T), Separator::<P, true>;
    /// The iterator of [`par_split_inclusive`](super::ParallelSlice::par_split_inclusive).
    SplitInclusive: Sync, &'data [T], Fn(&T), Separator::<P, false>;
    /// The iterator of [`par_chunk_by`](super::ParallelSlice::par_chunk_by).
    ChunkBy: Sync, &'data [T], Fn(&T, &T), Together;
    /// The iterator of [`par_split_mut`](super::ParallelSliceMut::par_split_mut).
    SplitMut: Send, &'data mut [T], Fn(&T), Separator::<P, true>;
    /// The iterator of [`par_split_inclusive_mut`](super::ParallelSliceMut::par_split_inclusive_mut).
    SplitInclusiveMut: Send, &'data mut [T], Fn(&T), Separator::<P, false>;
    /// The iterator of [`par_chunk_by_mut`](super::ParallelSliceMut::par_chunk_by_mut).
    ChunkByMut: Send, &'data mut [T], Fn(&T, &T), Together;
}

/// By hand, since deriving would ask for `T: Clone`.
macro_rules! shared {
    ($($name:ident)*) => {$(
        impl<T, P: Clone> Clone for $name<'_, T, P> {
            fn clone(&self) -> Self {
                $name(self.0, self.1.clone())
            }
        }
    )*};
}

shared!(Split SplitInclusive ChunkBy);
