//! Producers and consumers that users write, which know nothing of tine's hidden extensions.

use crate::stall;
use crate::support::*;
use std::ops::Range;
use tine::iter::plumbing::*;
use tine::prelude::*;

/// Checks that it is cut at true positions, and that each reducer gets its own two sides.
struct Strict(Range<usize>);

struct Seen {
    due: Range<usize>,
    next: usize,
}

struct Seam(usize);

impl Consumer<usize> for Strict {
    type Folder = Seen;
    type Reducer = Seam;
    type Result = Range<usize>;

    fn split_at(self, index: usize) -> (Self, Self, Seam) {
        let seam = self.0.start + index;
        assert!(self.0.start < seam && seam < self.0.end);
        (
            Strict(self.0.start..seam),
            Strict(seam..self.0.end),
            Seam(seam),
        )
    }

    fn into_folder(self) -> Seen {
        Seen {
            next: self.0.start,
            due: self.0,
        }
    }

    fn full(&self) -> bool {
        false
    }
}

impl Folder<usize> for Seen {
    type Result = Range<usize>;

    fn consume(self, item: usize) -> Self {
        stall(item as u64);
        assert_eq!(item, self.next);
        Seen {
            next: item + 1,
            ..self
        }
    }

    fn complete(self) -> Range<usize> {
        assert_eq!(self.next, self.due.end);
        self.due
    }

    fn full(&self) -> bool {
        false
    }
}

impl Reducer<Range<usize>> for Seam {
    fn reduce(self, left: Range<usize>, right: Range<usize>) -> Range<usize> {
        assert_eq!((left.end, right.start), (self.0, self.0));
        left.start..right.end
    }
}

#[test]
fn a_consumer_is_cut_and_reduced_as_a_tree() {
    for pool in pools() {
        for len in [0, 1, 2, 3, 100, 3000] {
            let items = || (0..len).into_par_iter();
            assert_eq!(pool.install(|| items().drive(Strict(0..len))), 0..len);
            let adapted = items().rev().map(|item| len - 1 - item).with_max_len(40);
            assert_eq!(pool.install(|| adapted.drive(Strict(0..len))), 0..len);
        }
    }
}

/// Cutting it copies, so many cuts would take quadratic time. It reports `len` as its length.
struct Copying<'a, T> {
    items: Vec<T>,
    len: usize,
    copied: &'a std::sync::Mutex<usize>,
}

impl<T: Send> Producer for Copying<'_, T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }

    fn split_at(mut self, index: usize) -> (Self, Self) {
        let items = self.items.split_off(index.min(self.items.len()));
        *self.copied.lock().unwrap() += items.len();
        let right = Copying {
            items,
            len: self.len - index,
            copied: self.copied,
        };
        (Copying { len: index, ..self }, right)
    }
}

impl<T: Send> ParallelIterator for Copying<'_, T> {
    type Item = T;

    fn drive_unindexed<C: UnindexedConsumer<T>>(self, consumer: C) -> C::Result {
        bridge_producer_consumer(self.len, self, consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.len)
    }
}

#[test]
fn a_producer_is_halved_and_never_peeled() {
    for pool in pools() {
        let (copied, len) = (Default::default(), 1 << 16);
        let items = Copying {
            items: (0..len).collect(),
            len,
            copied: &copied,
        };
        assert!(
            pool.install(|| items.collect::<Vec<_>>())
                .into_iter()
                .eq(0..len)
        );
        assert!(*copied.lock().unwrap() <= len * 8);
    }
}

#[test]
fn a_producer_that_lies_about_its_length_causes_a_panic_and_no_leak() {
    for pool in pools() {
        for (real, claimed) in [(100, 99), (100, 101), (0, 5), (5, 0)] {
            let (census, copied) = (Census::default(), Default::default());
            let items = Copying {
                items: (0..real).map(|item| census.make(item)).collect(),
                len: claimed,
                copied: &copied,
            };
            assert!(panic_of(|| pool.install(|| items.collect::<Vec<_>>())).contains("promised"));
            assert_eq!(census.alive(), 0);
        }
    }
}

/// Splits for ever.
struct Ones;

impl UnindexedProducer for Ones {
    type Item = u8;

    fn split(self) -> (Self, Option<Self>) {
        (Ones, Some(Ones))
    }

    fn fold_with<F: Folder<u8>>(self, folder: F) -> F {
        folder.consume_iter(std::iter::repeat(1))
    }
}

impl ParallelIterator for Ones {
    type Item = u8;

    fn drive_unindexed<C: UnindexedConsumer<u8>>(self, consumer: C) -> C::Result {
        bridge_unindexed(self, consumer)
    }
}

#[test]
fn an_endless_unindexed_producer_stops_with_its_consumer() {
    let counts = watched(|| {
        pools()
            .iter()
            .map(|pool| pool.install(|| Ones.take_any(5000).count()))
            .collect::<Vec<_>>()
    });
    assert_eq!(counts, [5000; 4]);
}

/// Cuts an empty part off the front, whose folder takes the first half of the items if it may.
#[derive(Clone, Copy)]
struct EmptyFirst {
    len: usize,
    tells_len: bool,
}

impl ParallelIterator for EmptyFirst {
    type Item = usize;

    fn drive_unindexed<C: UnindexedConsumer<usize>>(self, consumer: C) -> C::Result {
        let (empty, mut rest, reducer) = consumer.split_at(0);
        let (mut first, mut next) = (empty.into_folder(), 0);
        while C::TINE_HANDS_OVER && next < self.len / 2 {
            rest.tine_hand_over(1, &mut first);
            (first, next) = (first.consume(next), next + 1);
        }
        let later = rest.into_folder().consume_iter(next..self.len);
        reducer.reduce(first.complete(), later.complete())
    }

    fn opt_len(&self) -> Option<usize> {
        self.tells_len.then_some(self.len)
    }
}

#[test]
fn the_folder_of_an_empty_part_can_take_over_the_first_items() {
    for (len, tells_len) in (0..6).flat_map(|len| [(len, true), (len, false)]) {
        let items = EmptyFirst { len, tells_len };
        let spaced = Vec::from_iter((0..len).flat_map(|item| [9, item]).skip(1));
        assert_eq!(items.intersperse(9).collect::<Vec<_>>(), spaced);
        let hoped: Option<Vec<_>> = items.intersperse(9).map(Some).collect();
        assert_eq!(hoped, Some(spaced));
        let pairs = items.flat_map_iter(|item| [(item, 0), (item, 1)]);
        let expected: (Vec<_>, Vec<_>) = (0..2 * len).map(|at| (at / 2, at % 2)).unzip();
        assert_eq!(pairs.unzip(), expected);
        let totals = Vec::from_iter((0..len).map(|item| item * (item + 1) / 2));
        assert_eq!(items.prefix_scan(|a, b| a + b), totals);
    }
}
