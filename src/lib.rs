//! Data parallelism with rayon's API.

mod sync;
mod unwind;
