//! The scheduler's constants. They affect speed, never results.

use std::time::Duration;

/// How long a thief watches a lane before it steals. Younger work is cheaper to leave to its owner.
pub(super) const RIPE: Duration = Duration::from_nanos(1600);

/// The same after a steal that paid. It grows back while the work in sight keeps ending young.
pub(super) const EAGER: Duration = Duration::from_nanos(150);

/// A steal has paid if its work took this long.
pub(super) const WORTH_STEALING: Duration = Duration::from_micros(3);

/// How long a thief watches a loop, to see whether its owner is about to finish it.
pub(super) const GLANCE: Duration = Duration::from_nanos(250);

/// How long a thread searches after the last sign of life. About the cost of waking it again.
pub(super) const PATIENCE: Duration = Duration::from_micros(20);

/// A worker that is woken within this time of parking searches this long the next time.
pub(super) const LONG_PATIENCE: Duration = Duration::from_micros(100);

/// How long an outside caller spins, for a seat or for a result, before it involves the OS.
pub(super) const CALLER_SPIN: Duration = Duration::from_micros(5);

/// How often callers try for the only seat of a pool that has no workers.
pub(crate) const LONE_SEAT_POLL: Duration = Duration::from_micros(100);

/// A thief whose batch of spawns took less than this takes twice as many the next time.
pub(super) const SHORT_BATCH: Duration = Duration::from_micros(20);

/// The most spawns that one steal takes.
pub(super) const LARGEST_BATCH: usize = 1024;

/// Joins that end more often than this are not worth recording.
pub(super) const QUICK_JOIN: Duration = Duration::from_nanos(500);

/// The same for loops, which cost more to record.
pub(super) const QUICK_LOOP: Duration = Duration::from_micros(8);

/// How many recorded joins and loops share one reading of the clock.
pub(super) const SAMPLE: u32 = 4;
