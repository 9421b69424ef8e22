//! An iterator that misuses its consumer causes a panic or a wrong result, and nothing worse.

use crate::support::{Census, Counted};
use rand::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use tine::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer};
use tine::prelude::*;

const LEN: usize = 12;

/// Makes items by a closure, and now and then breaks a rule of the plumbing.
struct Rogue<'a, T> {
    random: StdRng,
    claimed: Option<usize>,
    make: &'a (dyn Fn() -> T + Sync),
}

impl<T> Rogue<'_, T> {
    fn errs(&mut self) -> bool {
        self.random.random_ratio(1, 12)
    }

    fn roughly(&mut self, len: usize) -> usize {
        match self.errs() {
            true => self.random.random_range(0..=len + 1),
            false => len,
        }
    }

    fn feed<F: Folder<T>>(&mut self, folder: F, len: usize) -> F {
        folder.consume_iter((0..self.roughly(len)).map(|_| (self.make)()))
    }

    fn drive<C: Consumer<T>>(&mut self, consumer: C, len: usize) -> C::Result {
        if len < 2 {
            return self.feed(consumer.into_folder(), len).complete();
        }
        let middle = self.random.random_range(0..=len);
        let (mut left, mut right, reducer) = consumer.split_at(self.roughly(middle));
        if self.errs() {
            std::mem::swap(&mut left, &mut right);
        }
        if self.errs() {
            std::mem::forget(right);
            return self.drive(left, middle);
        }
        if self.random.random_ratio(1, 3) {
            let mut folder = self.feed(left.into_folder(), middle);
            right.tine_hand_over(self.roughly(len - middle), &mut folder);
            let result = self.feed(folder, len - middle).complete();
            return match self.errs() {
                true => reducer.reduce(result, self.drive(right, len - middle)),
                false => result,
            };
        }
        let (left, right) = (self.drive(left, middle), self.drive(right, len - middle));
        match (self.errs(), self.errs()) {
            (true, _) => reducer.reduce(right, left),
            (_, true) => right,
            _ => reducer.reduce(left, right),
        }
    }
}

impl<T: Send> ParallelIterator for Rogue<'_, T> {
    type Item = T;

    fn drive_unindexed<C: UnindexedConsumer<T>>(mut self, consumer: C) -> C::Result {
        self.drive(consumer, LEN)
    }

    fn opt_len(&self) -> Option<usize> {
        self.claimed
    }
}

/// Runs `check` on many rogues, and says how many of the runs returned and how many panicked.
fn outcomes<T>(make: &(dyn Fn() -> T + Sync), check: impl Fn(Rogue<'_, T>) -> bool) -> [u32; 2] {
    let mut counts = [0; 2];
    for seed in 0..600 {
        let rogue = Rogue {
            random: StdRng::seed_from_u64(seed),
            claimed: (seed % 3 > 0).then_some(LEN),
            make,
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| check(rogue)));
        assert!(!matches!(outcome, Ok(false)), "seed {seed}");
        counts[usize::from(outcome.is_err())] += 1;
    }
    counts
}

#[test]
fn every_collected_item_is_whole_and_dropped_once() {
    let census = Census::default();
    let make = || census.make(0xC0FFEE);
    let are_whole = |items: &[Counted]| items.iter().all(|item| item.0 == 0xC0FFEE);
    let counts = [
        outcomes(&make, |rogue| are_whole(&rogue.collect::<Vec<_>>())),
        outcomes(&make, |rogue| are_whole(&rogue.collect::<Arc<[_]>>())),
        outcomes(&make, |rogue| {
            let (left, right): (Vec<_>, Vec<_>) = rogue.map(|item| (item, make())).unzip();
            are_whole(&left) && are_whole(&right)
        }),
    ];
    assert!(counts.as_flattened().iter().all(|&count| count > 0));
    assert_eq!(census.alive(), 0);
}

#[test]
fn an_extended_string_stays_valid() {
    let [returned, _] = outcomes(&|| '€', |rogue| {
        let mut text = String::from("€");
        let _ = catch_unwind(AssertUnwindSafe(|| text.par_extend(rogue)));
        text.as_bytes().chunks(3).all(|char| char == "€".as_bytes())
    });
    assert_eq!(returned, 600);
}
