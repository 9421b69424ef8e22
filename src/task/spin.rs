//! Waiting without going to sleep.

use crate::sync::{Stamp, hint, per_thread, thread};
use std::cell::Cell;
use std::time::Duration;

/// A bounded wait for something that is probably microseconds away, which is less than it costs to
/// sleep and be woken.
#[derive(Default)]
pub(crate) struct Spin {
    round: u32,
}

impl Spin {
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

/// Keeps the core for this many of its pause instructions, which take 10 to 40 ns each.
pub(crate) fn pause(count: u32) {
    (0..count).for_each(|_| hint::spin_loop());
}

/// A thread's latest run of yields that kept it off its core for long.
#[derive(Clone, Copy)]
struct DearYields {
    last: Stamp,
    count: u32,
}

impl DearYields {
    const NONE: Self = DearYields {
        last: Stamp::LONG_AGO,
        count: 0,
    };
    const DEAR: Duration = Duration::from_micros(500);
    /// One may be a hiccup. This many, each soon after the last, mean a crowded machine.
    const CROWDED: u32 = 3;
    const SOON: Duration = Duration::from_millis(15);
    /// Long enough that trying again wastes a few percent of the time at most.
    const ABSTINENCE: Duration = Duration::from_millis(100);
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
fn yield_if_cheap() -> bool {
    let DearYields { last, count } = DEAR_YIELDS.with(Cell::get);
    let abstinence = DearYields::ABSTINENCE * u32::from(count >= DearYields::CROWDED);
    let start = Stamp::now();
    let Some(gap) = start.since(last).checked_sub(abstinence) else {
        return false;
    };
    thread::yield_now();
    if start.elapsed() > DearYields::DEAR {
        let count = if gap < DearYields::SOON { count + 1 } else { 1 };
        DEAR_YIELDS.with(|dear| dear.set(DearYields { last: start, count }));
    }
    true
}
