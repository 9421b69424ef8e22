//! Inputs, and items that count themselves.

pub use crate::shared::{on_each_pool, panic_of, seeded};
use proptest::prelude::*;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};

/// Small numbers, so that some repeat. Lengths favour the edges of blocks and buffers.
pub fn numbers() -> impl Strategy<Value = Vec<u16>> {
    let edges = proptest::sample::select(&[0, 1, 2, 63, 64, 65, 511, 512, 513][..]);
    prop_oneof![edges, 0..1500usize].prop_flat_map(|len| proptest::collection::vec(0..300u16, len))
}

/// For `with_max_len`, which makes cuts happen whether or not a thief comes.
pub fn max_len() -> impl Strategy<Value = usize> {
    proptest::sample::select(&[1, 7, 600, usize::MAX, usize::MAX][..])
}

/// Counts the items that are alive. A leak leaves it above zero, and a double drop below.
#[derive(Debug, Default)]
pub struct Census(AtomicIsize);

impl Census {
    pub fn item(&self, id: usize) -> Counted<'_> {
        self.0.fetch_add(1, SeqCst);
        Counted { id, census: self }
    }

    pub fn alive(&self) -> isize {
        self.0.load(SeqCst)
    }
}

#[derive(Debug)]
pub struct Counted<'a> {
    pub id: usize,
    census: &'a Census,
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.census.0.fetch_sub(1, SeqCst);
    }
}
