//! Float sums, which are added in lanes.

use crate::support::*;
use proptest::prelude::*;
use std::iter::Sum;
use tine::prelude::*;

proptest! {
    #![proptest_config(seeded(64))]

    /// Small whole numbers add up exactly, however they are grouped.
    #[test]
    fn every_item_is_added_once(numbers in prop::collection::vec(-99_i16..99, 0..700)) {
        let singles: Vec<f32> = numbers.iter().map(|&n| n.into()).collect();
        let (items, is_odd) = (|| singles.par_iter(), |x: &&f32| *x % 2.0 != 0.0);
        on_each_pool(|| {
            assert_eq!(items().sum::<f32>(), singles.iter().sum());
            assert_eq!(items().filter(is_odd).sum::<f32>(), singles.iter().filter(is_odd).sum());
            let squares = items().zip(&numbers).map(|(&x, &n)| f64::from(x) * f64::from(n));
            assert_eq!(squares.sum::<f64>(), numbers.iter().map(|&n| f64::from(n * n)).sum());
            let twice = (0..2).into_par_iter().flat_map(|_| singles.clone());
            assert_eq!(twice.sum::<f32>(), 2.0 * singles.iter().sum::<f32>());
            let ones = (0..numbers.len()).into_par_iter().map(|_| 1.0).skip_any(5);
            assert_eq!(ones.sum::<f64>(), numbers.len().saturating_sub(5) as f64);
        });
    }
}

#[test]
fn zeros_and_infinities_come_out_as_in_std() {
    let ends = [-0.0, 0.0, f64::INFINITY, f64::NEG_INFINITY];
    for (len, last) in [0, 1, 23, 24, 64, 65, 1000]
        .into_iter()
        .flat_map(|len| ends.map(|end| (len, end)))
    {
        let items: Vec<f64> = std::iter::repeat_n(-0.0, len).chain([last]).collect();
        on_each_pool(|| {
            for items in [&items[..len], &items] {
                let sum: f64 = items.par_iter().sum();
                assert_eq!(sum.to_bits(), items.iter().sum::<f64>().to_bits());
            }
            assert!(items.par_iter().chain([&f64::NAN]).sum::<f64>().is_nan());
        });
    }
}

#[test]
fn lanes_lose_less_than_one_running_sum() {
    let items = vec![0.1_f32; 200_000];
    let error = |sum: f32| (f64::from(sum) - f64::from(0.1_f32) * 200_000.0).abs();
    let in_lanes = pools()[0].install(|| items.par_iter().sum());
    assert!(error(in_lanes) < error(items.iter().sum()) / 10.0);
}

#[test]
fn a_foreign_sum_gets_its_items_in_order_and_its_own_total() {
    /// Its logarithms add up, but the fold that finds them multiplies.
    struct Factor(f64);
    impl Sum<Factor> for f64 {
        fn sum<I: Iterator<Item = Factor>>(factors: I) -> f64 {
            factors
                .fold(1.0, |product, factor| product * factor.0)
                .log2()
        }
    }
    #[derive(Debug, PartialEq)]
    struct Listed(Vec<usize>);
    impl Sum for Listed {
        fn sum<I: Iterator<Item = Listed>>(mut lists: I) -> Listed {
            let first = lists.next().map_or(Vec::new(), |first| first.0);
            Listed(lists.fold(first, |all, list| [all, list.0].concat()))
        }
    }
    on_each_pool(|| {
        let positions = || (0..500).into_par_iter();
        assert_eq!(positions().map(|_| Factor(2.0)).sum::<f64>(), 500.0);
        let listed: Listed = positions().map(|at| Listed(vec![at])).sum();
        assert_eq!(listed, Listed((0..500).collect()));
    });
}

#[test]
fn a_panic_amid_the_lanes_drops_every_item() {
    on_each_pool(|| {
        let census = Census::default();
        let items: Vec<_> = (0..300).map(|value| census.make(value)).collect();
        let weigh = |item: Counted| {
            if item.0 == 170 { fail("weighed") } else { 1.0 }
        };
        assert_eq!(
            panic_of(|| items.into_par_iter().map(weigh).sum::<f32>()),
            "weighed"
        );
        assert_eq!(census.alive(), 0);
    });
}
