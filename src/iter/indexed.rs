//! The trait of parallel iterators that know their length.

use super::adaptors::adapt::Adapt;
use super::adaptors::blocks::{Blocks, ExponentialBlocks, UniformBlocks};
use super::adaptors::enumerate::{Enumerate, Enumerated};
use super::adaptors::filter::{Positions, PositionsOp};
use super::adaptors::groups::*;
use super::adaptors::interleave::{Interleave, InterleaveShortest, Interleaved};
use super::adaptors::limits::{Limit, MaxLen, MinLen};
use super::adaptors::pairing::With;
use super::adaptors::reshape::Reshape;
use super::adaptors::rev::{Rev, Reversed};
use super::adaptors::step_by::{StepBy, Stepped};
use super::adaptors::window::{Skip, Skipped, Take, Taken};
use super::adaptors::zip::{Zip, ZipEq, Zipped};
use super::plumbing::{Consumer, ProducerCallback};
use super::{IntoParallelIterator, ParallelIterator, collect, extremes, search};
use std::cmp::Ordering;

/// A parallel iterator that knows its length and can be cut at any position.
#[expect(
    clippy::len_without_is_empty,
    reason = "it could clash with a user's own"
)]
pub trait IndexedParallelIterator: ParallelIterator {
    /// Runs the items as consecutive blocks, one after another and each in parallel, that double in length.
    ///
    /// A search whose match is near the front then keeps every thread near the front.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let root = (0..u64::MAX).into_par_iter().by_exponential_blocks().find_first(|n| n * n > 1000);
    /// assert_eq!(root, Some(32));
    /// ```
    fn by_exponential_blocks(self) -> ExponentialBlocks<Self> {
        Blocks {
            base: self,
            first: None,
        }
    }

    /// Like [`by_exponential_blocks`](Self::by_exponential_blocks), with blocks of `block_size` items.
    ///
    /// # Panics
    ///
    /// If `block_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..100).into_par_iter().by_uniform_blocks(30).sum::<i32>(), 4950);
    /// ```
    #[track_caller]
    fn by_uniform_blocks(self, block_size: usize) -> UniformBlocks<Self> {
        assert!(block_size != 0, "block_size must not be zero");
        Blocks {
            base: self,
            first: Some(block_size),
        }
    }

    /// Replaces the contents of `target` with the items, and keeps its allocation.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut buffer = vec![9; 100];
    /// (0..3).into_par_iter().collect_into_vec(&mut buffer);
    /// assert_eq!(buffer, [0, 1, 2]);
    /// ```
    #[track_caller]
    fn collect_into_vec(self, target: &mut Vec<Self::Item>) {
        target.clear();
        collect::append_in_place(target, self.len(), |slots| self.drive(slots));
    }

    /// Replaces the contents of two vectors with the halves of pairs, and keeps their allocations.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let (mut squares, mut cubes) = (vec![7], Vec::new());
    /// (2..4).into_par_iter().map(|n| (n * n, n * n * n)).unzip_into_vecs(&mut squares, &mut cubes);
    /// assert_eq!((squares, cubes), (vec![4, 9], vec![8, 27]));
    /// ```
    #[track_caller]
    fn unzip_into_vecs<A, B>(self, left: &mut Vec<A>, right: &mut Vec<B>)
    where
        Self: IndexedParallelIterator<Item = (A, B)>,
        A: Send,
        B: Send,
    {
        collect::unzip_into_vecs(self, left, right);
    }

    /// Pairs the items with those of `zip_op`, as far as the shorter goes.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let dot = vec![1, 2, 3].into_par_iter().zip(vec![4, 5, 6]).map(|(a, b)| a * b);
    /// assert_eq!(dot.sum::<i32>(), 32);
    /// ```
    #[track_caller]
    fn zip<Z>(self, zip_op: Z) -> Zip<Self, Z::Iter>
    where
        Z: IntoParallelIterator<Iter: IndexedParallelIterator>,
    {
        Reshape::new(self, With(zip_op.into_par_iter(), Zipped))
    }

