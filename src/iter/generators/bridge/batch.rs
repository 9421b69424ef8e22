//! How many items a thread pulls in one turn.

use super::traffic::{STUCK, Traffic};
use crate::pool::spin;
use crate::sync::Stamp;
use std::time::Duration;

/// What a deque holds without growing.
const LARGEST: usize = 64;

/// A batch that is pulled and run in less than this is worth doubling.
const QUICK: Duration = Duration::from_micros(3);

/// A batch of this many has paid for the stall that ends it.
const WORTHWHILE: usize = 16;

/// How many quick items must come singly before a batch. It grows each time that a small batch
/// stalls, as every batch does if the source waits for its items to be run.
const FIRST_TRIAL: u32 = 4;

pub(super) struct BatchSize {
    size: usize,
    /// When the running batch began, and whether it was of the full size.
    started: Option<(Stamp, bool)>,
    quick: u32,
    trial: u32,
}

impl BatchSize {
    pub(super) fn new() -> BatchSize {
        BatchSize {
            size: 1,
            started: None,
            quick: 0,
            trial: FIRST_TRIAL,
        }
    }

    /// Whether batches keep stalling.
    pub(super) fn is_thwarted(&self) -> bool {
        self.size == 1 && self.trial > 4 * FIRST_TRIAL
    }

    /// Starts the clock for a batch, and gives its size.
    ///
    /// A thread that has just had a turn may now be stuck in an item. So the first batch, which
    /// shows whether the source waits for its items, is pulled only in front of an idle thread.
    pub(super) fn start(&mut self, has_company: bool, traffic: &Traffic) -> usize {
        let mut has_help = has_company;
        if has_company && self.size == 2 && !spin(QUICK, || traffic.has_queue()) {
            has_help = false;
            self.back_off();
        }
        let size = if has_help { self.size } else { 1 };
        self.started = Some((Stamp::now(), size == self.size));
        size
    }

    /// Learns from the batch that has just been run, and says whether it was slow.
    pub(super) fn finish(&mut self) -> bool {
        let Some((start, was_full)) = self.started.take() else {
            return false;
        };
        let took = start.elapsed();
        if took < QUICK && was_full {
            self.quick = self.quick.saturating_add(1);
            if self.quick >= self.trial {
                self.size = (self.size * 2).min(LARGEST);
            }
        } else if took > STUCK && self.size > 1 {
            self.back_off();
        }
        took > STUCK
    }

    fn back_off(&mut self) {
        self.trial = match self.size < WORTHWHILE {
            true => self.trial.saturating_mul(4),
            false => FIRST_TRIAL,
        };
        (self.size, self.quick) = (1, 0);
    }
}
