//! `cartesian_product`.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::iter::plumbing::{Producer, ProducerCallback};
use tine::prelude::*;

fn nested<T: Clone, U: Clone>(rows: &[T], columns: &[U]) -> Vec<(T, U)> {
    let row = |row: &T| Vec::from_iter(columns.iter().map(|it| (row.clone(), it.clone())));
    rows.iter().flat_map(row).collect()
}

/// Cuts the producer at both ends of a range, and skips through that from both ends.
struct Walk<'a, T> {
    expected: &'a [T],
    cuts: [usize; 2],
    skips: &'a [(bool, usize)],
}

impl<T: PartialEq + std::fmt::Debug> ProducerCallback<T> for Walk<'_, T> {
    type Output = ();

    fn callback<P: Producer<Item = T>>(self, producer: P) {
        let [start, end] = self.cuts;
        let mut actual = producer.split_at(end).0.split_at(start).1.into_iter();
        let mut expected = self.expected[start..end].iter();
        for &(is_back, skip) in self.skips {
            match (is_back, skip) {
                (false, 0) => assert_eq!(actual.next().as_ref(), expected.next()),
                (true, 0) => assert_eq!(actual.next_back().as_ref(), expected.next_back()),
                (false, _) => assert_eq!(actual.nth(skip).as_ref(), expected.nth(skip)),
                (true, _) => assert_eq!(actual.nth_back(skip).as_ref(), expected.nth_back(skip)),
            }
            assert_eq!(actual.len(), expected.len());
        }
        actual.for_each(|pair| assert_eq!(Some(&pair), expected.next()));
        assert_eq!(expected.len(), 0);
    }
}

fn side() -> impl Strategy<Value = u64> {
    prop_oneof![0..4_u64, 0..70_u64]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn pairs_come_in_row_order(height in side(), width in side(), step in 1..9_usize) {
        let (rows, columns) = (Vec::from_iter(0..height), Vec::from_iter(0..width));
        let expected = nested(&rows, &columns);
        let stepped = Vec::from_iter(expected.iter().copied().rev().step_by(step).enumerate());
        in_both_kinds(|| {
            let in_place = || (0..height).into_par_iter().cartesian_product(columns.par_iter().copied());
            let buffered = || rows.clone().into_par_iter().cartesian_product(columns.clone());
            assert_eq!(in_place().len(), expected.len());
            assert_eq!(in_place().inspect(|pair| stall(pair.1)).collect::<Vec<_>>(), expected);
            assert_eq!(buffered().filter(|_| true).collect::<Vec<_>>(), expected);
            assert_eq!(in_place().rev().step_by(step).enumerate().collect::<Vec<_>>(), stepped);
        });
    }

    #[test]
    fn adaptors_and_products_can_be_sides(height in side(), width in side()) {
        let columns = Vec::from_iter(0..width);
        let rows = nested(&Vec::from_iter((0..height).rev().step_by(3)), &['a', 'b']);
        let expected = nested(&rows, &Vec::from_iter(columns.iter().cloned().enumerate().skip(1)));
        on_each_pool(|| {
            let rows = (0..height).into_par_iter().rev().step_by(3).cartesian_product('a'..='b');
            let pairs = rows.cartesian_product(columns.par_iter().cloned().enumerate().skip(1));
            assert_eq!(pairs.collect::<Vec<_>>(), expected);
        });
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_part_can_be_walked_from_both_ends(height in 0..7_u64, width in 0..7_u64, cuts in prop::array::uniform2(0..99_usize), skips in prop::collection::vec((any::<bool>(), prop_oneof![Just(0), 0..12_usize]), 0..8)) {
        let expected = nested(&Vec::from_iter(0..height), &Vec::from_iter(0..width));
        let mut cuts = cuts.map(|cut| cut % (expected.len() + 1));
        cuts.sort();
        let walk = Walk { expected: &expected, cuts, skips: &skips };
        (0..height).into_par_iter().cartesian_product(0..width).with_producer(walk);
    }
}

#[test]
fn a_sides_closure_runs_once_for_each_item_that_is_in_a_pair() {
    in_both_kinds(|| {
        let calls = AtomicUsize::new(0);
        let side = |len| (0..len).into_par_iter().map(|_| calls.fetch_add(1, SeqCst));
        assert_eq!(side(30).cartesian_product(side(40)).count(), 1200);
        assert_eq!(side(usize::MAX).cartesian_product(side(0)).count(), 0);
        assert_eq!(calls.into_inner(), 70);
    });
}

#[test]
fn every_thread_works_in_a_single_row_or_column() {
    for pool in both_kinds(8) {
        for (height, width) in [(1, 8), (2, 4), (8, 1)] {
            let meeting = Meeting::of(8);
            let pairs = (0..height).into_par_iter().cartesian_product(0..width);
            pool.install(|| pairs.for_each(|_| meeting.attend()));
        }
    }
}

#[test]
fn a_sides_thread_limit_holds_for_the_pairs() {
    let (crowd, rows) = (Crowd::default(), (0..20).into_par_iter());
    let pairs = rows.with_max_threads(2).cartesian_product(0..20);
    pool(8).install(|| pairs.for_each(|_| crowd.during(|| nap(20))));
    assert!(crowd.most.into_inner() <= 2);
}

#[test]
fn a_huge_product_can_be_searched_and_sampled() {
    const SIDE: usize = 1 << (usize::BITS / 2 - 1);
    in_both_kinds(|| {
        let pairs = || (0..SIDE).into_par_iter().cartesian_product(0..SIDE);
        assert_eq!(pairs().find_first(|pair| pair.1 == 900), Some((0, 900)));
        let samples: Vec<_> = pairs().step_by(SIDE * SIDE / 2 + 1).collect();
        assert_eq!(samples, [(0, 0), (SIDE / 2, 1)]);
    });
}

#[test]
fn a_panic_or_an_early_stop_leaks_nothing() {
    in_both_kinds(|| {
        let census = Census::default();
        let side = |failing| {
            let make = |n| census.make(n);
            let make = move |n| if n == failing { fail("side") } else { make(n) };
            (0..40).into_par_iter().map(make)
        };
        let pairs = |failing| side(40).cartesian_product(side(failing));
        assert_eq!(panic_of(|| pairs(20).count()), "side");
        let is_hit = |(a, b): (Counted, Counted)| (a.0, b.0) == (20, 20);
        let check = |pair| is_hit(pair).then(|| fail("pair"));
        assert_eq!(panic_of(|| pairs(40).map(check).count()), "pair");
        assert_eq!(pairs(40).position_first(is_hit), Some(820));
        assert_eq!(census.alive(), 0);
    });
}