    /// [`zip`](Self::zip) for iterators that must be equally long.
    ///
    /// # Panics
    ///
    /// If they are not.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..2).into_par_iter().zip_eq(5..7).collect::<Vec<_>>(), [(0, 5), (1, 6)]);
    /// ```
    #[track_caller]
    fn zip_eq<Z>(self, zip_op: Z) -> ZipEq<Self, Z::Iter>
    where
        Z: IntoParallelIterator<Iter: IndexedParallelIterator>,
    {
        let other = zip_op.into_par_iter();
        let (ours, theirs) = (self.len(), other.len());
        assert!(
            ours == theirs,
            "zip_eq: iterators must have the same length, not {ours} and {theirs}"
        );
        Reshape::new(self, With(other, Zipped))
    }

    /// Takes items from this iterator and `other` in turn, and then the rest of the longer one.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..2).into_par_iter().interleave(5..9).collect::<Vec<_>>(), [0, 5, 1, 6, 7, 8]);
    /// ```
    #[track_caller]
    fn interleave<I>(self, other: I) -> Interleave<Self, I::Iter>
    where
        I: IntoParallelIterator<Item = Self::Item, Iter: IndexedParallelIterator>,
    {
        Reshape::new(self, With(other.into_par_iter(), Interleaved))
    }

    /// Takes items from this iterator and `other` in turn, until the one whose turn it is has none.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mixed: Vec<_> = (0..9).into_par_iter().interleave_shortest(50..52).collect();
    /// assert_eq!(mixed, [0, 50, 1, 51, 2]);
    /// ```
    #[track_caller]
    fn interleave_shortest<I>(self, other: I) -> InterleaveShortest<Self, I::Iter>
    where
        I: IntoParallelIterator<Item = Self::Item, Iter: IndexedParallelIterator>,
    {
        let other = other.into_par_iter();
        let (ours, theirs) = (self.len(), other.len());
        self.take(theirs.saturating_add(1))
            .interleave(other.take(ours))
    }

    /// Gathers each `chunk_size` items into a `Vec`. The last may be shorter.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..5).into_par_iter().chunks(3).collect::<Vec<_>>(), [vec![0, 1, 2], vec![3, 4]]);
    /// ```
    #[track_caller]
    fn chunks(self, chunk_size: usize) -> Chunks<Self> {
        Reshape::new(self, Grouped::new(chunk_size, IntoVec, ()))
    }

    /// Folds each `chunk_size` items into one, without a `Vec` in between.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let weeks = (1..=14).into_par_iter().fold_chunks(7, || 0, |total, day| total + day);
    /// assert_eq!(weeks.collect::<Vec<_>>(), [28, 77]);
    /// ```
    #[track_caller]
    fn fold_chunks<T, ID, F>(
        self,
        chunk_size: usize,
        identity: ID,
        fold_op: F,
    ) -> FoldChunks<Self, ID, F>
    where
        ID: Fn() -> T + Sync + Send,
        F: Fn(T, Self::Item) -> T + Sync + Send,
        T: Send,
    {
        Reshape::new(
            self,
            Grouped::new(chunk_size, FoldFresh(identity, fold_op), ()),
        )
    }

    /// [`fold_chunks`](Self::fold_chunks) that starts each chunk from a clone of `init`.
    ///
    /// # Panics
    ///
    /// If `chunk_size` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let peaks = vec![3, 9, 4, 1].into_par_iter().fold_chunks_with(2, 0, i32::max);
    /// assert_eq!(peaks.collect::<Vec<_>>(), [9, 4]);
    /// ```
    #[track_caller]
    fn fold_chunks_with<T, F>(
        self,
        chunk_size: usize,
        init: T,
        fold_op: F,
    ) -> FoldChunksWith<Self, T, F>
    where
        T: Send + Clone,
        F: Fn(T, Self::Item) -> T + Sync + Send,
    {
        Reshape::new(self, Grouped::new(chunk_size, FoldSeed(fold_op), init))
    }

    /// Compares with `other` like words in a dictionary: by the first items that differ, else by length.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((1..4).into_par_iter().cmp(1..9).is_lt());
    /// ```
    #[track_caller]
    fn cmp<I>(self, other: I) -> Ordering
    where
        I: IntoParallelIterator<Item = Self::Item, Iter: IndexedParallelIterator>,
        Self::Item: Ord,
    {
        let other = other.into_par_iter();
        let by_len = self.len().cmp(&other.len());
        self.zip(other)
            .find_map_first(extremes::difference)
            .unwrap_or(by_len)
    }

