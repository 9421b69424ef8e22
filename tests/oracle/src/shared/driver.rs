//! A foreign driver, which makes its calls on a producer and a consumer in any legal order.

use super::audit::{Audited, Receipt, audited};
use super::erased::{Erased, Positional};
use super::lib::iter::plumbing::{
    Consumer, Folder, Producer, ProducerCallback, Reducer, UnindexedConsumer,
};
use super::lib::{self, prelude::*};
use super::producer::Measured;
use rand::prelude::*;
use std::collections::VecDeque;
use std::thread;

/// The items of `base`. With `INDEXED`, the consumer is cut at true positions only.
pub struct Driven<'a, const INDEXED: bool> {
    pub base: Erased<'a, true>,
    pub seed: u64,
    /// Whether it stops when it is told `full`, which is only a hint.
    pub heeds: bool,
}

impl<const INDEXED: bool> ParallelIterator for Driven<'_, INDEXED> {
    type Item = u64;

    fn drive_unindexed<C: UnindexedConsumer<u64>>(self, consumer: C) -> C::Result {
        audited(consumer, self.opt_len(), &mut |consumer| {
            let (mut consumer, mut result) = (Some(consumer), None);
            self.base.lend(&mut |producer| {
                let random = SmallRng::seed_from_u64(self.seed);
                let mut driver = Driver {
                    random,
                    is_indexed: INDEXED,
                    heeds: self.heeds,
                    depth: 0,
                };
                result = consumer
                    .take()
                    .map(|consumer| driver.run(producer, consumer));
            });
            result.unwrap()
        })
    }

    fn opt_len(&self) -> Option<usize> {
        INDEXED.then(|| self.base.len())
    }
}

impl IndexedParallelIterator for Driven<'_, true> {
    fn len(&self) -> usize {
        self.base.len()
    }

    fn drive<C: Consumer<u64>>(self, consumer: C) -> C::Result {
        self.drive_unindexed(Positional(consumer))
    }

    fn with_producer<CB: ProducerCallback<u64>>(self, callback: CB) -> CB::Output {
        self.base.with_producer(callback)
    }
}

struct Driver {
    random: SmallRng,
    is_indexed: bool,
    heeds: bool,
    depth: u32,
}

impl Driver {
    fn pick(&mut self, ways: u32) -> u32 {
        self.random.random_range(0..ways)
    }

    fn nested(&mut self) -> Driver {
        let random = SmallRng::from_rng(&mut self.random);
        Driver {
            random,
            depth: self.depth + 1,
            ..*self
        }
    }

