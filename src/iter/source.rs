//! The boilerplate of an indexed iterator that has a producer.

use super::plumbing::{Folder, Producer, ProducerCallback};

/// Implements both iterator traits, given a length and either a producer or a way to lend one.
macro_rules! indexed_source {
    ([$($generics:tt)*] $name:ty => $item:ty,
     len: |$this:pat_param| $len:expr,
     producer: |$owned:pat_param| $producer:expr,
     $(also: $($also:tt)*)?) => {
        $crate::iter::source::indexed_source! {
            [$($generics)*] $name => $item,
            len: |$this| $len,
            with_producer: |$owned, callback| callback.callback($producer),
            also: $crate::iter::source::feeds_in_turn!(); $($($also)*)?
        }
    };
    ([$($generics:tt)*] $name:ty => $item:ty,
     len: |$this:pat_param| $len:expr,
     with_producer: |$owned:pat_param, $callback:ident| $lend:expr,
     $(also: $($also:tt)*)?) => {
        impl<$($generics)*> $crate::iter::ParallelIterator for $name {
            type Item = $item;

            #[inline]
            fn drive_unindexed<Con>(self, consumer: Con) -> Con::Result
            where
                Con: $crate::iter::plumbing::UnindexedConsumer<Self::Item>,
            {
                $crate::iter::plumbing::bridge(self, consumer)
            }

            #[inline]
            fn opt_len(&self) -> Option<usize> {
                Some($crate::iter::IndexedParallelIterator::len(self))
            }

            $($($also)*)?
        }

        impl<$($generics)*> $crate::iter::IndexedParallelIterator for $name {
            #[inline]
            #[track_caller]
            fn len(&self) -> usize {
                let $this = self;
                $len
            }

            #[inline]
            fn drive<Con: $crate::iter::plumbing::Consumer<Self::Item>>(self, consumer: Con) -> Con::Result {
                $crate::iter::plumbing::bridge(self, consumer)
            }

            #[inline]
            fn with_producer<CB>(self, $callback: CB) -> CB::Output
            where
                CB: $crate::iter::plumbing::ProducerCallback<Self::Item>,
            {
                let $owned = self;
                $lend
            }
        }
    };
}
pub(crate) use indexed_source;

/// `ParallelIterator`'s two methods for feeding in turn, for a source whose producer sets no limits.
macro_rules! feeds_in_turn {
    () => {
        #[inline]
        fn tine_len_in_turn(&self) -> usize {
            self.opt_len().unwrap_or(usize::MAX)
        }

        #[inline]
        fn tine_feed_in_turn<Con: $crate::iter::plumbing::Consumer<Self::Item>>(
            self,
            folder: Con::Folder,
        ) -> Con::Folder {
            $crate::iter::IndexedParallelIterator::with_producer(
                self,
                $crate::iter::source::Feed(folder),
            )
        }
    };
}
pub(crate) use feeds_in_turn;

/// Feeds the producer to this folder.
pub(crate) struct Feed<F>(pub(crate) F);

impl<T, F: Folder<T>> ProducerCallback<T> for Feed<F> {
    type Output = F;

    #[inline]
    fn callback<P: Producer<Item = T>>(self, producer: P) -> F {
        producer.fold_with(self.0)
    }
}
