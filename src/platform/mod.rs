//! Everything that differs between platforms.

mod environment;
mod pages;
mod process;
pub(crate) mod wide;

pub(crate) use environment::Variable;
pub(crate) use pages::HugePages;
pub(crate) use process::{ForkHandler, HAS_CLOCK, cpu_count, generation, watch_forks};
