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
    block: usize,
    /// What the last block left. If less is left now, a thief has come.
    left: usize,
    /// Blocks stay as they are while more than this is left.
    steady_above: usize,
    /// What was left when `block` was chosen.
    chosen_at: usize,
    done: usize,
    /// A power of two. Blocks end on its multiples, which suits vector code.
    size: usize,
    limit: usize,
    /// The value of `done` at which to read the clock.
    review_at: usize,
    /// When the clock was last read, and `done` at that time.
    reviewed: Option<(Stamp, usize)>,
}

impl Pace {
    /// A pace whose first block has been taken.
    pub(super) fn new(plan: &Plan, len: usize, stolen: bool) -> Pace {
        let limit = plan.longest_block.min(UNTIMED_BLOCK);
        let (size, limit, review_at) = if stolen {
            (1, limit, 0)
        } else if pool::is_plain() {
            (PLAIN_BLOCK, PLAIN_BLOCK, 8 * PLAIN_BLOCK)
        } else if plan.longest_block > limit {
            (1, limit, UNTIMED_BLOCK)
        } else {
            (1, limit, usize::MAX)
        };
        let mut pace = Pace {
            block: len,
            left: len,
            steady_above: len,
            chosen_at: len,
            done: 0,
            size,
            limit,
            review_at,
            reviewed: None,
        };
        // One block on one thread also makes float results repeat.
        if !plan.is_alone {
            pace.next(plan, len);
        }
        pace
    }

    #[inline]
    pub(super) fn first(&self) -> usize {
        self.block
    }

    /// How many of the `left` items to run next.
    #[inline(always)]
    pub(super) fn next(&mut self, plan: &Plan, left: usize) -> usize {
        if left != self.left || left <= self.steady_above {
            self.choose(plan, left);
        }
        self.left = left - self.block;
        self.block
    }

    #[inline(never)]
    fn choose(&mut self, plan: &Plan, left: usize) {
        self.done += self.chosen_at - self.left;
        if left != self.left {
            // Somebody is idle, perhaps because the items have turned slow.
            (self.size, self.review_at) = (1, 0);
        }
        if self.done >= self.review_at {
            self.review(plan);
        }
        let block = (self.size - (self.done & (self.size - 1))).max(plan.min);
        let is_last = left.saturating_sub(block) < plan.min;
        self.block = if is_last {
            last_block(plan, left)
        } else {
            block
        };
        self.chosen_at = left;
        self.steady_above = left;
        if self.size < self.limit {
            self.size = self.size.saturating_mul(4).min(self.limit);
        } else if block >= self.size && !is_last {
            let until_review = left.saturating_sub(self.review_at - self.done);
            self.steady_above = until_review.max(block + plan.min - 1);
        }
    }

    fn review(&mut self, plan: &Plan) {
        let now = Stamp::now();
        self.review_at = self.done + 1;
        let Some((then, done)) = self.reviewed.replace((now, self.done)) else {
            return;
        };
        let rate = (self.done - done) as f32 / now.since(then).as_nanos().max(1) as u64 as f32;
        let items_in = |time: Duration| (rate * time.as_nanos() as f32) as usize;
        let fine = items_in(LONG_BLOCK).min(plan.longest_block / FINER);
        let limit = fine.max(items_in(SHORT_BLOCK)).clamp(1, plan.longest_block);
        let limit = 1 << limit.ilog2();
        // A short block's time is mostly the clock's, so a limit that has risen may rise again.
        if limit <= self.limit || limit == plan.longest_block {
            self.review_at = self.review_at.saturating_add(items_in(LONG_BLOCK));
        }
        self.limit = limit;
        self.size = self.size.min(limit);
    }
}

/// Nested work stays plain only while this loop has items to steal, so a few are kept for last.
fn last_block(plan: &Plan, left: usize) -> usize {
    let kept = plan.reserve.max(plan.min);
    match pool::is_plain() && left / 2 >= kept {
        true => left - kept,
        false => left,
    }
}
