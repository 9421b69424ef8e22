//! What rayon's documentation promises. Where the book lists a difference, a test has both values.

mod collections;
mod loops;
mod pools;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Panics without printing.
fn fail(payload: u32) -> ! {
    resume_unwind(Box::new(payload))
}

#[track_caller]
fn payload_of<R>(work: impl FnOnce() -> R) -> u32 {
    let payload = catch_unwind(AssertUnwindSafe(work))
        .err()
        .expect("no panic");
    *payload.downcast().expect("another panic")
}
