// `repeat_n` is rayon's deprecated `repeatn` here, which the stand-ins must have too.
#![allow(deprecated)]

use p3_maybe_rayon::iter::repeat_n;
use p3_maybe_rayon::prelude::*;

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

// The crate only passes on names from rayon, so it has no work to time.
pub const FOLD: Workload = Workload {
    name: "p3-maybe-rayon",
    sizes: &[Size::Small(100), Size::Large(100_000)],
    prepare: fold,
    timed: false,
};

/// Sums the multiples of that many numbers.
fn fold(len: usize) -> Job {
    let numbers: Vec<u64> = inputs::numbers(6).take(len).collect();
    job(
        move || {
            let pairs = repeat_n(3, len).zip(&numbers);
            let products = pairs.map(|(factor, number)| number.wrapping_mul(factor));
            products.par_fold_reduce(|| 0, u64::wrapping_add, u64::wrapping_add)
        },
        |sum| sum,
    )
}
