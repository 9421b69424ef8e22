//! Methods that rayon lacks: one extension trait a file, all in the prelude.

mod map_ordered;
mod max_threads;
mod prefix_scan;
mod reproducible;
mod threshold;

pub use map_ordered::ParallelMapOrdered;
pub use max_threads::{MaxThreads, WithMaxThreads};
pub use prefix_scan::PrefixScan;
pub use reproducible::{Reproducible, ReproducibleReduction};
pub use threshold::{Threshold, WithThreshold};
