//! The pool and its promises.

mod blocking;
#[cfg(feature = "broadcast")]
mod broadcast;
mod builder;
mod fairness;
mod forks;
mod join_many;
mod max_active;
mod panics;
mod per_thread;
mod seats;
mod sharing;
mod spawns;
mod submit;
#[path = "../support/mod.rs"]
mod support;
#[cfg(feature = "tracing")]
mod tracing;
mod waiting;
