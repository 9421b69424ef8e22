//! Methods that rayon lacks: one extension trait a module, all in the prelude.

mod by_key;
mod for_each_ordered;
mod map_ordered;
mod max_threads;
mod prefix_scan;
mod product;
mod reproducible;
mod threshold;

pub use by_key::ByKey;
pub use for_each_ordered::ForEachOrdered;
pub use map_ordered::ParallelMapOrdered;
pub use max_threads::{MaxThreads, WithMaxThreads};
pub use prefix_scan::PrefixScan;
pub use product::{CartesianProduct, Product};
pub use reproducible::{Reproducible, ReproducibleReduction};
pub use threshold::{Threshold, WithThreshold};
