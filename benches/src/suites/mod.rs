//! One module for each kind of work.

mod collects;
mod executor;
mod sorts;
mod sources;
mod text;

use crate::Case;

/// Every case, family by family.
pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    cases.extend(sorts::cases());
    cases.extend(sources::cases());
    cases.extend(collects::cases());
    cases.extend(text::cases());
    cases.extend(executor::cases());
    cases
}
