//! The executor for tasks that should run later, or repeatedly.

mod builder;
mod executor;
mod periodic;

pub use builder::ScheduledBuilder;
pub use executor::ScheduledExecutor;
pub use periodic::MissedTicks;
