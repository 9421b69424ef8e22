//! The boilerplate of an indexed iterator that has a producer.

/// Implements both iterator traits, given a length and either a producer or a way to lend one.
macro_rules! indexed_source {
    ([$($generics:tt)*] $name:ty => $item:ty,
     len: |$this:pat_param| $len:expr,
     producer: |$owned:pat_param| $producer:expr $(,)?) => {
        $crate::iter::source::indexed_source! {
            [$($generics)*] $name => $item,
            len: |$this| $len,
            with_producer: |$owned, callback| callback.callback($producer),
        }
    };
    ([$($generics:tt)*] $name:ty => $item:ty,
     len: |$this:pat_param| $len:expr,
     with_producer: |$owned:pat_param, $callback:ident| $lend:expr $(,)?) => {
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
