//! Seats, and the threads that have none.

mod counts;
mod quota;
mod seats;
mod sleepers;
mod spares;
mod substitutes;

pub(super) use counts::Counts;
pub(super) use quota::Quota;
pub(super) use seats::Seat;
pub(super) use sleepers::Sleepers;
pub(super) use spares::Spares;
pub(super) use substitutes::Substitutes;
