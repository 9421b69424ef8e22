//! When to steal, how much, and for how long to look.

use crate::scheduler::unit::Order;
use std::time::Duration;

/// How long a thief watches after a steal that paid, and to see how fast a loop is shrinking.
pub(crate) const GLANCE: Duration = Duration::from_nanos(200);

/// A steal has paid if its work took this long. After one that has not, a thief watches work for
/// half of this before it steals.
const WORTH_STEALING: Duration = Duration::from_micros(3);

/// About the cost of waking a thread: how long one stays awake after the last sign of life.
pub(crate) const PATIENCE: Duration = Duration::from_micros(20);

/// A worker that is woken within this time of parking stays awake this long the next time. Also
/// how long a batch of stolen spawns should last, and how often callers try for the only seat of a
/// pool that has no workers.
pub(crate) const LONG_PATIENCE: Duration = Duration::from_micros(100);

/// How long an outside caller spins, for a seat or for a result, before it wakes anyone.
pub(crate) const CALLER_SPIN: Duration = Duration::from_micros(5);

/// How an outside caller waits, given how long its last wait was.
///
/// In a fixed pool it is one thread more than there may be cores. So for work that is worth a second
/// worker, it sleeps at once, and the OS gives its core to that one.
pub(crate) fn caller_spin(last_wait: Duration) -> Duration {
    let longest = 2 * PATIENCE + 2 * CALLER_SPIN;
    if last_wait < longest {
        longest
    } else {
        Duration::ZERO
    }
}

/// When both wait, a worker gives this long to stolen work, and then a quarter of it to the queue.
pub(crate) const TURN: Duration = Duration::from_micros(500);

/// The most spawns that one steal takes, and that a thief posts before it turns to running them.
pub(crate) const MOST_POSTED: usize = 1024;

/// The most workers that one thread wakes before it gets on with its work.
pub(crate) const WOKEN_AT_ONCE: usize = 3;

/// What a thread has learnt from its last steals.
pub(crate) struct Thief {
    /// How long to watch work before stealing it.
    pub(crate) delay: Duration,
    /// How many spawns to steal at once.
    pub(crate) batch: usize,
    /// Whether to go straight back for more.
    pub(crate) is_keen: bool,
}

impl Thief {
    pub(crate) const NEW: Thief = Thief {
        delay: GLANCE,
        batch: 1,
        is_keen: false,
    };

    /// The work in sight keeps ending young.
    pub(crate) fn back_off(&mut self) {
        self.delay = (self.delay * 2).min(WORTH_STEALING / 2);
    }

    pub(crate) fn learn(&mut self, took: Duration, scope: Option<Order>) {
        // Tiny tasks that go one at a time are best left to their owner.
        self.is_keen = scope != Some(Order::Fifo) || took > 3 * GLANCE;
        self.delay = match took < WORTH_STEALING {
            true => WORTH_STEALING / 2,
            false => GLANCE,
        };
        if scope.is_some() {
            self.batch = match took < LONG_PATIENCE {
                true => (self.batch * 2).min(MOST_POSTED),
                false => self.batch.div_ceil(2),
            };
        }
    }
}

/// How many workers may search while this many threads run. More would only get in each other's way.
pub(crate) fn most_searchers(seated: usize) -> usize {
    seated.max(1)
}

/// How many should be searching once one has found work, and more is in sight. Each wakes a few, so
/// that a large pool gets going in logarithmic time.
pub(crate) fn searchers_after_steal(searchers: usize, seated: usize) -> usize {
    (searchers + WOKEN_AT_ONCE).min(seated + 1)
}

/// Whether a loop that shrank like this in one glance will end before a steal could pay.
pub(crate) fn is_nearly_done(before: usize, after: usize) -> bool {
    let glances = (WORTH_STEALING.as_nanos() / GLANCE.as_nanos()) as usize;
    after > 0 && after / glances < before.saturating_sub(after)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_grow_while_quick_and_shrink_when_the_jobs_turn_slow() {
        let mut thief = Thief::NEW;
        (0..50).for_each(|_| thief.learn(Duration::from_micros(1), Some(Order::Lifo)));
        assert_eq!(
            (thief.batch, thief.delay),
            (MOST_POSTED, WORTH_STEALING / 2)
        );
        (0..10).for_each(|_| thief.learn(Duration::from_millis(1), Some(Order::Lifo)));
        assert_eq!((thief.batch, thief.delay), (1, GLANCE));
        (0..50).for_each(|_| thief.back_off());
        assert_eq!(thief.delay, WORTH_STEALING / 2);
    }

    #[test]
    fn a_loop_that_stands_still_is_never_nearly_done() {
        assert!(!is_nearly_done(1, 1));
        assert!(!is_nearly_done(100_000, 99_900));
        assert!(is_nearly_done(1000, 900));
    }
}
