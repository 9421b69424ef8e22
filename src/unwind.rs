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
    let mut outcome = catch(|| drop(value));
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

/// `Iterator::fold`, but the total is never a result of std's adaptors, which drop items after those.
#[inline(always)]
pub(crate) fn fold<T, B>(items: impl Iterator<Item = T>, start: B, step: impl Fn(B, T) -> B) -> B {
    if const { !std::mem::needs_drop::<B>() } {
        return items.fold(start, step);
    }
    let mut total = Some(start);
    items.for_each(|item| total = total.take().map(|total| step(total, item)));
    total.expect("each step puts it back")
}

/// `Option::or`, by the rule of [`then_drop`].
#[inline(always)]
pub(crate) fn or<T>(first: Option<T>, second: Option<T>) -> Option<T> {
    match first {
        Some(_) => then_drop(first, second),
        None => second,
    }
}
