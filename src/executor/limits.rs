//! A pool's sizes, and the combinations that make no sense.

use super::{BuildError, Growth, Queue};

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) core: usize,
    pub(super) max: usize,
    /// Of the queue: zero for a hand-off, `usize::MAX` for no bound.
    pub(super) capacity: usize,
    pub(super) growth: Growth,
}

impl Limits {
    pub(super) fn new(
        core: usize,
        max: usize,
        queue: Queue,
        growth: Growth,
    ) -> Result<Self, BuildError> {
        let capacity = match queue {
            Queue::Unbounded => usize::MAX,
            Queue::Bounded(0) => return Err(BuildError::ZeroCapacity),
            Queue::Bounded(capacity) => capacity,
            Queue::HandOff => 0,
        };
        let limits = Limits {
            core,
            max,
            capacity,
            growth,
        };
        limits.check().map(|()| limits)
    }

    pub(super) fn check(&self) -> Result<(), BuildError> {
        let Limits { core, max, .. } = *self;
        let never_grows = self.capacity == usize::MAX && self.growth == Growth::QueueFirst;
        if max == 0 {
            Err(BuildError::NoThreads)
        } else if core > max {
            Err(BuildError::CoreAboveMax { core, max })
        } else if never_grows && max > core.max(1) {
            Err(BuildError::MaxUnreachable { core, max })
        } else {
            Ok(())
        }
    }
}
