//! Seats, and the threads that have none.

mod counts;
mod seats;
mod sleepers;
mod spares;

pub(super) use counts::Counts;
pub(super) use seats::Seat;
pub(super) use sleepers::Sleepers;
pub(super) use spares::Spares;
