//! Sources of one item at most. They have nothing to share, so they bypass the splitter.

use crate::iter::plumbing::{Consumer, Cutting, Folder, Producer};
use std::marker::PhantomData;
use std::{fmt, option};

/// The producer of an optional item.
pub(crate) struct Single<T>(pub(crate) Option<T>);

impl<T> Single<T> {
    #[inline]
    pub(crate) fn run<C: Consumer<T>>(self, consumer: C) -> C::Result {
        let wanted = self.0.filter(|_| !consumer.full());
        let folder = consumer.into_folder();
        match wanted {
            Some(item) => folder.consume(item).complete(),
            None => folder.complete(),
        }
    }
}

impl<T: Send> Producer for Single<T> {
    type Item = T;
    type IntoIter = option::IntoIter<T>;
    const TINE_CUTTING: Cutting = Cutting::CHEAP;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }

    #[inline]
    fn split_at(self, index: usize) -> (Self, Self) {
        match index {
            0 => (Single(None), self),
            _ => (self, Single(None)),
        }
    }
}

/// Implements both iterator traits for a type whose first field is an `Option` of its item.
macro_rules! single_source {
    ([$($generics:tt)*] $name:ty => $item:ty) => {
        $crate::iter::generators::single::single_source!(
            [$($generics)*] $name => $item, |this| this.0.is_some(), this.0
        );
    };
    ([$($generics:tt)*] $name:ty => $item:ty, |$this:pat_param| $has_item:expr, $option:expr) => {
        const _: () = {
            use $crate::iter::generators::single::Single;
            use $crate::iter::plumbing::{Consumer, ProducerCallback, UnindexedConsumer};
            use $crate::iter::{IndexedParallelIterator, ParallelIterator};

            impl<$($generics)*> ParallelIterator for $name {
                type Item = $item;

                #[inline]
                fn drive_unindexed<C: UnindexedConsumer<$item>>(self, consumer: C) -> C::Result {
                    self.drive(consumer)
                }

                #[inline]
                fn opt_len(&self) -> Option<usize> {
                    Some(self.len())
                }

                $crate::iter::source::feeds_in_turn!();
            }

            impl<$($generics)*> IndexedParallelIterator for $name {
                #[inline]
                fn len(&self) -> usize {
                    let $this = self;
                    $has_item.into()
                }

                #[inline]
                fn drive<C: Consumer<$item>>(self, consumer: C) -> C::Result {
                    let $this = self;
                    Single($option).run(consumer)
                }

                #[inline]
                fn with_producer<CB: ProducerCallback<$item>>(self, callback: CB) -> CB::Output {
                    let $this = self;
                    callback.callback(Single($option))
                }
            }
        };
    };
}
pub(crate) use single_source;

/// A parallel iterator of just `item`, usually to [`chain`](crate::iter::ParallelIterator::chain).
///
/// ```
/// use tine::prelude::*;
/// let fence_posts = tine::iter::once(0).chain(vec![4, 9]);
/// assert_eq!(fence_posts.collect::<Vec<_>>(), [0, 4, 9]);
/// ```
#[inline]
pub fn once<T: Send>(item: T) -> Once<T> {
    Once(item)
}

/// The iterator of [`once`].
#[derive(Clone, Debug)]
pub struct Once<T>(T);

single_source!([T: Send] Once<T> => T, |_this| true, Some(_this.0));

/// A parallel iterator with no items.
///
/// ```
/// use tine::prelude::*;
/// assert_eq!(tine::iter::empty::<u8>().max(), None);
/// ```
#[inline]
pub fn empty<T: Send>() -> Empty<T> {
    Empty(PhantomData)
}

/// The iterator of [`empty`].
pub struct Empty<T>(PhantomData<T>);

impl<T> Clone for Empty<T> {
    fn clone(&self) -> Self {
        Empty(PhantomData)
    }
}

impl<T> fmt::Debug for Empty<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Empty")
    }
}

single_source!([T: Send] Empty<T> => T, |_| false, None);
