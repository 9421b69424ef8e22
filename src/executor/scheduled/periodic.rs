//! A task that repeats, and when it runs next.

use crate::executor::clock::Clock;
use crate::task::{Body, Step};
use std::time::Duration;

/// What a fixed-rate task does when a run ends after the next was due.
///
/// Take a period of 10, and a run due at 0 that ends at 25.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissedTicks {
    /// Make up for every missed run, back to back: 25, 25, 30, 40.
    #[default]
    Burst,
    /// Drop the missed runs and keep to the original times: 30, 40.
    Skip,
    /// Run once as soon as a period has passed since the last start, and count from there: 25, 35.
    Delay,
}

#[derive(Clone, Copy)]
pub(super) enum Cadence {
    /// The period is from start to start.
    Rate(MissedTicks),
    /// The period is from the end of a run to the start of the next.
    Pause,
}

pub(super) struct Periodic<F> {
    pub(super) work: F,
    pub(super) due: Duration,
    pub(super) period: Duration,
    pub(super) cadence: Cadence,
    pub(super) clock: Clock,
}

impl<F> Periodic<F> {
    fn next_due(&self, start: Duration, end: Duration) -> Duration {
        let on_time = self.due.saturating_add(self.period);
        match self.cadence {
            Cadence::Pause => end.saturating_add(self.period),
            Cadence::Rate(MissedTicks::Burst) => on_time,
            Cadence::Rate(_) if on_time > start && on_time >= end => on_time,
            Cadence::Rate(MissedTicks::Delay) => end.max(start.saturating_add(self.period)),
            Cadence::Rate(MissedTicks::Skip) => {
                // A run that starts on a tick stands for that tick.
                let earliest = end.max(start.saturating_add(Duration::from_nanos(1)));
                let period = self.period.as_nanos();
                let ticks = earliest
                    .saturating_sub(self.due)
                    .as_nanos()
                    .div_ceil(period);
                let offset = (ticks * period).min(Duration::MAX.as_nanos());
                self.due.saturating_add(from_nanos(offset))
            }
        }
    }
}

impl<F: FnMut() + Send + 'static> Body for Periodic<F> {
    type Output = ();

    fn step(mut self) -> Step<Self> {
        let start = self.clock.now();
        (self.work)();
        let due = self.next_due(start, self.clock.now());
        Step::Again(Periodic { due, ..self }, due)
    }
}

/// Saturates, where `Duration::from_nanos` takes only 64 bits.
fn from_nanos(nanos: u128) -> Duration {
    const SECOND: u128 = 1_000_000_000;
    u64::try_from(nanos / SECOND).map_or(Duration::MAX, |seconds| {
        Duration::new(seconds, (nanos % SECOND) as u32)
    })
}
