//! Inputs.

pub use crate::shared::{Census, Counted, on_each_pool, panic_of, seeded};
use proptest::prelude::*;

/// Small numbers, so that some repeat. Lengths favour the edges of blocks and buffers.
pub fn numbers() -> impl Strategy<Value = Vec<u16>> {
    let edges = proptest::sample::select(&[0, 1, 2, 63, 64, 65, 511, 512, 513][..]);
    prop_oneof![edges, 0..1500usize].prop_flat_map(|len| proptest::collection::vec(0..300u16, len))
}

/// For `with_max_len`, which makes cuts happen whether or not a thief comes.
pub fn max_len() -> impl Strategy<Value = usize> {
    proptest::sample::select(&[1, 7, 600, usize::MAX, usize::MAX][..])
}
