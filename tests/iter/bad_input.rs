//! Bad arguments panic at the caller's line, and say what is wrong.

use crate::support::panic_of;
use std::cell::Cell;
use std::sync::Once;
use tine::prelude::*;

thread_local!(static BLAMED_US: Cell<bool> = const { Cell::new(false) });

#[track_caller]
fn refused<R>(reason: &str, call: impl FnOnce() -> R) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            BLAMED_US.set(info.location().is_some_and(|at| at.file() == file!()));
            print(info);
        }));
    });
    let message = panic_of(call);
    assert!(message.contains(reason), "{message}");
    assert!(BLAMED_US.take(), "the panic was reported elsewhere");
}

#[test]
fn sizes_of_zero() {
    let items = || (0..9).into_par_iter();
    refused("chunk_size must not be zero", || items().chunks(0));
    refused("chunk_size must not be zero", || {
        items().fold_chunks(0, || 0, i32::max)
    });
    refused("chunk_size must not be zero", || {
        items().fold_chunks_with(0, 0, i32::max)
    });
    refused("step must not be zero", || items().step_by(0));
    refused("block_size must not be zero", || {
        items().by_uniform_blocks(0)
    });
    refused("thread limit must not be zero", || {
        items().with_max_threads(0)
    });
    refused("window must not be zero", || {
        (0..9).par_map_ordered(0, drop, |results| results.count())
    });
    refused("threshold must not be zero", || items().with_threshold(0));
}

#[test]
fn unequal_lengths() {
    refused("same length, not 9 and 8", || {
        (0..9).into_par_iter().zip_eq(0..8)
    });
}

#[test]
fn lengths_that_overflow() {
    let (longest, too_long) = (
        || (0..usize::MAX).into_par_iter(),
        || (0..=usize::MAX).into_par_iter(),
    );
    refused("overflow", || too_long().len());
    refused("overflow", || too_long().enumerate().count());
    refused("overflow", || too_long().zip(0..3).count());
    refused("overflow", || longest().chain(0..1).len());
    refused(&format!("{} by 2 does not fit", usize::MAX), || {
        longest().cartesian_product(0..2)
    });
    refused("overflow", || longest().chain(0..1).rev().count());
    refused("overflow", || longest().interleave(0..1).count());
    refused("overflow", || {
        longest().intersperse(0).map(drop).take(3).count()
    });
}
