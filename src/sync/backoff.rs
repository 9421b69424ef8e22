//! Waiting without going to sleep.

use super::{Stamp, clock, hint, per_thread, thread};
use std::cell::Cell;
use std::time::Duration;

/// A bounded wait for something that is probably microseconds away, which is less than it costs to
/// sleep and be woken.
#[derive(Default)]
pub(crate) struct Backoff {
    round: u32,
}

impl Backoff {
    /// Rounds that keep the core, each twice as long as the last: about a microsecond in all.
    const BUSY_ROUNDS: u32 = 4;
    const FIRST_PAUSES: u32 = 4;
    /// The other rounds offer the core to the thread being waited for: tens of microseconds.
    const ROUNDS: u32 = if cfg!(tine_loom) { 0 } else { 48 };
    /// How many of those are left when the core must be kept: a few microseconds.
    const CROWDED_ROUNDS: u32 = 4;

    pub(crate) fn is_spent(&self) -> bool {
        self.round == Self::ROUNDS
    }

    /// Waits a little. Returns false, at once, when it is time to sleep instead.
    pub(crate) fn pause(&mut self) -> bool {
        if self.is_spent() {
            return false;
        }
        if self.round < Self::BUSY_ROUNDS {
            pause(Self::FIRST_PAUSES << self.round);
        } else if !yield_if_cheap() {
            pause(Self::FIRST_PAUSES << Self::BUSY_ROUNDS);
            self.round = self
                .round
                .max(Self::ROUNDS.saturating_sub(Self::CROWDED_ROUNDS));
        }
        self.round += 1;
        true
    }
}

/// Keeps the core for at most about `limit`, and says whether `done` came true.
pub(crate) fn spin(limit: Duration, mut done: impl FnMut() -> bool) -> bool {
    spin_dyn(limit, &mut done)
}

fn spin_dyn(limit: Duration, done: &mut dyn FnMut() -> bool) -> bool {
    /// What a round is taken to last when the clock cannot say.
    const ROUND: Duration = Duration::from_nanos(30);
    let (start, mut counted) = (Stamp::now_if_fast(), Duration::ZERO);
    while !done() {
        counted += ROUND;
        let spent = if clock::is_fast() {
            start.elapsed()
        } else {
            counted
        };
        if spent > limit || cfg!(tine_loom) {
            return false;
        }
        hint::spin_loop();
    }
    true
}

/// Keeps the core for this many of its pause instructions, which take 10 to 40 ns each.
pub(crate) fn pause(count: u32) {
    (0..count).for_each(|_| hint::spin_loop());
}

/// A thread's latest run of yields that kept it off its core for long.
#[derive(Clone, Copy)]
struct DearYields {
    count: u32,
    last: Stamp,
    cheap_since: u32,
}

impl DearYields {
    const NONE: Self = DearYields {
        count: 0,
        last: Stamp::LONG_AGO,
        cheap_since: 0,
    };
    const DEAR: Duration = Duration::from_micros(500);
    /// This many cheap yields end a run.
    const QUIET: u32 = 128;
    /// A shorter run may be a hiccup, rather than a crowded machine.
    const CROWDED: u32 = 3;

    /// How long to do without yields. It doubles with each failed try, from 0.1 to 1.6 seconds.
    fn abstinence(self) -> Duration {
        match self.count.checked_sub(Self::CROWDED) {
            Some(tries) => Duration::from_millis(100 << tries.min(4)),
            None => Duration::ZERO,
        }
    }

    fn after_yield(self, start: Stamp) -> Self {
        if start.elapsed() > Self::DEAR {
            DearYields {
                count: self.count.saturating_add(1),
                last: start,
                cheap_since: 0,
            }
        } else if self.cheap_since < Self::QUIET {
            let cheap_since = self.cheap_since + 1;
            DearYields {
                cheap_since,
                ..self
            }
        } else {
            Self::NONE
        }
    }
}

per_thread! {
    static DEAR_YIELDS: Cell<DearYields> = Cell::new(DearYields::NONE);
}

/// Says that this thread's long yields did no harm, since they gave the core to its own side.
pub(crate) fn excuse_yields() {
    DEAR_YIELDS.with(|dear| dear.set(DearYields::NONE));
}

/// Offers the core to another thread, unless that has lately proved dear.
///
/// On a crowded machine a yield gives away a whole time slice, milliseconds, where a thread that
/// sleeps gets the core back as soon as it is woken.
pub(crate) fn yield_if_cheap() -> bool {
    let (history, start) = (DEAR_YIELDS.with(Cell::get), Stamp::now());
    if start.since(history.last) < history.abstinence() {
        return false;
    }
    thread::yield_now();
    DEAR_YIELDS.with(|dear| dear.set(history.after_yield(start)));
    true
}
