//! Reductions that do not depend on timing.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use tine::prelude::*;

/// The tree that the docs promise.
fn tree_sum(terms: &[f64], longest: usize, leaf: &impl Fn(&[f64]) -> f64) -> f64 {
    if terms.len() <= longest {
        return leaf(terms);
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    tree_sum(left, longest, leaf) + tree_sum(right, longest, leaf)
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn sums_have_the_promised_bits(terms in prop::collection::vec(-1e9..1e9_f64, 0..3000)) {
        let longest = terms.len().div_ceil(256).max(1);
        let all = tree_sum(&terms, longest, &|terms| terms.iter().sum());
        let positive = tree_sum(&terms, longest, &|terms| terms.iter().filter(|term| **term > 0.0).sum());
        for pool in pools() {
            pool.install(|| {
                let items = || terms.par_iter().reproducible().enumerate().map(|(at, term)| (stall(at as u64), *term).1);
                assert_eq!(items().sum::<f64>().to_bits(), all.to_bits());
                assert_eq!(items().with_max_threads(2).sum::<f64>().to_bits(), all.to_bits());
                assert_eq!(items().fold(|| -0.0, |sum, term| sum + term).sum::<f64>().to_bits(), all.to_bits());
                assert_eq!(items().filter(|term| *term > 0.0).sum::<f64>().to_bits(), positive.to_bits());
            });
        }
    }
}

#[test]
fn searches_and_panics_still_end_it() {
    for pool in pools() {
        let endless = (0..u64::MAX).into_par_iter().reproducible();
        assert_eq!(
            pool.install(|| endless.position_first(|item| item == 77)),
            Some(77)
        );
        let items = (0..1000).into_par_iter().reproducible();
        assert_eq!(
            panic_of(|| pool.install(|| items.for_each(|item| if item == 5 {
                fail("item")
            }))),
            "item"
        );
    }
}
