//! When a join or a short loop may skip the scheduler and run as plain code.
//!
//! Two things must hold. Recorded joins have been *ending* in quick succession, which shows that
//! the leaves are short; a quick descent shows nothing. And enough older work waits to be stolen:
//! the pool's *reserve*. Within one recursion, that drops by one for each further quick sample,
//! down to one.

use std::cell::Cell;
use std::time::Duration;

/// Joins that end more often than this are not worth recording.
const QUICK_JOIN: Duration = Duration::from_nanos(500);

/// The same for loops, which cost more to record.
const QUICK_LOOP: Duration = Duration::from_micros(8);

/// How many recorded joins and loops share one reading of the clock.
const SAMPLE: u8 = 4;

/// How many pieces of stealable work a thread should have out: log2(threads) + 1.
#[inline]
pub(crate) fn reserve(threads: usize) -> u8 {
    (usize::BITS - (threads - 1).leading_zeros()) as u8 + 1
}

/// The kind of recorded work that has ended.
#[derive(Clone, Copy)]
pub(crate) enum Grain {
    Join,
    Loop,
}

/// What one lane has seen of the pace of its work.
pub(crate) struct Tempo {
    /// How much older work must wait before new work is plain. `None` if none is enough.
    needed: Cell<Option<u8>>,
    /// Whether the last event was the end of a join or loop.
    has_ended: Cell<bool>,
    until_sample: Cell<u8>,
    /// The nanoseconds within which the current sample counts as quick.
    allowance: Cell<u32>,
}

impl Tempo {
    #[inline]
    pub(crate) fn new() -> Tempo {
        Tempo {
            needed: Cell::new(None),
            has_ended: Cell::new(false),
            // A lone join or loop never reads the clock.
            until_sample: Cell::new(2),
            allowance: Cell::new(0),
        }
    }

    /// Whether the work has been quick lately.
    #[inline]
    pub(crate) fn is_quick(&self) -> bool {
        self.needed.get().is_some()
    }

    /// Starts a thief off as if it had seen one quick sample, as its victim had.
    pub(crate) fn assume_quick(&self, reserve: u8) {
        self.needed.set(Some(reserve));
    }

    /// Notes that a fork is about to be recorded.
    #[inline]
    pub(crate) fn forking(&self, reserve: u8, has_older_work: impl FnOnce() -> bool) {
        // A computation that follows another, instead of being part of it, may be quite unlike it.
        if self.has_ended.take() && self.is_quick() {
            self.needed.set(has_older_work().then_some(reserve));
        }
    }

    /// What the arm of a recorded join that starts next needs.
    #[inline]
    pub(crate) fn arm_starting(&self) -> Option<u8> {
        self.has_ended.set(false);
        self.needed.get()
    }

    /// What the work after a join or loop needs. `lap` gives the time since it was last called.
    #[inline]
    pub(crate) fn ended(
        &self,
        grain: Grain,
        reserve: u8,
        lap: impl FnOnce() -> Duration,
    ) -> Option<u8> {
        let quick = match grain {
            Grain::Join => QUICK_JOIN,
            Grain::Loop => QUICK_LOOP,
        };
        self.allowance.update(|sum| sum + quick.as_nanos() as u32);
        self.until_sample.update(|count| count - 1);
        if self.until_sample.get() == 0 {
            self.sample(reserve, lap());
        }
        self.has_ended.set(true);
        self.is_quick().then_some(reserve)
    }

    fn sample(&self, reserve: u8, spent: Duration) {
        let is_quick = spent.as_nanos() < self.allowance.take().into();
        self.needed.update(|needed| match (is_quick, needed) {
            (true, needed) => Some(needed.map_or(reserve, |needed| (needed - 1).max(1))),
            // The sample may have been slow only because it spanned a long plain stretch.
            (false, Some(needed)) if needed < reserve => Some(reserve),
            (false, _) => None,
        });
        self.until_sample.set(SAMPLE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_joins(tempo: &Tempo, count: usize, each: u64) -> Option<u8> {
        let lap = || Duration::from_nanos(each) * SAMPLE.into();
        (0..count).for_each(|_| _ = tempo.ended(Grain::Join, 5, lap));
        tempo.arm_starting()
    }

    #[test]
    fn quick_work_that_turns_slow_is_recorded_again_within_two_samples() {
        let tempo = Tempo::new();
        assert_eq!(run_joins(&tempo, 100, 10_000), None);
        assert_eq!(run_joins(&tempo, 100, 50), Some(1));
        assert_eq!(run_joins(&tempo, 2 * usize::from(SAMPLE), 10_000), None);
    }

    #[test]
    fn a_new_computation_with_nothing_to_steal_starts_afresh() {
        for (has_older_work, needed) in [(true, Some(5)), (false, None)] {
            let tempo = Tempo::new();
            run_joins(&tempo, 100, 50);
            tempo.ended(Grain::Join, 5, || Duration::ZERO);
            tempo.forking(5, || has_older_work);
            assert_eq!(tempo.arm_starting(), needed);
        }
    }
}