    fn cut<'a>(&mut self, items: Measured<'a>) -> (Measured<'a>, Measured<'a>) {
        let index = match self.pick(8) {
            0 => 0,
            1 => items.len,
            _ => self.random.random_range(0..=items.len),
        };
        items.split_at(index)
    }

    fn run(&mut self, items: Measured<'_>, consumer: Audited<'_>) -> Receipt {
        if self.pick(2) == 0 && consumer.full() && self.heeds {
            return consumer.into_folder().complete();
        }
        if !self.is_indexed && self.pick(4) == 0 {
            drop(consumer.to_reducer());
        }
        match self.pick(5) {
            way if way < self.depth || self.pick(6) == 0 => {
                let is_over = self.heeds && consumer.full();
                self.feed(items, consumer.into_folder(), is_over).complete()
            }
            4 if !self.is_indexed => self.in_a_row(items, consumer),
            3 if self.pick(2) == 0 => self.with_a_spare(items, consumer),
            _ => self.in_two(items, consumer),
        }
    }

    /// Cuts off a part for no items, and gives it its folder first or last.
    fn with_a_spare(&mut self, items: Measured<'_>, consumer: Audited<'_>) -> Receipt {
        let (spare, rest, reducer) = consumer.split_at(0);
        let (way, mut driver) = (self.pick(12), self.nested());
        let (empty, all) = both(
            way,
            move || spare.into_folder().complete(),
            move || driver.run(items, rest),
        );
        reducer.reduce(empty, all)
    }

    fn in_two(&mut self, items: Measured<'_>, consumer: Audited<'_>) -> Receipt {
        let (front, back) = self.cut(items);
        let (left, right, reducer) = match self.pick(6) {
            _ if self.is_indexed => consumer.split_at(front.len),
            // As beneath a `filter`, the position says nothing.
            0 => consumer.split_at((self.pick(2) * self.pick(50)) as usize),
            4 => {
                let (left, right, _) = consumer.split_at(front.len);
                let reducer = right.to_reducer();
                (left, right, reducer)
            }
            1 => {
                let reducer = consumer.to_reducer();
                (consumer.split_off_left(), consumer, reducer)
            }
            way => {
                let left = consumer.split_off_left();
                let reducer = if way == 2 { &left } else { &consumer }.to_reducer();
                (left, consumer, reducer)
            }
        };
        let (mut first, mut second) = (self.nested(), self.nested());
        let way = self.pick(12);
        let (left, right) = if way == 0 {
            // Both folders are open at once, and the later one is served first.
            let is_over = [&left, &right].map(|side| self.heeds && side.full());
            let (right, left) = (right.into_folder(), left.into_folder());
            let right = second.feed(back, right, is_over[1]);
            (
                first.feed(front, left, is_over[0]).complete(),
                right.complete(),
            )
        } else {
            both(
                way,
                move || first.run(front, left),
                move || second.run(back, right),
            )
        };
        reducer.reduce(left, right)
    }

    /// Splits off part after part, runs them in any order, and merges any two neighbours.
    fn in_a_row(&mut self, mut items: Measured<'_>, consumer: Audited<'_>) -> Receipt {
        let (mut waiting, mut done, mut reducers) = (Vec::new(), Vec::new(), Vec::new());
        let cuts = self.pick(4) + 1;
        for place in 0..cuts {
            let front;
            (front, items) = self.cut(items);
            let part = consumer.split_off_left();
            match self.pick(2) {
                0 => waiting.push((place, front, part)),
                _ => done.push((place, self.nested().run(front, part))),
            }
            reducers.push(consumer.to_reducer());
        }
        let kept = if self.pick(2) == 0 {
            waiting.push((cuts, items, consumer));
            None
        } else {
            waiting.push((cuts, items, consumer.split_off_left()));
            Some(consumer)
        };
        waiting.shuffle(&mut self.random);
        for (place, items, part) in waiting {
            done.push((place, self.nested().run(items, part)));
        }
        done.sort_by_key(|(place, _)| *place);
        let mut results: Vec<_> = done.into_iter().map(|(_, result)| result).collect();
        for early in reducers {
            let reducer = kept.as_ref().map_or(early, Audited::to_reducer);
            let at = self.random.random_range(0..results.len() - 1);
            let (left, right) = (results.remove(at), results.remove(at));
            results.insert(at, reducer.reduce(left, right));
        }
        results.remove(0)
    }

    fn feed<F: Folder<u64>>(&mut self, items: Measured<'_>, folder: F, is_over: bool) -> F {
        if is_over {
            return folder;
        }
        match self.pick(7) {
            0 => items.fold_with(folder),
            1 => folder.consume_iter(items.pushed()),
            2 => {
                // No hint of their number.
                let mut items = items.into_iter();
                folder.consume_iter(std::iter::from_fn(|| items.next()))
            }
            3 => folder.consume_iter(self.pull_at_both_ends(items)),
            4 => {
                let mut folder = folder;
                for item in items.into_iter() {
                    folder = folder.consume(item);
                    if self.heeds && folder.full() {
                        break;
                    }
                }
                folder
            }
            _ => {
                let (front, back) = self.cut(items);
                let folder = self.feed(front, folder, false);
                let is_over = self.heeds && folder.full();
                self.feed(back, folder, is_over)
            }
        }
    }

    fn pull_at_both_ends(&mut self, items: Measured<'_>) -> Vec<u64> {
        let (mut front, mut back, mut items) = (Vec::new(), VecDeque::new(), items.into_iter());
        for left in (0..items.len()).rev() {
            match self.pick(2) {
                0 => front.push(items.next().unwrap()),
                _ => back.push_front(items.next_back().unwrap()),
            }
            assert_eq!(items.len(), left);
        }
        assert_eq!(items.next(), None);
        front.extend(back);
        front
    }
}

fn both<R: Send>(
    way: u32,
    first: impl FnOnce() -> R + Send,
    second: impl FnOnce() -> R + Send,
) -> (R, R) {
    let swap = |(second, first)| (first, second);
    match way {
        // Outside the pool, so that nothing there waits for a thread that waits here.
        1 => thread::scope(|threads| {
            let first = threads.spawn(first);
            swap((second(), first.join().unwrap()))
        }),
        2..4 => (first(), second()),
        4..6 => swap((second(), first())),
        6..8 => swap(lib::join(second, first)),
        _ => lib::join(first, second),
    }
}
