//! Getting the next item: from the thread's own tray, from the source, or from another's tray.

use super::batch::BatchSize;
use super::gate::{Gate, Turn};
use super::traffic::Phase;
use crate::iter::halt::Halt;
use crossbeam_deque::{Steal, Stealer, Worker};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::{iter, mem};

/// A thread counts on others for this many turns after the last of theirs.
const LATELY: u32 = 3;

/// After this many turns in a row, a thread suspects that the others are stuck with full trays.
const LONELY: u32 = 16;

/// The source, and the items that have left it but have not started.
pub(super) struct Supply<I: Iterator> {
    pub(super) gate: Gate<I>,
    trays: RwLock<Vec<Stealer<I::Item>>>,
    /// Whether two threads draw on it. Both stay to the end, so relaxed will do.
    pub(super) is_shared: AtomicBool,
    /// No more items are to run.
    stopped: Halt,
}

impl<I: Iterator> Supply<I> {
    pub(super) fn new(source: I) -> Self {
        Supply {
            gate: Gate::new(source),
            trays: RwLock::default(),
            is_shared: AtomicBool::new(false),
            stopped: Halt::default(),
        }
    }

    /// An item from the source, unless that would mean a long wait.
    #[inline]
    pub(super) fn try_pull(&self) -> Option<I::Item> {
        self.gate.turn().and_then(pull_one)
    }

    #[cold]
    pub(super) fn steal(&self) -> Option<I::Item> {
        while !self.stopped.is_set() {
            match self.trays().iter().map(Stealer::steal).collect() {
                Steal::Success(item) => return Some(item),
                Steal::Empty => break,
                Steal::Retry => {}
            }
        }
        None
    }

    fn trays(&self) -> RwLockReadGuard<'_, Vec<Stealer<I::Item>>> {
        self.trays.read().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn new_tray(&self) -> Worker<I::Item> {
        let tray = Worker::new_fifo();
        let mut trays = self.trays.write().unwrap_or_else(PoisonError::into_inner);
        trays.push(tray.stealer());
        tray
    }
}

impl<I: Iterator> Drop for Supply<I> {
    fn drop(&mut self) {
        // Unlike a deque, a vector goes on dropping its items after one has panicked.
        let left = |tray: &Stealer<_>| Vec::from_iter(iter::from_fn(|| tray.steal().success()));
        drop(Vec::from_iter(self.trays().iter().map(left)));
    }
}

#[inline]
fn pull_one<I: Iterator>(mut turn: Turn<'_, I>) -> Option<I::Item> {
    let item = turn.pull();
    turn.end(false);
    item
}

/// One thread's items. If it is dropped before they end, as by a panic, every thread stops.
pub(super) struct Draw<'a, I: Iterator> {
    supply: &'a Supply<I>,
    may_batch: bool,
    batch: BatchSize,
    tray: Option<Worker<I::Item>>,
    last_turn: Phase,
    turns_in_a_row: u32,
    has_ended: bool,
}

impl<'a, I: Iterator> Draw<'a, I> {
    pub(super) fn new(supply: &'a Supply<I>, may_batch: bool) -> Self {
        Draw {
            supply,
            may_batch,
            batch: BatchSize::new(),
            tray: None,
            last_turn: supply.gate.traffic.phase(),
            turns_in_a_row: 0,
            has_ended: false,
        }
    }

    /// Leaves without having drawn, and without stopping the others.
    pub(super) fn withdraw(mut self) {
        self.has_ended = true;
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<I::Item> {
        if self.supply.stopped.is_set() {
            return None;
        }
        let at_hand = match self.supply.is_shared.load(Relaxed) {
            true => self.tray.as_ref().and_then(Worker::pop),
            false => self.supply.try_pull(),
        };
        at_hand.or_else(|| self.fetch())
    }

    #[inline(never)]
    fn fetch(&mut self) -> Option<I::Item> {
        let (supply, traffic) = (self.supply, &self.supply.gate.traffic);
        // When things have turned slow, some tray may be stuck behind its owner's item.
        let suspects = self.batch.finish() || self.turns_in_a_row >= LONELY;
        let mut item = suspects.then(|| supply.steal()).flatten();
        if suspects && item.is_none() {
            self.turns_in_a_row = self.turns_in_a_row.min(LATELY);
        }
        while item.is_none() {
            item = match supply.gate.member_turn(self.batch.is_thwarted()) {
                Some(turn) => self.pull(turn),
                None if traffic.is_closed() => {
                    let leftover = supply.steal();
                    self.has_ended = leftover.is_none();
                    return leftover;
                }
                None => {
                    traffic.sleep(|| !supply.trays().iter().all(Stealer::is_empty));
                    supply.steal()
                }
            };
        }
        item
    }

    #[inline]
    fn pull(&mut self, mut turn: Turn<'_, I>) -> Option<I::Item> {
        let traffic = &self.supply.gate.traffic;
        let before = mem::replace(&mut self.last_turn, traffic.phase());
        let is_alone = self.last_turn.is_turn_after(before);
        self.turns_in_a_row = if is_alone { self.turns_in_a_row + 1 } else { 0 };
        let has_company = self.turns_in_a_row < LATELY || traffic.has_queue();
        let size = self.batch.start(has_company && self.may_batch, traffic);
        if size == 1 {
            return pull_one(turn);
        }
        let tray = self.tray.get_or_insert_with(|| self.supply.new_tray());
        turn.pull_batch(size, |item| tray.push(item));
        turn.end(true);
        tray.pop()
    }
}

impl<I: Iterator> Drop for Draw<'_, I> {
    fn drop(&mut self) {
        if !self.has_ended {
            self.supply.stopped.set();
            self.supply.gate.traffic.close();
        }
    }
}
