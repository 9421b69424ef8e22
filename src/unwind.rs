//! Catching panics, and getting rid of those that have nowhere to go.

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
    let mut outcome = catch(|| drop(value));
    // A payload can breed new ones for ever; the last is leaked rather than loop.
    for _ in 0..8 {
        let Err(payload) = outcome else { return };
        outcome = catch(|| drop(payload));
    }
    std::mem::forget(outcome);
}
