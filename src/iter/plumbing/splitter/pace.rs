//! How long the next block of a peeled loop is.
//!
//! Blocks start at one item and grow fourfold up to a limit. A short loop that nobody robs never
//! reads the clock. Otherwise the limit follows the time that recent blocks took.

use super::plan::Plan;
use crate::pool;
use crate::sync::Stamp;
use std::time::Duration;

/// Amid plain work, this many items count as one block.
pub(super) const PLAIN_BLOCK: usize = 4096;

/// The limit until the clock has been read.
const UNTIMED_BLOCK: usize = 64;

/// Blocks grow to this whatever the loop's length, which keeps their overhead to a few percent.
const SHORT_BLOCK: Duration = Duration::from_nanos(200);

/// In a long loop they grow to this. The clock is read about as often.
const LONG_BLOCK: Duration = Duration::from_micros(6);

/// How much finer than the plan's longest block a loop is cut when that costs little.
const FINER: usize = 16;

pub(super) struct Pace {
    /// A power of two. Blocks end on its multiples, which suits vector code.
    size: usize,
    limit: usize,
    done: usize,
    /// What the last block left. If less is left now, a thief has come.
    left: usize,
    until_review: u32,
    /// When the clock was last read, and `done` at that time.
    reviewed: Option<(Stamp, usize)>,
}

impl Pace {
    #[inline]
    pub(super) fn new(plan: &Plan, len: usize, stolen: bool) -> Pace {
        let mut pace = Pace {
            size: 1,
            limit: plan.longest_block.min(UNTIMED_BLOCK),
            done: 0,
            left: len,
            until_review: u32::MAX,
            reviewed: None,
        };
        if stolen {
            pace.until_review = 0;
        } else if pool::is_plain() {
            (pace.size, pace.limit, pace.until_review) = (PLAIN_BLOCK, PLAIN_BLOCK, 8);
        } else if plan.longest_block > UNTIMED_BLOCK {
            pace.until_review = 4;
        }
        pace
    }

    /// How many of the `left` items to run next.
    #[inline]
    pub(super) fn next(&mut self, plan: &Plan, left: usize) -> usize {
        if self.until_review == 0 || left != self.left {
            self.review(plan, left);
        }
        self.until_review -= 1;
        let mut block = (self.size - (self.done & (self.size - 1))).max(plan.min);
        if left.saturating_sub(block) < plan.min {
            block = last_block(plan, left);
        }
        self.size = self.size.saturating_mul(4).min(self.limit);
        self.done += block;
        self.left = left - block;
        block
    }

    #[inline(never)]
    fn review(&mut self, plan: &Plan, left: usize) {
        let now = Stamp::now();
        self.until_review = 1;
        if left != self.left {
            // Somebody is idle, perhaps because the items have turned slow.
            self.size = 1;
        }
        let Some((then, done)) = self.reviewed.replace((now, self.done)) else {
            return;
        };
        let rate = (self.done - done) as f32 / now.since(then).as_nanos().max(1) as u64 as f32;
        let items_in = |time: Duration| (rate * time.as_nanos() as f32) as usize;
        let fine = items_in(LONG_BLOCK).min(plan.longest_block / FINER);
        let limit = fine.max(items_in(SHORT_BLOCK)).clamp(1, plan.longest_block);
        let limit = 1 << limit.ilog2();
        if limit <= self.limit || limit == plan.longest_block {
            self.until_review = (items_in(LONG_BLOCK) / limit).clamp(1, 32) as u32;
        }
        self.limit = limit;
        self.size = self.size.min(limit);
    }
}

/// Nested work stays plain only while this loop has items to steal, so a few are kept for last.
#[inline]
fn last_block(plan: &Plan, left: usize) -> usize {
    let kept = plan.reserve.max(plan.min);
    match pool::is_plain() && left / 2 >= kept {
        true => left - kept,
        false => left,
    }
}
