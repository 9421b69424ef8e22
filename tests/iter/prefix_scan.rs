//! Running totals.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use tine::prelude::*;

/// Composes `x -> ax + b` maps: associative, and not commutative.
fn compose(first: &(u64, u64), then: &(u64, u64)) -> (u64, u64) {
    (
        first.0.wrapping_mul(then.0),
        first.1.wrapping_mul(then.0).wrapping_add(then.1),
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn totals_are_the_sequential_ones(len in prop_oneof![0..4_u64, 0..2000_u64], kept in 0..80_u64) {
        let map = |item: u64| (stall(item), (2 * item + 1, item)).1;
        let is_kept = |map: &(u64, u64)| map.1 % 200 < kept;
        let scan = |mut maps: Vec<(u64, u64)>| {
            (1..maps.len()).for_each(|at| maps[at] = compose(&maps[at - 1], &maps[at]));
            maps
        };
        let (all, some) = (scan((0..len).map(map).collect()), scan((0..len).map(map).filter(is_kept).collect()));
        for pool in pools() {
            let maps = || (0..len).into_par_iter().map(map);
            assert_eq!(pool.install(|| maps().prefix_scan(compose)), all);
            assert_eq!(pool.install(|| maps().with_max_len(3).prefix_scan(compose)), all);
            assert_eq!(pool.install(|| maps().filter(is_kept).prefix_scan(compose)), some);
        }
    }
}

#[test]
fn a_panic_in_either_pass_leaks_nothing() {
    for pool in pools() {
        for fatal_total in [3, 60, 100] {
            let census = Census::default();
            let add = |a: &Counted, b: &Counted| {
                if a.0 + b.0 == fatal_total {
                    fail("op")
                } else {
                    census.make(a.0 + b.0)
                }
            };
            let ones = (0..100)
                .into_par_iter()
                .with_threshold(25)
                .map(|_| census.make(1));
            assert_eq!(panic_of(|| pool.install(|| ones.prefix_scan(add))), "op");
            assert_eq!(census.alive(), 0);
        }
    }
}
