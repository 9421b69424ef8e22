//! `reduce_by_key` and `group_by_key`.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tine::prelude::*;

fn sorted<K: Ord, T>(mut results: Vec<(K, T)>) -> Vec<(K, T)> {
    results.sort_by(|a, b| a.0.cmp(&b.0));
    results
}

/// Composes two affine maps, which is associative and does not commute.
fn then((a, b): (u64, u64), (c, d): (u64, u64)) -> (u64, u64) {
    (a.wrapping_mul(c), b.wrapping_mul(c).wrapping_add(d))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn each_keys_values_meet_in_order(len in prop_oneof![0..50_u64, 0..30_000_u64], keys in prop_oneof![1..5_u64, 1..9000_u64, Just(u64::MAX)], is_skewed: bool) {
        let key_of = |n: u64| (n.wrapping_mul(0x9E37_79B9_7F4A_7C15) % keys) >> (u64::from(is_skewed) * n % 13);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        (0..len).for_each(|n| groups.entry(key_of(n)).or_default().push((2 * n + 3, n)));
        let groups = Vec::from_iter(groups);
        let total = |(key, group): &(u64, Vec<_>)| (*key, group.iter().copied().reduce(then).unwrap());
        let totals = Vec::from_iter(groups.iter().map(total));
        in_both_kinds(|| {
            let pairs = || (0..len).into_par_iter().inspect(|n| stall(n / 3)).map(|n| (key_of(n), (2 * n + 3, n)));
            assert_eq!(sorted(pairs().group_by_key()), groups);
            assert_eq!(sorted(pairs().filter(|_| true).reduce_by_key(then)), totals);
        });
    }
}

#[test]
fn long_groups_from_several_runs_are_joined_in_order() {
    in_both_kinds(|| {
        let items = (0..300_000).into_par_iter().with_threshold(100_000);
        let groups = sorted(items.map(|n: u64| (n % 2, n)).group_by_key());
        let group = |key| (key, Vec::from_iter((key..300_000).step_by(2)));
        assert!(groups == [0, 1].map(group));
    });
}

/// Equal by its first field alone, and counts its comparisons.
struct Key<'a>(u64, usize, &'a AtomicUsize);

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.2.fetch_add(1, Relaxed);
        self.0 == other.0
    }
}

impl Eq for Key<'_> {}

#[test]
fn the_first_of_equal_keys_is_kept() {
    in_both_kinds(|| {
        let (count, items) = (AtomicUsize::new(0), 0..30_000);
        let pair = |at| (Key(at as u64 % 6000, at, &count), ());
        let groups = items.into_par_iter().map(pair).group_by_key();
        assert!(groups.iter().all(|(key, _)| key.0 == key.1 as u64));
    });
}

#[test]
fn keys_that_defeat_an_unseeded_hash_take_few_comparisons() {
    const LEN: u64 = 20_000;
    // The second undoes the multiplier of Fibonacci hashing, so that the top bits are equal.
    let attacks: [fn(u64) -> u64; 2] = [|n| n << 48, |n| n.wrapping_mul(0xF1DE_83E1_9937_733D)];
    for attack in attacks {
        let count = AtomicUsize::new(0);
        let pair = |n| (Key(attack(n), 0, &count), 1);
        let pairs = (0..LEN).into_par_iter().map(pair);
        assert_eq!(pairs.reduce_by_key(|a, b| a + b).len() as u64, LEN);
        assert!((count.into_inner() as u64) < 4 * LEN);
    }
}

#[test]
fn values_do_not_pile_up_when_the_frequent_key_comes_late() {
    let (census, most) = (Census::default(), AtomicUsize::new(0));
    let pair = |n: usize| {
        most.fetch_max(census.alive() as usize, Relaxed);
        (n.min(5000), census.make(1))
    };
    let add = |a: Counted, b: Counted| census.make(a.0 + b.0);
    let totals = pool(1).install(|| (0..300_000).into_par_iter().map(pair).reduce_by_key(add));
    assert_eq!(sorted(totals).pop().unwrap().1.0, 295_000);
    assert!(most.into_inner() < 30_000);
}

#[test]
fn a_panic_comes_out_and_leaks_nothing() {
    in_both_kinds(|| {
        let census = Census::default();
        let pairs = |failing| {
            let make = |n| (n % 7000, census.make(n));
            let make = move |n| if n == failing { fail("item") } else { make(n) };
            (0..15_000).into_par_iter().map(make)
        };
        assert_eq!(panic_of(|| pairs(9000).group_by_key()), "item");
        // One key is combined on the spot, and the other in its partition.
        for key in [1, 6999] {
            let op = |a: Counted, b| if a.0 == key { fail("op") } else { b };
            assert_eq!(panic_of(|| pairs(usize::MAX).reduce_by_key(op)), "op");
        }
        assert_eq!(census.alive(), 0);
    });
}

#[test]
fn an_adaptor_that_stops_early_ends_an_endless_source() {
    in_both_kinds(|| {
        let pairs = tine::iter::repeat(("key", 1)).take_any(5000);
        assert_eq!(pairs.reduce_by_key(|a, b| a + b), [("key", 5000)]);
    });
}