    /// [`cmp`](Self::cmp) for partly ordered items: `None` if the first pair that is not equal has no order.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![1.0, f64::NAN].into_par_iter().partial_cmp(vec![1.0, 2.0]), None);
    /// ```
    #[track_caller]
    fn partial_cmp<I>(self, other: I) -> Option<Ordering>
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialOrd<I::Item>,
    {
        let other = other.into_par_iter();
        let by_len = self.len().partial_cmp(&other.len());
        self.zip(other)
            .find_map_first(extremes::partial_difference)
            .unwrap_or(by_len)
    }

    /// Whether `other` has equal items, and as many.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((1..4).into_par_iter().eq(vec![1, 2, 3]));
    /// ```
    #[track_caller]
    fn eq<I>(self, other: I) -> bool
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialEq<I::Item>,
    {
        let other = other.into_par_iter();
        self.len() == other.len() && self.zip(other).all(extremes::are_equal)
    }

    /// The opposite of [`eq`](Self::eq).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((1..4).into_par_iter().ne(1..5));
    /// ```
    #[track_caller]
    fn ne<I>(self, other: I) -> bool
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialEq<I::Item>,
    {
        !self.eq(other)
    }

    /// Whether [`partial_cmp`](Self::partial_cmp) says less.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((1..4).into_par_iter().lt(2..3));
    /// ```
    #[track_caller]
    fn lt<I>(self, other: I) -> bool
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialOrd<I::Item>,
    {
        self.partial_cmp(other).is_some_and(Ordering::is_lt)
    }

    /// Whether [`partial_cmp`](Self::partial_cmp) says less or equal.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((1..4).into_par_iter().le(1..4));
    /// ```
    #[track_caller]
    fn le<I>(self, other: I) -> bool
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialOrd<I::Item>,
    {
        self.partial_cmp(other).is_some_and(Ordering::is_le)
    }

    /// Whether [`partial_cmp`](Self::partial_cmp) says greater.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((1..4).into_par_iter().gt(1..3));
    /// ```
    #[track_caller]
    fn gt<I>(self, other: I) -> bool
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialOrd<I::Item>,
    {
        self.partial_cmp(other).is_some_and(Ordering::is_gt)
    }

    /// Whether [`partial_cmp`](Self::partial_cmp) says greater or equal.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((2..3).into_par_iter().ge(1..9));
    /// ```
    #[track_caller]
    fn ge<I>(self, other: I) -> bool
    where
        I: IntoParallelIterator<Iter: IndexedParallelIterator>,
        Self::Item: PartialOrd<I::Item>,
    {
        self.partial_cmp(other).is_some_and(Ordering::is_ge)
    }

    /// Pairs each item with its position.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec!['x', 'y'].into_par_iter().enumerate().collect::<Vec<_>>(), [(0, 'x'), (1, 'y')]);
    /// ```
    #[track_caller]
    fn enumerate(self) -> Enumerate<Self> {
        Reshape::new(self, Enumerated)
    }

    /// Keeps the first item, and every `step`-th after it.
    ///
    /// # Panics
    ///
    /// If `step` is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..25).into_par_iter().step_by(10).collect::<Vec<_>>(), [0, 10, 20]);
    /// ```
    #[track_caller]
    fn step_by(self, step: usize) -> StepBy<Self> {
        assert!(step != 0, "step must not be zero");
        Reshape::new(self, Stepped(step))
    }

    /// Drops the first `n` items. Earlier adaptors still run on them.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..5).into_par_iter().skip(3).collect::<Vec<_>>(), [3, 4]);
    /// ```
    #[track_caller]
    fn skip(self, n: usize) -> Skip<Self> {
        Reshape::new(self, Skipped(n))
    }

    /// Keeps the first `n` items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..500).into_par_iter().take(2).collect::<Vec<_>>(), [0, 1]);
    /// ```
    #[track_caller]
    fn take(self, n: usize) -> Take<Self> {
        Reshape::new(self, Taken(n))
    }

