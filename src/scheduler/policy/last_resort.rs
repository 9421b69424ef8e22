//! When a waiter that sleeps in its seat runs work that is none of its own, so that the pool cannot
//! hang. It may hold a lock that this work wants, so it waits until the pool looks stuck.

use std::time::Duration;

/// How often a sleeping waiter looks at the queues.
pub(crate) const POLL: Duration = Duration::from_millis(50);

/// How long queued calls must have stood still.
const FOR_CALLS: Duration = Duration::from_millis(100);

/// The same for detached spawns, which are seldom what a blocked thread needs.
const FOR_SPAWNS: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Resort {
    Nothing,
    Calls,
    CallsAndSpawns,
}

/// How long work has been queued with no worker taking any.
#[derive(Default)]
pub(crate) struct Stall(Option<(usize, Duration)>);

impl Stall {
    /// `progress` changes when a worker takes work, and is `None` if none is queued.
    pub(crate) fn after_poll(&mut self, progress: Option<usize>) -> Resort {
        self.0 = progress.map(|progress| match self.0 {
            Some((before, length)) if before == progress => (progress, length + POLL),
            _ => (progress, Duration::ZERO),
        });
        match self.0.map_or(Duration::ZERO, |(_, length)| length) {
            length if length >= FOR_SPAWNS => Resort::CallsAndSpawns,
            length if length >= FOR_CALLS => Resort::Calls,
            _ => Resort::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Resort, Stall};

    fn last_of(polls: impl IntoIterator<Item = Option<usize>>) -> Option<Resort> {
        let mut stall = Stall::default();
        (polls.into_iter()).fold(None, |_, progress| Some(stall.after_poll(progress)))
    }

    #[test]
    fn only_a_queue_that_stands_still_counts() {
        assert_eq!(last_of([Some(7); 2]), Some(Resort::Nothing));
        assert_eq!(last_of([Some(7); 3]), Some(Resort::Calls));
        assert_eq!(last_of([Some(7); 21]), Some(Resort::CallsAndSpawns));
        assert_eq!(last_of((0..100).map(Some)), Some(Resort::Nothing));
        let emptied = [Some(7), Some(7), None, Some(7), Some(7)];
        assert_eq!(last_of(emptied), Some(Resort::Nothing));
    }
}
