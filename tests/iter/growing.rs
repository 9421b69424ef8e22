//! Reductions that get slower as their totals grow, which are cut into short runs.

use crate::support::*;
use std::hint::black_box;
use tine::prelude::*;

/// Takes time in proportion to both lengths.
fn joined<T>(mut left: Vec<T>, right: Vec<T>) -> Vec<T> {
    left.extend(right);
    left.iter().for_each(|item| _ = black_box(item));
    left
}

#[test]
fn the_items_keep_their_order() {
    let all: Vec<u32> = (0..3000).collect();
    in_both_kinds(|| {
        let lists = || all.par_iter().map(|&item| vec![item]);
        assert_eq!(lists().reduce(Vec::new, joined), all);
        assert_eq!(lists().with_min_len(50).reduce_with(joined).unwrap(), all);
        assert_eq!(lists().fold(Vec::new, joined).reduce(Vec::new, joined), all);
        let halves = all
            .par_chunks(1500)
            .flat_map(|half| half)
            .map(|&item| vec![item]);
        assert_eq!(halves.reduce(Vec::new, joined), all);
    });
}

#[test]
fn a_panic_in_any_run_drops_every_item() {
    for failing in [100, 700, 1400, 2999] {
        in_both_kinds(|| {
            let census = Census::default();
            let items: Vec<_> = (0..3000).map(|value| census.make(value)).collect();
            let list = |item: Counted| {
                if item.0 == failing {
                    fail("listed")
                } else {
                    vec![item]
                }
            };
            let run = || items.into_par_iter().map(list).reduce(Vec::new, joined);
            assert_eq!(panic_of(run), "listed");
            assert_eq!(census.alive(), 0);
        });
    }
}
