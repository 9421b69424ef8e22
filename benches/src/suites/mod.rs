//! One module for each kind of work.

mod bridge;
mod by_key;
mod collects;
mod executor;
mod extras;
mod joins;
mod loops;
mod programs;
mod searches;
mod sorts;
mod sources;
mod tasks;
mod text;

use crate::Case;

/// Every case, family by family.
pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    cases.extend(joins::cases());
    cases.extend(loops::cases());
    cases.extend(searches::cases());
    cases.extend(tasks::cases());
    cases.extend(sorts::cases());
    cases.extend(sources::cases());
    cases.extend(bridge::cases());
    cases.extend(collects::cases());
    cases.extend(text::cases());
    cases.extend(programs::cases());
    cases.extend(extras::cases());
    cases.extend(by_key::cases());
    cases.extend(executor::cases());
    cases
}
