//! Everything that runs on both libraries, which it knows only as `lib`.

mod audit;
mod chains;
mod driver;
mod erased;
mod foreign;
mod producer;
mod program;
mod promises;
mod shapes;
mod spawns;
mod stops;
mod targets;

use super::{IS_RAYON, lib, pools_of};
use rand::prelude::*;
use std::sync::LazyLock;

const SIZES: [usize; 4] = [1, 2, 3, 8];

/// Pools of a random size, one of each kind.
fn pools(random: &mut StdRng) -> &'static [lib::ThreadPool] {
    static POOLS: LazyLock<[Vec<lib::ThreadPool>; 4]> = LazyLock::new(|| SIZES.map(pools_of));
    POOLS.choose(random).unwrap()
}

/// New pools, since a thread's panic is shown with the test that started the thread.
fn each_pool() -> impl Iterator<Item = lib::ThreadPool> {
    SIZES.into_iter().flat_map(pools_of)
}

fn on_each_pool(check: impl Fn() + Sync) {
    each_pool().for_each(|pool| pool.install(&check));
}

/// Naps at a few items, so that thieves get their chance even in a short loop.
fn stall(item: &u64) {
    if item % 97 == 7 {
        std::thread::sleep(std::time::Duration::from_micros(20));
    }
}

fn mix(a: u64, b: u64) -> u64 {
    (a * 31 + b) % 100_003
}
