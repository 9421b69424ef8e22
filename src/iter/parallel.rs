//! The trait of all parallel iterators.

use super::adaptors::adapt::Adapt;
use super::adaptors::chain::Chain;
use super::adaptors::filter::*;
use super::adaptors::flat_iter::*;
use super::adaptors::flat_map::*;
use super::adaptors::fold::*;
use super::adaptors::intersperse::Intersperse;
use super::adaptors::map::*;
use super::adaptors::panic_fuse::PanicFuse;
use super::fallible::Try;
use super::halt::Halt;
use super::plumbing::{Consumer, UnindexedConsumer};
use super::rank::{ANY, FIRST, LAST};
use super::sink::{self, Sink};
use super::{Either, FromParallelIterator, IntoParallelIterator, ParallelExtend};
use super::{collect, extremes, search};
use std::cmp::Ordering;
use std::collections::LinkedList;
use std::iter::{Product, Sum};
use std::marker::PhantomData;

/// An iterator whose items are processed by several threads at once.
///
/// Closures run in no particular order, but results keep the order of the items unless a method's
/// name ends in `_any`. Iterators that know their length have more methods, on
/// [`IndexedParallelIterator`](super::IndexedParallelIterator).
pub trait ParallelIterator: Sized + Send {
    /// What it yields.
    type Item: Send;

    /// Calls `op` on every item, in no particular order.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut levels = vec![1, 2, 3];
    /// levels.par_iter_mut().for_each(|level| *level *= 10);
    /// assert_eq!(levels, [10, 20, 30]);
    /// ```
    #[inline]
    fn for_each<OP>(self, op: OP)
    where
        OP: Fn(Self::Item) + Sync + Send,
    {
        sink::ForEach(op).drain(self)
    }

    /// [`for_each`](Self::for_each) with state, cloned from `init` as in [`map_with`](Self::map_with).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// (1..=4).into_par_iter().for_each_with(sender, |sender, n| sender.send(n).unwrap());
    /// assert_eq!(receiver.iter().sum::<i32>(), 10);
    /// ```
    fn for_each_with<OP, T>(self, init: T, op: OP)
    where
        OP: Fn(&mut T, Self::Item) + Sync + Send,
        T: Send + Clone,
    {
        self.map_with(init, op).for_each(drop)
    }

    /// [`for_each`](Self::for_each) with state, made by `init` as in [`map_init`](Self::map_init).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let mut rows = vec![vec![3, 1], vec![2, 0]];
    /// rows.par_iter_mut().for_each_init(Vec::new, |scratch, row| {
    ///     scratch.extend(row.drain(..).rev());
    ///     row.append(scratch);
    /// });
    /// assert_eq!(rows, [[1, 3], [0, 2]]);
    /// ```
    fn for_each_init<OP, INIT, T>(self, init: INIT, op: OP)
    where
        OP: Fn(&mut T, Self::Item) + Sync + Send,
        INIT: Fn() -> T + Sync + Send,
    {
        self.map_init(init, op).for_each(drop)
    }

    /// Calls `op` on the items until it fails, and returns the failure that is first in their order.
    ///
    /// `op` may return `Option`, `Result`, `ControlFlow` or a `Poll` of a result. Every item before that
    /// failure runs; some after it may.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let check = |n: i32| if n % 400 == 399 { Err(n) } else { Ok(()) };
    /// assert_eq!((0..1000).into_par_iter().try_for_each(check), Err(399));
    /// ```
    fn try_for_each<OP, R>(self, op: OP) -> R
    where
        OP: Fn(Self::Item) -> R + Sync + Send,
        R: Try<Output = ()> + Send,
    {
        search::try_all(self.map(op))
    }

    /// [`try_for_each`](Self::try_for_each) with state, cloned from `init`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// drop(receiver);
    /// let sent = (0..9).into_par_iter().try_for_each_with(sender, |sender, n| sender.send(n));
    /// assert!(sent.is_err());
    /// ```
    fn try_for_each_with<OP, T, R>(self, init: T, op: OP) -> R
    where
        OP: Fn(&mut T, Self::Item) -> R + Sync + Send,
        T: Send + Clone,
        R: Try<Output = ()> + Send,
    {
        search::try_all(self.map_with(init, op))
    }

