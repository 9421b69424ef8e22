//! The real scheduler and loop drivers on many simulated cores: `.ci/sim` runs this.
//!
//! With `--cfg tine_calibrate` instead, the same scenarios run on real threads, to calibrate the model.

mod machine;
#[cfg(tine_sim)]
mod promises;
#[cfg(tine_sim)]
mod races;
mod scaling;
