//! The iterators' adaptors, consumers and splitter.

mod bad_input;
mod by_key;
mod chains;
mod consumers;
mod floats;
mod for_each_ordered;
mod foreign;
mod growing;
mod map_ordered;
mod max_threads;
mod own_names;
mod prefix_scan;
mod product;
mod ranges;
mod reproducible;
mod splitting;
mod stopping;
#[path = "../support/mod.rs"]
mod support;

use support::seeded;

/// Stalls at a few items, so that thieves get their chance even in a short loop.
fn stall(item: u64) {
    if item % 61 == 7 {
        let start = std::time::Instant::now();
        while start.elapsed().as_micros() < 15 {
            std::thread::yield_now();
        }
    }
}
