//! Methods that rayon lacks: one extension trait a file, all in the prelude.

mod threshold;

pub use threshold::{Threshold, WithThreshold};
