//! The benchmark cases. `ratios` and the Criterion target are two ways to run the same list.

mod case;
mod race;
pub mod suites;

pub use case::{Case, Contender};
