//! The pool and its promises.

#[cfg(feature = "broadcast")]
mod broadcast;
mod builder;
mod fairness;
mod forks;
mod join_many;
mod panics;
mod per_thread;
mod seats;
mod sharing;
mod spawns;
mod submit;
#[path = "../support/mod.rs"]
mod support;
mod waiting;
