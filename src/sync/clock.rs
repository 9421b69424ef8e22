//! The clock, for decisions that affect speed only.

use super::Instant;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

/// A model must repeat, so it has no clock.
const EXISTS: bool = crate::platform::HAS_CLOCK && cfg!(not(tine_loom));

/// The dearest reading that can time work of a few microseconds.
const CHEAP_READING: Duration = Duration::from_nanos(400);

/// Whether the clock is cheap and fine enough for hot paths, which otherwise count instead.
pub(crate) fn is_fast() -> bool {
    const UNKNOWN: u8 = 2;
    /// Relaxed: threads that race measure the same thing.
    static IS_FAST: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cfg(tine_sim)]
    if let Some(cost) = super::sim::clock_cost() {
        return cost <= CHEAP_READING;
    }
    EXISTS
        && match IS_FAST.load(Relaxed) {
            UNKNOWN => {
                let is_fast = measure();
                IS_FAST.store(is_fast.into(), Relaxed);
                is_fast
            }
            known => known == 1,
        }
}

#[cold]
fn measure() -> bool {
    const READINGS: u32 = 16;
    let run = || {
        let start = Stamp::now();
        (0..READINGS).fold(Duration::ZERO, |_, _| start.elapsed())
    };
    // The thread may lose its core during a run. A clock that stands still is too coarse.
    (0..3).any(|_| (Duration::from_nanos(1)..=CHEAP_READING * READINGS).contains(&run()))
}

/// A reading of the clock. Without one, every interval is endless.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(Option<Instant>);

impl Stamp {
    /// A stamp from which every interval is endless.
    pub(crate) const LONG_AGO: Stamp = Stamp(None);

    #[inline]
    pub(crate) fn now() -> Stamp {
        Stamp(EXISTS.then(Instant::now))
    }

    /// A reading, if the clock [is fast](is_fast).
    pub(crate) fn now_if_fast() -> Stamp {
        Stamp(is_fast().then(Instant::now))
    }

    #[inline]
    pub(crate) fn since(self, earlier: Stamp) -> Duration {
        match (self.0, earlier.0) {
            (Some(now), Some(earlier)) => now - earlier,
            _ => Duration::MAX,
        }
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.map_or(Duration::MAX, |then| Instant::now() - then)
    }
}