    /// [`try_for_each`](Self::try_for_each) with state, made by `init`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// use std::fmt::Write;
    /// let logged = (0..9).into_par_iter().try_for_each_init(String::new, |log, n| write!(log, "{n}"));
    /// assert!(logged.is_ok());
    /// ```
    fn try_for_each_init<OP, INIT, T, R>(self, init: INIT, op: OP) -> R
    where
        OP: Fn(&mut T, Self::Item) -> R + Sync + Send,
        INIT: Fn() -> T + Sync + Send,
        R: Try<Output = ()> + Send,
    {
        search::try_all(self.map_init(init, op))
    }

    /// Runs the iterator, and counts its items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..100).into_par_iter().filter(|n| n % 7 == 0).count(), 15);
    /// ```
    fn count(self) -> usize {
        sink::Count.drain(self)
    }

    /// Replaces each item with what `map_op` makes of it.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let cubes: Vec<_> = (1..4).into_par_iter().map(|n| n * n * n).collect();
    /// assert_eq!(cubes, [1, 8, 27]);
    /// ```
    fn map<F, R>(self, map_op: F) -> Map<Self, F>
    where
        F: Fn(Self::Item) -> R + Sync + Send,
        R: Send,
    {
        Adapt::new(self, MapOp(map_op))
    }

    /// [`map`](Self::map) with mutable state. A clone of `init` serves each run of items that one thread
    /// takes in a row; how many runs there are depends on timing.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let lengths = vec![7, 70, 700].into_par_iter().map_with(String::new(), |text, n| {
    ///     text.replace_range(.., &n.to_string());
    ///     text.len()
    /// });
    /// assert_eq!(lengths.collect::<Vec<_>>(), [1, 2, 3]);
    /// ```
    fn map_with<F, T, R>(self, init: T, map_op: F) -> MapWith<Self, T, F>
    where
        F: Fn(&mut T, Self::Item) -> R + Sync + Send,
        T: Send + Clone,
        R: Send,
    {
        Adapt::seeded(self, MapWithOp(map_op), init)
    }

    /// Like [`map_with`](Self::map_with), but `init` makes each run's state on the thread that uses it, so
    /// the state need not be `Send`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let sizes = vec!['a', 'é', '€'].into_par_iter();
    /// let sizes = sizes.map_init(|| [0; 4], |buffer, letter| letter.encode_utf8(buffer).len());
    /// assert_eq!(sizes.collect::<Vec<_>>(), [1, 2, 3]);
    /// ```
    fn map_init<F, INIT, T, R>(self, init: INIT, map_op: F) -> MapInit<Self, INIT, F>
    where
        F: Fn(&mut T, Self::Item) -> R + Sync + Send,
        INIT: Fn() -> T + Sync + Send,
        R: Send,
    {
        Adapt::new(self, InitOp(init, MapWithOp(map_op)))
    }

    /// Turns references into clones.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let names = vec![String::from("elm")];
    /// assert_eq!(names.par_iter().cloned().collect::<Vec<String>>(), names);
    /// ```
    fn cloned<'a, T>(self) -> Cloned<Self>
    where
        T: 'a + Clone + Send,
        Self: ParallelIterator<Item = &'a T>,
    {
        Adapt::new(self, ClonedOp)
    }

    /// Turns references into copies.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![4, 9, 2].par_iter().copied().max(), Some(9));
    /// ```
    fn copied<'a, T>(self) -> Copied<Self>
    where
        T: 'a + Copy + Send,
        Self: ParallelIterator<Item = &'a T>,
    {
        Adapt::new(self, CopiedOp)
    }

