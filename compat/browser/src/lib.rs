//! Checks for a browser's main thread, where a blocking wait traps.

use rayon::prelude::*;
use std::hint::{black_box, spin_loop};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use wasm_bindgen::prelude::wasm_bindgen;

pub use wasm_bindgen_rayon::init_thread_pool;

/// Long enough that the caller stops spinning of its own accord.
fn slow_sum() -> u64 {
    (0..2_000_000).map(black_box).sum()
}

/// The page expects this to trap, which shows that the other checks could.
#[wasm_bindgen]
pub fn block() {
    std::thread::sleep(std::time::Duration::from_millis(1));
}

/// Two workers run at once, and the caller outwaits them.
#[wasm_bindgen]
pub fn check_join() {
    let arrived = AtomicUsize::new(0);
    let meet = || {
        arrived.fetch_add(1, SeqCst);
        while arrived.load(SeqCst) < 2 {
            spin_loop();
        }
        slow_sum()
    };
    assert_eq!(
        rayon::join(meet, meet),
        (1_999_999_000_000, 1_999_999_000_000)
    );
}

/// Many calls in a row, so that the caller meets workers at the pool's locks.
#[wasm_bindgen]
pub fn check_loops() {
    for len in 1..500_u64 {
        assert_eq!((0..len).into_par_iter().sum::<u64>(), len * (len - 1) / 2);
        assert_eq!((0..len).par_bridge().count() as u64, len);
    }
    let mut numbers: Vec<u32> = (0..40_009).map(|n| n * 7919 % 40_009).collect();
    numbers.par_sort();
    assert!(numbers.into_iter().eq(0..40_009));
}

#[wasm_bindgen]
pub fn check_scope_and_broadcast() {
    let mut total = 0;
    rayon::in_place_scope(|scope| scope.spawn(|_| total = slow_sum()));
    assert_eq!(total, 1_999_999_000_000);
    assert_eq!(rayon::broadcast(|context| context.index()), [0, 1, 2]);
}
