//! Decisions that affect speed, never results. They take counts and durations, and touch no thread.

mod last_resort;
mod steal;
mod tempo;

pub(super) use last_resort::{POLL, Resort, Stall};
pub(crate) use steal::LONG_PATIENCE;
pub(super) use steal::{
    CALLER_SPIN, GLANCE, MOST_POSTED, PATIENCE, TURN, Thief, WOKEN_AT_ONCE, caller_spin,
    is_nearly_done, most_searchers, searchers_after_steal,
};
pub(super) use tempo::Tempo;
pub(crate) use tempo::{Grain, reserve};
