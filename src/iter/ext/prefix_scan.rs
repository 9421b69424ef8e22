//! Running totals.
//!
//! Each run that a thread takes is scanned on its own. Then every run but the first has the total
//! before it folded into its items. So a loop that nobody robs is the sequential scan, and no item
//! costs more than two operations.

use crate::iter::borrowed::Items;
use crate::iter::plumbing::{
    Consumer, Folder, Reducer, UnindexedConsumer, bridge_producer_consumer,
};
use crate::iter::sink::{Drain, ForEach};
use crate::iter::{ParallelIterator, collect};
use crate::pool;
use crate::unwind::then_drop;
use std::mem;

/// Adds [`prefix_scan`](Self::prefix_scan) to every parallel iterator.
pub trait PrefixScan: ParallelIterator {
    /// The running totals: the first item, then `op` of each total and the next item.
    ///
    /// `op` must be associative, and need not be commutative. It runs up to twice for each item.
    ///
    /// ```
    /// use tine::prelude::*;
    /// let offsets = vec![3, 1, 4, 1].into_par_iter().prefix_scan(|a, b| a + b);
    /// assert_eq!(offsets, [3, 4, 8, 9]);
    /// ```
    fn prefix_scan<OP>(self, op: OP) -> Vec<Self::Item>
    where
        OP: Fn(&Self::Item, &Self::Item) -> Self::Item + Sync,
        Self::Item: Sync,
    {
        let (mut totals, mut seams) = (Vec::new(), Vec::new());
        let runs = Scanned {
            base: self,
            op: &op,
            seams: &mut seams,
        };
        collect::append(&mut totals, runs);
        if !seams.is_empty() {
            carry(&mut totals, &seams, &op);
        }
        then_drop(totals, op)
    }
}

impl<I: ParallelIterator> PrefixScan for I {}

/// Turns the totals of each run, of which the later ones start at `seams`, into overall totals.
fn carry<T: Send + Sync>(totals: &mut [T], seams: &[usize], op: &(impl Fn(&T, &T) -> T + Sync)) {
    let ends = seams[1..].iter().copied().chain([totals.len()]);
    let (first, mut rest) = totals.split_at_mut(seams[0]);
    let mut before = first.last().expect("runs are not empty");
    let mut fixes = Vec::with_capacity(seams.len());
    for (start, end) in seams.iter().zip(ends) {
        let run = rest
            .split_off_mut(..end - start)
            .expect("the runs make up the whole");
        let (last, others) = run.split_last_mut().expect("runs are not empty");
        *last = op(before, last);
        fixes.push((mem::replace(&mut before, last), others));
    }
    pool::scope(|scope| {
        for (before, run) in fixes {
            let fix = ForEach(move |total: &mut T| *total = op(before, total));
            scope.spawn(move |_| bridge_producer_consumer(run.len(), Items(run), Drain::new(&fix)));
        }
    });
}

/// Yields the totals within each run, and notes where the runs meet.
struct Scanned<'a, I, OP> {
    base: I,
    op: &'a OP,
    seams: &'a mut Vec<usize>,
}

impl<I, OP> ParallelIterator for Scanned<'_, I, OP>
where
    I: ParallelIterator,
    OP: Fn(&I::Item, &I::Item) -> I::Item + Sync,
{
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        let runs = self.base.drive_unindexed(Scan(consumer, self.op));
        *self.seams = runs.seams;
        runs.result
    }

    fn opt_len(&self) -> Option<usize> {
        self.base.opt_len()
    }
}

struct Runs<R> {
    result: R,
    len: usize,
    seams: Vec<usize>,
}

struct Scan<'a, C, OP>(C, &'a OP);

impl<'a, T, C: Consumer<T>, OP: Fn(&T, &T) -> T + Sync> Consumer<T> for Scan<'a, C, OP> {
    type Folder = Scanning<'a, C::Folder, T, OP>;
    type Reducer = Adjoin<C::Reducer>;
    type Result = Runs<C::Result>;
    const TINE_HANDS_OVER: bool = C::TINE_HANDS_OVER;
    const TINE_STOPS_EARLY: bool = false;

    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer) {
        let (left, right, reducer) = self.0.split_at(index);
        (Scan(left, self.1), Scan(right, self.1), Adjoin(reducer))
    }

    fn into_folder(self) -> Self::Folder {
        Scanning {
            base: self.0.into_folder(),
            op: self.1,
            latest: None,
            len: 0,
        }
    }

    fn full(&self) -> bool {
        false
    }

    #[inline]
    fn tine_hand_over(&mut self, len: usize, folder: &mut Self::Folder) {
        self.0.tine_hand_over(len, &mut folder.base);
    }
}

impl<T, C: UnindexedConsumer<T>, OP: Fn(&T, &T) -> T + Sync> UnindexedConsumer<T>
    for Scan<'_, C, OP>
{
    fn split_off_left(&self) -> Self {
        Scan(self.0.split_off_left(), self.1)
    }

    fn to_reducer(&self) -> Self::Reducer {
        Adjoin(self.0.to_reducer())
    }
}

struct Scanning<'a, F, T, OP> {
    base: F,
    op: &'a OP,
    /// Held back until the next total has been made from it, as items need not be `Clone`.
    latest: Option<T>,
    len: usize,
}

impl<T, F: Folder<T>, OP: Fn(&T, &T) -> T> Folder<T> for Scanning<'_, F, T, OP> {
    type Result = Runs<F::Result>;

    fn consume(self, item: T) -> Self {
        self.consume_iter([item])
    }

    #[inline]
    fn consume_iter<I: IntoIterator<Item = T>>(mut self, items: I) -> Self {
        let mut items = items.into_iter();
        if let Some(mut latest) = self.latest.or_else(|| items.next()) {
            let (op, mut len) = (self.op, self.len);
            self.base = self.base.consume_iter(items.map(|item| {
                len += 1;
                let next = op(&latest, &item);
                then_drop(mem::replace(&mut latest, next), item)
            }));
            (self.latest, self.len) = (Some(latest), len);
        } else {
            self.latest = None;
        }
        self
    }

    fn complete(self) -> Runs<F::Result> {
        Runs {
            len: self.len + usize::from(self.latest.is_some()),
            result: self.base.consume_iter(self.latest).complete(),
            seams: Vec::new(),
        }
    }

    fn full(&self) -> bool {
        false
    }
}

struct Adjoin<R>(R);

impl<T, R: Reducer<T>> Reducer<Runs<T>> for Adjoin<R> {
    fn reduce(self, left: Runs<T>, right: Runs<T>) -> Runs<T> {
        let mut seams = left.seams;
        seams.extend((left.len > 0 && right.len > 0).then_some(left.len));
        seams.extend(right.seams.iter().map(|seam| left.len + seam));
        Runs {
            result: self.0.reduce(left.result, right.result),
            len: left.len + right.len,
            seams,
        }
    }
}
