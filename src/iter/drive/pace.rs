//! How long the next block of a peeled loop is.
//!
//! Blocks start at one item and grow fourfold up to a limit. A short loop on a small pool never
//! reads the clock, unless it is robbed. Otherwise the limit follows the time that recent blocks
//! took, or, without a fast clock, the number of items so far.

use super::growth::Growth;
use super::plan::Plan;
use crate::scheduler::{Here, are_loops_plain, reserve};
use crate::sync::{Stamp, clock};
use std::time::Duration;

/// Amid plain work, this many items count as one block. Also, items that were measured cheap get
/// blocks of half this however large the pool is.
pub(super) const PLAIN_BLOCK: usize = 32;

/// The limit until the clock has been read.
const UNTIMED_BLOCK: usize = 64;

/// Amid plain work, where items are likely to be cheap, this many need not be timed or offered.
pub(super) const LONGEST_PLAIN: usize = 4096;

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
    reviewed: (Stamp, usize),
    /// How many items fit in a long block, once that is known.
    pub(super) speed: Option<u32>,
    factor: u8,
    /// Whether the part is a job of its own, which its thread may leave.
    pub(super) may_give_back: bool,
    pub(super) growth: Growth,
}

/// The limit for items that were measured cheap.
fn longest_cheap_block(plan: &Plan) -> usize {
    let floor = (plan.len / FINER).clamp(1, PLAIN_BLOCK / 2);
    plan.longest_block.max(1 << floor.ilog2())
}

impl Pace {
    #[inline]
    pub(super) fn new(plan: &Plan, stolen: bool) -> Pace {
        let limit = plan.longest_block.min(UNTIMED_BLOCK);
        let (size, factor, limit, review_at) = if stolen {
            (1, 4, limit, 0)
        } else if are_loops_plain() {
            (4, 16, LONGEST_PLAIN, 8 * LONGEST_PLAIN)
        } else if longest_cheap_block(plan) > limit {
            (1, 4, limit, limit)
        } else {
            (1, 4, limit, usize::MAX)
        };
        Pace {
            block: 0,
            left: 0,
            steady_above: 0,
            chosen_at: 0,
            done: 0,
            size,
            limit,
            review_at,
            reviewed: (Stamp::LONG_AGO, usize::MAX),
            speed: None,
            factor,
            may_give_back: false,
            growth: Growth::NEW,
        }
    }

    /// How many of the part's `len` items to run first.
    #[inline]
    pub(super) fn first(&mut self, plan: &Plan, len: usize) -> usize {
        (self.left, self.steady_above, self.chosen_at) = (len, len, len);
        // On one thread, blocks do not depend on timing, so float results repeat. The first item of
        // an outer loop is a block of its own, in case it calls `blocking`.
        match plan.threads {
            1 if len / 2 < plan.min || Here::in_job(|here| here.is_in_loop()) => len,
            1 => plan.min,
            _ => self.next(plan, len),
        }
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
        if plan.threads == 1 {
            self.block = left;
            return;
        }
        self.done += self.chosen_at - self.left;
        if left != self.left {
            // Somebody is idle, perhaps because the items have turned slow.
            (self.size, self.factor, self.review_at) = (1, 4, 0);
            self.limit = self.limit.min(longest_cheap_block(plan));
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
            self.size = (self.size.saturating_mul(self.factor.into())).min(self.limit);
        } else if block >= self.size && !is_last {
            let until_review = left.saturating_sub(self.review_at - self.done);
            self.steady_above = until_review.max(block + plan.min - 1);
        }
    }

    fn review(&mut self, plan: &Plan) {
        let longest = longest_cheap_block(plan);
        let fine = plan.longest_block / FINER;
        self.review_at = self.done + 1;
        if !clock::is_fast() {
            self.review_at = self.review_at.saturating_mul(2);
            // Items that have gone by in thousands without a theft are probably quick.
            self.speed = Some((self.done / (FINER * FINER)).min(UNTIMED_BLOCK) as u32);
            return self.set_limit(fine.min(self.done / FINER).max(longest.min(UNTIMED_BLOCK)));
        }
        let now = Stamp::now();
        let (then, done) = std::mem::replace(&mut self.reviewed, (now, self.done));
        let Some(items) = self.done.checked_sub(done) else {
            // A few items, so that their time is not all the clock's.
            self.review_at += usize::from(longest > plan.longest_block) * 3;
            return;
        };
        let rate = items as f32 / now.since(then).as_nanos().max(1) as u64 as f32;
        let items_in = |time: Duration| (rate * time.as_nanos() as f32) as usize;
        let (before, speed) = (self.limit, items_in(LONG_BLOCK));
        self.speed = Some(speed.try_into().unwrap_or(u32::MAX));
        self.set_limit((speed.min(fine).max(items_in(SHORT_BLOCK))).clamp(1, longest));
        // A short block's time is mostly the clock's, so a limit that has risen may rise again.
        if self.limit <= before || self.limit == longest {
            self.review_at = self.review_at.saturating_add(speed);
        }
    }

    fn set_limit(&mut self, limit: usize) {
        self.limit = 1 << limit.ilog2();
        self.size = self.size.min(self.limit);
    }
}

/// Nested work stays plain only while this loop has items to steal, so a few are kept for last.
fn last_block(plan: &Plan, left: usize) -> usize {
    let kept = usize::from(reserve(plan.threads)).max(plan.min);
    match are_loops_plain() && left / 2 >= kept {
        true => left - kept,
        false => left,
    }
}