    /// Shows each item to `inspect_op` on its way through.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let seen = std::sync::Mutex::new(0);
    /// (1..=3).into_par_iter().inspect(|n| *seen.lock().unwrap() += n).count();
    /// assert_eq!(seen.into_inner().unwrap(), 6);
    /// ```
    fn inspect<OP>(self, inspect_op: OP) -> Inspect<Self, OP>
    where
        OP: Fn(&Self::Item) + Sync + Send,
    {
        Adapt::new(self, InspectOp(inspect_op))
    }

    /// Lets `update_op` change each item on its way through.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let rows = vec![vec![2, 1], vec![4, 3]].into_par_iter().update(|row| row.sort());
    /// assert_eq!(rows.collect::<Vec<_>>(), [[1, 2], [3, 4]]);
    /// ```
    fn update<F>(self, update_op: F) -> Update<Self, F>
    where
        F: Fn(&mut Self::Item) + Sync + Send,
    {
        Adapt::new(self, UpdateOp(update_op))
    }

    /// Keeps the items for which `filter_op` is true.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let divisors: Vec<_> = (1..=12).into_par_iter().filter(|n| 12 % n == 0).collect();
    /// assert_eq!(divisors, [1, 2, 3, 4, 6, 12]);
    /// ```
    fn filter<P>(self, filter_op: P) -> Filter<Self, P>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        Adapt::new(self, FilterOp(filter_op))
    }

    /// Keeps the `Some` values that `filter_op` returns.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let numbers = vec!["4", "x", "6"].into_par_iter().filter_map(|text| text.parse::<u8>().ok());
    /// assert_eq!(numbers.sum::<u8>(), 10);
    /// ```
    fn filter_map<P, R>(self, filter_op: P) -> FilterMap<Self, P>
    where
        P: Fn(Self::Item) -> Option<R> + Sync + Send,
        R: Send,
    {
        Adapt::new(self, FilterMapOp(filter_op))
    }

    /// Replaces each item with the items of a parallel iterator, which other threads can share too.
    ///
    /// If the inner iterators are all short, [`flat_map_iter`](Self::flat_map_iter) is cheaper.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let stairs: Vec<_> = (1..4).into_par_iter().flat_map(|height| 0..height).collect();
    /// assert_eq!(stairs, [0, 0, 1, 0, 1, 2]);
    /// ```
    fn flat_map<F, PI>(self, map_op: F) -> FlatMap<Self, F>
    where
        F: Fn(Self::Item) -> PI + Sync + Send,
        PI: IntoParallelIterator,
    {
        Nested {
            base: self,
            expand: FlatMapOp(map_op),
        }
    }

    /// Replaces each item with the items of a sequential iterator, which need not be `Send`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let letters = vec!["ab", "c"].into_par_iter().flat_map_iter(str::chars);
    /// assert_eq!(letters.collect::<Vec<_>>(), ['a', 'b', 'c']);
    /// ```
    fn flat_map_iter<F, SI>(self, map_op: F) -> FlatMapIter<Self, F>
    where
        F: Fn(Self::Item) -> SI + Sync + Send,
        SI: IntoIterator<Item: Send>,
    {
        Adapt::new(self, FlatMapIterOp(map_op))
    }

    /// [`flat_map`](Self::flat_map) for items that are parallel iterables already.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![1..3, 7..9].into_par_iter().flatten().collect::<Vec<_>>(), [1, 2, 7, 8]);
    /// ```
    fn flatten(self) -> Flatten<Self>
    where
        Self::Item: IntoParallelIterator,
    {
        Nested {
            base: self,
            expand: FlattenOp,
        }
    }

    /// [`flat_map_iter`](Self::flat_map_iter) for items that are iterables already.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![Some(5), None, Some(6)].into_par_iter().flatten_iter().sum::<i32>(), 11);
    /// ```
    fn flatten_iter(self) -> FlattenIter<Self>
    where
        Self::Item: IntoIterator<Item: Send>,
    {
        Adapt::new(self, FlattenIterOp)
    }

    /// Combines the items with `op`, in order but grouped in any way, so `op` should be associative.
    ///
    /// `identity` starts each run of items, so it must make a value that `op` ignores.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let word = vec!["t", "i", "n", "e"].into_par_iter().map(String::from);
    /// assert_eq!(word.reduce(String::new, |left, right| left + &right), "tine");
    /// ```
    #[inline]
    fn reduce<OP, ID>(self, identity: ID, op: OP) -> Self::Item
    where
        OP: Fn(Self::Item, Self::Item) -> Self::Item + Sync + Send,
        ID: Fn() -> Self::Item + Sync + Send,
    {
        sink::Reduce(identity, op).drain(self)
    }

    /// [`reduce`](Self::reduce) without an identity: `None` if there are no items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![0b110, 0b011].into_par_iter().reduce_with(|a, b| a & b), Some(0b010));
    /// ```
    #[inline]
    fn reduce_with<OP>(self, op: OP) -> Option<Self::Item>
    where
        OP: Fn(Self::Item, Self::Item) -> Self::Item + Sync + Send,
    {
        sink::ReduceWith(op).drain(self)
    }

    /// [`reduce`](Self::reduce) for items and an `op` that can fail. It stops at the first failure in order.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let total = |top: u8| (0..top).into_par_iter().map(Some).try_reduce(|| 0, u8::checked_add);
    /// assert_eq!((total(20), total(30)), (Some(190), None));
    /// ```
    fn try_reduce<T, OP, ID>(self, identity: ID, op: OP) -> Self::Item
    where
        OP: Fn(T, T) -> Self::Item + Sync + Send,
        ID: Fn() -> T + Sync + Send,
        Self::Item: Try<Output = T>,
    {
        search::try_reduce(self, identity, op)
    }

    /// [`try_reduce`](Self::try_reduce) without an identity: `None` if there are no items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let numbers = vec!["3", "8"].into_par_iter().map(str::parse::<u8>);
    /// assert_eq!(numbers.try_reduce_with(|a, b| Ok(a.max(b))), Some(Ok(8)));
    /// ```
    fn try_reduce_with<T, OP>(self, op: OP) -> Option<Self::Item>
    where
        OP: Fn(T, T) -> Self::Item + Sync + Send,
        Self::Item: Try<Output = T>,
    {
        search::try_reduce_with(self, op)
    }

    /// Folds each run of items that one thread takes in a row, and yields the totals in order.
    ///
    /// How many runs there are depends on timing, so a [`reduce`](Self::reduce) or the like usually follows.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let parities = (0..101).into_par_iter().fold(|| [0, 0], |mut counts, n: usize| {
    ///     counts[n % 2] += 1;
    ///     counts
    /// });
    /// assert_eq!(parities.reduce(|| [0, 0], |a, b| [a[0] + b[0], a[1] + b[1]]), [51, 50]);
    /// ```
    fn fold<T, ID, F>(self, identity: ID, fold_op: F) -> Fold<Self, ID, F>
    where
        F: Fn(T, Self::Item) -> T + Sync + Send,
        ID: Fn() -> T + Sync + Send,
        T: Send,
    {
        Adapt::new(self, InitOp(identity, FoldOp(fold_op)))
    }

    /// [`fold`](Self::fold) that starts each run from a clone of `init`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let totals = vec![200_u8; 3].into_par_iter().fold_with(0, |total, n| total + u32::from(n));
    /// assert_eq!(totals.sum::<u32>(), 600);
    /// ```
    fn fold_with<F, T>(self, init: T, fold_op: F) -> FoldWith<Self, T, F>
    where
        F: Fn(T, Self::Item) -> T + Sync + Send,
        T: Send + Clone,
    {
        Adapt::seeded(self, FoldOp(fold_op), init)
    }

    /// [`fold`](Self::fold) that can fail. A failure ends its own run; [`try_reduce`](Self::try_reduce) then stops the later ones.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let products = (1..=25_u64).into_par_iter().try_fold(|| 1, u64::checked_mul);
    /// assert_eq!(products.try_reduce(|| 1, u64::checked_mul), None);
    /// ```
    fn try_fold<T, R, ID, F>(self, identity: ID, fold_op: F) -> TryFold<Self, R, ID, F>
    where
        F: Fn(T, Self::Item) -> R + Sync + Send,
        ID: Fn() -> T + Sync + Send,
        R: Try<Output = T> + Send,
    {
        Adapt::new(self, InitOp(identity, TryFoldOp::new(fold_op)))
    }

    /// [`try_fold`](Self::try_fold) that starts each run from a clone of `init`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let products = (1..=5_u64).into_par_iter().try_fold_with(1, u64::checked_mul);
    /// assert_eq!(products.try_reduce(|| 1, u64::checked_mul), Some(120));
    /// ```
    fn try_fold_with<F, T, R>(self, init: T, fold_op: F) -> TryFoldWith<Self, R, F>
    where
        F: Fn(T, Self::Item) -> R + Sync + Send,
        R: Try<Output = T> + Send,
        T: Clone + Send,
    {
        Adapt::seeded(self, TryFoldOp::new(fold_op), init)
    }

    /// Adds up the items. Floats are added in several running sums at once, in groups that depend on
    /// timing, so the last digits may vary; [`reproducible`](super::ReproducibleReduction) fixes them.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let total: u64 = (0..200_000).into_par_iter().sum();
    /// assert_eq!(total, 19_999_900_000);
    /// ```
    #[inline]
    fn sum<S>(self) -> S
    where
        S: Send + Sum<Self::Item> + Sum<S>,
    {
        sink::Add(PhantomData).drain(self)
    }

    /// Multiplies the items, grouped as in [`sum`](Self::sum).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((1..=6).into_par_iter().product::<u32>(), 720);
    /// ```
    #[inline]
    fn product<P>(self) -> P
    where
        P: Send + Product<Self::Item> + Product<P>,
    {
        sink::Multiply(PhantomData).drain(self)
    }

    /// The least item; the first of them if several are equal.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![5, -8, 2].into_par_iter().min(), Some(-8));
    /// ```
    #[inline]
    fn min(self) -> Option<Self::Item>
    where
        Self::Item: Ord,
    {
        self.reduce_with(extremes::min)
    }

    /// [`min`](Self::min) in the order that `f` defines.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![5.0, -8.0].into_par_iter().min_by(f64::total_cmp), Some(-8.0));
    /// ```
    #[inline]
    fn min_by<F>(self, f: F) -> Option<Self::Item>
    where
        F: Sync + Send + Fn(&Self::Item, &Self::Item) -> Ordering,
    {
        self.reduce_with(extremes::lesser(extremes::by_order(f)))
    }

    /// [`min`](Self::min) by a key that `f` computes once for each item.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let words = vec!["ash", "fir", "maple", "cedar"];
    /// assert_eq!(words.into_par_iter().min_by_key(|word| word.len()), Some("ash"));
    /// ```
    fn min_by_key<K, F>(self, f: F) -> Option<Self::Item>
    where
        K: Ord + Send,
        F: Sync + Send + Fn(&Self::Item) -> K,
    {
        let best = self
            .map(extremes::keyed(f))
            .reduce_with(extremes::lesser(extremes::by_key));
        best.map(extremes::without_key)
    }

    /// The greatest item; the last of them if several are equal.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![5, -8, 2].into_par_iter().max(), Some(5));
    /// ```
    #[inline]
    fn max(self) -> Option<Self::Item>
    where
        Self::Item: Ord,
    {
        self.reduce_with(extremes::max)
    }

    /// [`max`](Self::max) in the order that `f` defines.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(vec![5.0, -8.0].into_par_iter().max_by(f64::total_cmp), Some(5.0));
    /// ```
    #[inline]
    fn max_by<F>(self, f: F) -> Option<Self::Item>
    where
        F: Sync + Send + Fn(&Self::Item, &Self::Item) -> Ordering,
    {
        self.reduce_with(extremes::greater(extremes::by_order(f)))
    }

    /// [`max`](Self::max) by a key that `f` computes once for each item.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let words = vec!["ash", "fir", "maple", "cedar"];
    /// assert_eq!(words.into_par_iter().max_by_key(|word| word.len()), Some("cedar"));
    /// ```
    fn max_by_key<K, F>(self, f: F) -> Option<Self::Item>
    where
        K: Ord + Send,
        F: Sync + Send + Fn(&Self::Item) -> K,
    {
        let best = self
            .map(extremes::keyed(f))
            .reduce_with(extremes::greater(extremes::by_key));
        best.map(extremes::without_key)
    }

    /// Yields this iterator's items, and then those of `chain`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..2).into_par_iter().chain(8..10).collect::<Vec<_>>(), [0, 1, 8, 9]);
    /// ```
    fn chain<C>(self, chain: C) -> Chain<Self, C::Iter>
    where
        C: IntoParallelIterator<Item = Self::Item>,
    {
        Chain(self, chain.into_par_iter())
    }

    /// Some item for which `predicate` is true. All threads stop at the first that any of them finds.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!(matches!((1..100).into_par_iter().find_any(|n| n % 40 == 0), Some(40 | 80)));
    /// ```
    fn find_any<P>(self, predicate: P) -> Option<Self::Item>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        self.find_map_any(search::keep_if(predicate))
    }

    /// The first item for which `predicate` is true. A match stops the work on later items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((1..100).into_par_iter().find_first(|n| n % 40 == 0), Some(40));
    /// ```
    fn find_first<P>(self, predicate: P) -> Option<Self::Item>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        self.find_map_first(search::keep_if(predicate))
    }

    /// The last item for which `predicate` is true. A match stops the work on earlier items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((1..100).into_par_iter().find_last(|n| n % 40 == 0), Some(80));
    /// ```
    fn find_last<P>(self, predicate: P) -> Option<Self::Item>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        self.find_map_last(search::keep_if(predicate))
    }

    /// One of the `Some` values that `predicate` returns, found as in [`find_any`](Self::find_any).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let fields = vec!["id", "3", "x"].into_par_iter();
    /// assert_eq!(fields.find_map_any(|field| field.parse().ok()), Some(3));
    /// ```
    #[inline]
    fn find_map_any<P, R>(self, predicate: P) -> Option<R>
    where
        P: Fn(Self::Item) -> Option<R> + Sync + Send,
        R: Send,
    {
        search::find_map::<ANY, _, _>(self, predicate)
    }

    /// The first `Some` value that `predicate` returns, found as in [`find_first`](Self::find_first).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let fields = vec!["id", "3", "x", "7"].into_par_iter();
    /// assert_eq!(fields.find_map_first(|field| field.parse().ok()), Some(3));
    /// ```
    #[inline]
    fn find_map_first<P, R>(self, predicate: P) -> Option<R>
    where
        P: Fn(Self::Item) -> Option<R> + Sync + Send,
        R: Send,
    {
        search::find_map::<FIRST, _, _>(self, predicate)
    }

    /// The last `Some` value that `predicate` returns, found as in [`find_last`](Self::find_last).
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let fields = vec!["id", "3", "x", "7"].into_par_iter();
    /// assert_eq!(fields.find_map_last(|field| field.parse().ok()), Some(7));
    /// ```
    #[inline]
    fn find_map_last<P, R>(self, predicate: P) -> Option<R>
    where
        P: Fn(Self::Item) -> Option<R> + Sync + Send,
        R: Send,
    {
        search::find_map::<LAST, _, _>(self, predicate)
    }

    /// Whether `predicate` is true for some item. It stops when it finds one.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((2..91).into_par_iter().any(|n| 91 % n == 0));
    /// ```
    fn any<P>(self, predicate: P) -> bool
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        self.find_map_any(search::gives::<true, _>(predicate))
            .is_some()
    }

    /// Whether `predicate` is true for every item. It stops when it finds an exception.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((2..97).into_par_iter().all(|n| 97 % n != 0));
    /// ```
    fn all<P>(self, predicate: P) -> bool
    where
        P: Fn(Self::Item) -> bool + Sync + Send,
    {
        self.find_map_any(search::gives::<false, _>(predicate))
            .is_none()
    }

    /// Unwraps `Some` items until any thread meets a `None`. Items after it may get through, and items
    /// before it may not.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let lowered = (0..1000_u32).into_par_iter().map(|n| 500_u32.checked_sub(n)).while_some();
    /// assert!(lowered.count() <= 501);
    /// ```
    fn while_some<T>(self) -> WhileSome<Self>
    where
        Self: ParallelIterator<Item = Option<T>>,
        T: Send,
    {
        Adapt::new(self, WhileSomeOp::default())
    }

    /// After a panic, stops every thread within a few items. Without it they stop at their next block.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let items = (0..u64::MAX).into_par_iter().panic_fuse();
    /// assert!(std::panic::catch_unwind(|| items.for_each(|n| assert_ne!(n, 5))).is_err());
    /// ```
    fn panic_fuse(self) -> PanicFuse<Self> {
        PanicFuse(self)
    }

    /// Gathers the items, in order, into a collection.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let squares: Vec<u32> = (0..4).into_par_iter().map(|n| n * n).collect();
    /// assert_eq!(squares, [0, 1, 4, 9]);
    /// ```
    #[inline]
    fn collect<C>(self) -> C
    where
        C: FromParallelIterator<Self::Item>,
    {
        C::from_par_iter(self)
    }

    /// Gathers the first halves of pairs into one collection and the second halves into another.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let (tens, ones): (Vec<u8>, Vec<u8>) = (19..22).into_par_iter().map(|n| (n / 10, n % 10)).unzip();
    /// assert_eq!((tens, ones), (vec![1, 2, 2], vec![9, 0, 1]));
    /// ```
    #[inline]
    fn unzip<A, B, FromA, FromB>(self) -> (FromA, FromB)
    where
        Self: ParallelIterator<Item = (A, B)>,
        FromA: Default + Send + ParallelExtend<A>,
        FromB: Default + Send + ParallelExtend<B>,
        A: Send,
        B: Send,
    {
        collect::extend_default(self)
    }

    /// Gathers the items that pass `predicate` into one collection and the rest into another.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let (digits, rest): (String, String) = "r2d2".par_chars().partition(char::is_ascii_digit);
    /// assert_eq!([digits, rest], ["22", "rd"]);
    /// ```
    #[inline]
    fn partition<A, B, P>(self, predicate: P) -> (A, B)
    where
        A: Default + Send + ParallelExtend<Self::Item>,
        B: Default + Send + ParallelExtend<Self::Item>,
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        self.partition_map(collect::side_by(predicate))
    }

    /// Turns each item into a `Left` or a `Right`, and gathers each kind into its own collection.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// use tine::iter::Either::{Left, Right};
    /// let fields = "4 x 7".par_split(' ');
    /// let (good, bad): (Vec<u8>, Vec<&str>) = fields.partition_map(|f| f.parse::<u8>().map_or(Right(f), Left));
    /// assert_eq!((good, bad), (vec![4, 7], vec!["x"]));
    /// ```
    #[inline]
    fn partition_map<A, B, P, L, R>(self, predicate: P) -> (A, B)
    where
        A: Default + Send + ParallelExtend<L>,
        B: Default + Send + ParallelExtend<R>,
        P: Fn(Self::Item) -> Either<L, R> + Sync + Send,
        L: Send,
        R: Send,
    {
        collect::extend_default(self.map(predicate))
    }

    /// Gathers the items, in order, into any number of vectors, and saves the copy that would join
    /// them. It suits a [`FromParallelIterator`] of your own.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// let runs = (0..10).into_par_iter().filter(|n| n % 4 == 0).collect_vec_list();
    /// assert!(runs.into_iter().flatten().eq([0, 4, 8]));
    /// ```
    fn collect_vec_list(self) -> LinkedList<Vec<Self::Item>> {
        collect::vec_list(self)
    }

    /// Puts a clone of `element` between each two items.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((1..4).into_par_iter().intersperse(0).collect::<Vec<_>>(), [1, 0, 2, 0, 3]);
    /// ```
    fn intersperse(self, element: Self::Item) -> Intersperse<Self>
    where
        Self::Item: Clone,
    {
        Intersperse {
            base: self,
            separator: element,
        }
    }

    /// Keeps whichever `n` items come by first, in their order, and then stops.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..u64::MAX).into_par_iter().take_any(3).count(), 3);
    /// ```
    fn take_any(self, n: usize) -> TakeAny<Self> {
        Adapt::new(self, TakeAnyOp(Quota::new(n)))
    }

    /// Drops whichever `n` items come by first.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..10).into_par_iter().skip_any(3).count(), 7);
    /// ```
    fn skip_any(self, n: usize) -> SkipAny<Self> {
        Adapt::new(self, SkipAnyOp(Quota::new(n)))
    }

    /// Keeps items until `predicate` is false for one, on any thread, and then stops.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((0..1000).into_par_iter().take_any_while(|n| *n < 10).all(|n| n < 10));
    /// ```
    fn take_any_while<P>(self, predicate: P) -> TakeAnyWhile<Self, P>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        Adapt::new(self, TakeAnyWhileOp(predicate, Halt::default()))
    }

    /// Drops items until `predicate` is false for one, on any thread, and keeps all from then on.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert!((0..1000).into_par_iter().skip_any_while(|n| *n < 10).count() >= 990);
    /// ```
    fn skip_any_while<P>(self, predicate: P) -> SkipAnyWhile<Self, P>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        Adapt::new(self, SkipAnyWhileOp(predicate, Halt::default()))
    }

    /// Runs the iterator into `consumer`. Only implementors need this; [`plumbing`](super::plumbing)
    /// has an example.
    fn drive_unindexed<C>(self, consumer: C) -> C::Result
    where
        C: UnindexedConsumer<Self::Item>;

    /// The exact length, if it is known. With `Some`, [`drive_unindexed`](Self::drive_unindexed) must
    /// cut its consumer only by [`split_at`](super::plumbing::Consumer::split_at), at true positions.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!((0..5).into_par_iter().opt_len(), Some(5));
    /// assert_eq!((0..5).into_par_iter().filter(|_| true).opt_len(), None);
    /// ```
    fn opt_len(&self) -> Option<usize> {
        None
    }

    /// The old name of [`find_any`](Self::find_any).
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// # use tine::prelude::*;
    /// assert_eq!((0..50).into_par_iter().find(|n| n * n == 49), Some(7));
    /// ```
    #[cfg(feature = "deprecated")]
    #[deprecated(note = "say which match you want: `find_any`, `find_first` or `find_last`")]
    fn find<P>(self, predicate: P) -> Option<Self::Item>
    where
        P: Fn(&Self::Item) -> bool + Sync + Send,
    {
        self.find_any(predicate)
    }

    /// How many items the source has, if `tine_feed_in_turn` works; else `usize::MAX`.
    #[doc(hidden)]
    #[inline]
    fn tine_len_in_turn(&self) -> usize {
        usize::MAX
    }

    /// Feeds all the items to a running folder, on this thread. `flat_map` does that with short ones.
    #[doc(hidden)]
    fn tine_feed_in_turn<C: Consumer<Self::Item>>(self, _folder: C::Folder) -> C::Folder {
        unreachable!("`tine_len_in_turn` did not allow this")
    }

    /// Whether this iterates over an array that it owns.
    #[doc(hidden)]
    const TINE_IS_ARRAY: bool = false;

    /// That array.
    #[doc(hidden)]
    fn tine_into_array(self) -> impl IntoIterator<Item = Self::Item> {
        None
    }
}
