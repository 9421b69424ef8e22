//! Noticing that a fold gets slower as its total grows, as a product of big integers does.
//!
//! Folding from the left is then quadratic. The thread ends its run, and the rest of its part is
//! halved into new ones, whose results merge as a balanced tree. Each of those watches for itself, so
//! a false alarm, such as items that get slower, costs a logarithmic number of further totals.

use crate::sync::Stamp;
use std::time::Duration;

/// The items before this are too few to time.
const FIRST_CHECK: usize = 16;

/// A run is worth ending only when half of it takes a few times as long as it does to start one.
const WORTH_ENDING: Duration = Duration::from_micros(4);

/// The nanoseconds that an item must add to the cost of each later one: about half the time to copy
/// a byte. A table that outgrows a cache gets slower far more gently.
const LEAST_SLOPE: f32 = 0.01;

/// It compares the cost of an item each time that the run has doubled.
pub(super) struct Growth {
    done: usize,
    /// `done` and the time at the last check.
    checked: (usize, Stamp),
    /// Nanoseconds for an item, in the last two doublings.
    costs: [f32; 2],
    is_steep: bool,
}

impl Growth {
    pub(super) const NEW: Growth = Growth {
        done: 0,
        checked: (0, Stamp::LONG_AGO),
        costs: [f32::INFINITY; 2],
        is_steep: false,
    };

    /// Notes that `len` more items have run, and says whether the run should end.
    #[inline]
    pub(super) fn is_steep_after(&mut self, len: usize) -> bool {
        self.done += len;
        self.done / 2 >= self.checked.0.max(FIRST_CHECK / 2) && self.check()
    }

    fn check(&mut self) -> bool {
        let now = Stamp::now();
        let (done, then) = std::mem::replace(&mut self.checked, (self.done, now));
        done > 0 && self.compare(self.done - done, now.since(then))
    }

    fn compare(&mut self, items: usize, time: Duration) -> bool {
        let ([older, old], new) = (self.costs, time.as_nanos() as f32 / items as f32);
        self.costs = [old, new];
        // One rise may be chance. Under a cost that is linear in the length, the second is twice the first.
        let is_rising = old > 1.1 * older && new > 1.25 * old;
        self.is_steep = is_rising && new - old > LEAST_SLOPE * items as f32 && time >= WORTH_ENDING;
        self.is_steep
    }

    /// How long the next run may be, if this one should end.
    pub(super) fn longest_run(&self) -> Option<usize> {
        self.is_steep.then_some(self.done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The length at which a run ends, if an item at each length costs these nanoseconds.
    fn end_of(cost: impl Fn(u64) -> u64) -> Option<u64> {
        let mut growth = Growth::NEW;
        let time = |len: u64| Duration::from_nanos((len / 2..len).map(&cost).sum());
        (5..20)
            .map(|level| 1 << level)
            .find(|&len| growth.compare(len as usize / 2, time(len)))
    }

    #[test]
    fn only_a_cost_that_keeps_rising_ends_a_run() {
        assert_eq!(end_of(|len| 20 + len / 4), Some(256));
        assert_eq!(end_of(|_| 20), None);
        assert_eq!(end_of(|len| (10 + len / 4096).min(80)), None);
        assert_eq!(end_of(|len| if len < 4096 { 20 } else { 2000 }), None);
        assert_eq!(end_of(|len| 50 * u64::from(len.ilog2())), None);
    }
}
