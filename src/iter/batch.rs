//! How many items of a stream travel together.

use std::time::Duration;

/// Batches grow until they take this long.
const BATCH_TIME: Duration = Duration::from_micros(25);
/// Without a clock, they grow to this many items.
const UNTIMED: usize = 64;
const GROWTH: usize = 4;
/// Work that takes less than this is cheaper to do than to send.
pub(super) const WORTH_SHARING: Duration = Duration::from_micros(10);

#[derive(Clone, Copy)]
pub(super) struct BatchSize {
    pub(super) len: usize,
    /// Whether it is still on its way up.
    pub(super) is_growing: bool,
}

impl BatchSize {
    pub(super) const FIRST: BatchSize = BatchSize {
        len: 1,
        is_growing: true,
    };

    /// The size that follows a batch of `len` items which took `time`.
    pub(super) fn after(len: usize, time: Duration, longest: usize) -> BatchSize {
        let fitting = match time {
            Duration::MAX => UNTIMED,
            _ => (BATCH_TIME.div_duration_f32(time) * len as f32) as usize,
        };
        let grown = len.saturating_mul(GROWTH);
        let len = fitting.min(grown).min(longest).max(1);
        BatchSize {
            len,
            is_growing: fitting > len && len == grown,
        }
    }
}
