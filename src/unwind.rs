//! Catching panics, getting rid of those that have nowhere to go, and losing no value to them.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a panic carries.
pub(crate) type Payload = Box<dyn Any + Send>;

/// Runs `work` and catches its panic. Callers pass the panic on, so nothing is hidden.
#[inline(always)]
pub(crate) fn catch<R>(work: impl FnOnce() -> R) -> Result<R, Payload> {
    catch_unwind(AssertUnwindSafe(work))
}

/// Drops a value whose destructor may panic, with a payload whose destructor may panic too.
pub(crate) fn discard<T>(value: T) {
    if let Err(payload) = catch(|| drop(value)) {
        discard_payload(payload);
    }
}

#[cold]
fn discard_payload(payload: Payload) {
    let mut outcome = Err(payload);
    // A payload can breed new ones for ever; the last is leaked rather than loop.
    for _ in 0..8 {
        let Err(payload) = outcome else { return };
        outcome = catch(|| drop(payload));
    }
    std::mem::forget(outcome);
}

/// Gives `result` once `spent` has been dropped.
///
/// Rust leaks a function's result if one of its locals then panics on being dropped. So a function
/// that ends up with a user's value to drop, beside one to return, returns through this.
#[inline(always)]
pub(crate) fn then_drop<R>(result: R, spent: impl Sized) -> R {
    drop(spent);
    result
}

/// `Option::or`, by the rule of [`then_drop`].
#[inline(always)]
pub(crate) fn or<T>(first: Option<T>, second: Option<T>) -> Option<T> {
    match first {
        Some(_) => then_drop(first, second),
        None => second,
    }
}
