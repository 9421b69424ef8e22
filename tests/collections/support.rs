//! Pools, seeds and items that count themselves.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use tine::{ThreadPool, ThreadPoolBuilder};

pub fn pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build().unwrap()
}

pub fn on_each_pool(check: impl Fn() + Sync) {
    static POOLS: LazyLock<[ThreadPool; 4]> = LazyLock::new(|| [1, 2, 3, 8].map(pool));
    POOLS.iter().for_each(|pool| pool.install(&check));
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Small numbers, so that some repeat. Lengths favour the edges of blocks and buffers.
pub fn numbers() -> impl Strategy<Value = Vec<u16>> {
    let edges = proptest::sample::select(&[0, 1, 2, 63, 64, 65, 511, 512, 513][..]);
    prop_oneof![edges, 0..1500usize].prop_flat_map(|len| proptest::collection::vec(0..300u16, len))
}

/// For `with_max_len`, which makes cuts happen whether or not a thief comes.
pub fn max_len() -> impl Strategy<Value = usize> {
    proptest::sample::select(&[1, 7, 600, usize::MAX, usize::MAX][..])
}

pub fn panic_message<R>(work: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work)).err();
    match payload.expect("it should panic").downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().unwrap().to_string(),
    }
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