    /// The position of some item for which `predicate` is true.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!(matches!(vec![4, 0, 7, 0].par_iter().position_any(|n| *n == 0), Some(1 | 3)));
    /// ```
    #[track_caller]
    fn position_any<P>(self, predicate: P) -> Option<usize>
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        self.enumerate()
            .find_map_any(search::position_if(predicate))
    }

    /// The position of the first item for which `predicate` is true.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![4, 0, 7, 0].par_iter().position_first(|n| *n == 0), Some(1));
    /// ```
    #[track_caller]
    fn position_first<P>(self, predicate: P) -> Option<usize>
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        self.enumerate()
            .find_map_first(search::position_if(predicate))
    }

    /// The position of the last item for which `predicate` is true.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![4, 0, 7, 0].par_iter().position_last(|n| *n == 0), Some(3));
    /// ```
    #[track_caller]
    fn position_last<P>(self, predicate: P) -> Option<usize>
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        let len = self.len();
        self.rev()
            .position_first(predicate)
            .map(|from_end| len - 1 - from_end)
    }

    /// The old name of [`position_any`](Self::position_any).
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// # use tine::prelude::*;
    /// assert_eq!((10..50).into_par_iter().position(|n| n == 17), Some(7));
    /// ```
    #[cfg(feature = "deprecated")]
    #[deprecated(
        note = "say which match you want: `position_any`, `position_first` or `position_last`"
    )]
    fn position<P>(self, predicate: P) -> Option<usize>
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        self.position_any(predicate)
    }

    /// Yields the position of every item for which `predicate` is true.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![4, 0, 7, 0].par_iter().positions(|n| *n == 0).collect::<Vec<_>>(), [1, 3]);
    /// ```
    #[track_caller]
    fn positions<P>(self, predicate: P) -> Positions<Self, P>
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        Adapt::new(self.enumerate(), PositionsOp(predicate))
    }

    /// Reverses the order of the items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((1..4).into_par_iter().rev().collect::<Vec<_>>(), [3, 2, 1]);
    /// ```
    #[track_caller]
    fn rev(self) -> Rev<Self> {
        Reshape::new(self, Reversed)
    }

    /// Never cuts off fewer than `min` items. Splitting adapts without it, so it is rarely needed for speed.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let runs = (0..1000).into_par_iter().with_min_len(300).fold(|| 0, |len, _| len + 1);
    /// assert!(runs.min().unwrap() >= 300);
    /// ```
    #[track_caller]
    fn with_min_len(self, min: usize) -> MinLen<Self> {
        Reshape::new(self, Limit(min))
    }

    /// Halves every piece longer than `max`, as far as [`with_min_len`](Self::with_min_len) allows. Each such
    /// piece gets its own `fold` total, and runs even if another has panicked.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let runs = (0..1000).into_par_iter().with_max_len(300).fold(|| 0, |len, _| len + 1);
    /// assert!(runs.max().unwrap() <= 300);
    /// ```
    #[track_caller]
    fn with_max_len(self, max: usize) -> MaxLen<Self> {
        Reshape::new(self, Limit(max))
    }

    /// The number of items.
    ///
    /// # Panics
    ///
    /// If it does not fit in `usize`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..10).into_par_iter().step_by(4).len(), 3);
    /// ```
    #[track_caller]
    fn len(&self) -> usize;

    /// Runs the iterator into `consumer`, which it may cut only at true positions. Only implementors
    /// need this, and most can call [`bridge`](super::plumbing::bridge).
    fn drive<C: Consumer<Self::Item>>(self, consumer: C) -> C::Result;

    /// Hands the iterator's [`Producer`](super::plumbing::Producer) to `callback`.
    ///
    /// ```
    /// use tine::iter::plumbing::{Producer, ProducerCallback};
    /// # use tine::prelude::*;
    /// struct Third;
    /// impl<T> ProducerCallback<T> for Third {
    ///     type Output = Option<T>;
    ///     fn callback<P: Producer<Item = T>>(self, producer: P) -> Option<T> {
    ///         producer.split_at(2).1.into_iter().next()
    ///     }
    /// }
    /// assert_eq!((10..20).into_par_iter().with_producer(Third), Some(12));
    /// ```
    fn with_producer<CB: ProducerCallback<Self::Item>>(self, callback: CB) -> CB::Output;
}
