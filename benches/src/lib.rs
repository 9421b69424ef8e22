//! The benchmark cases. `ratios` and the Criterion target are two ways to run the same list.

mod case;
pub mod inputs;
mod race;
pub mod report;
pub mod suites;

pub use case::{Case, Contender};
