//! Results match the sequential iterator's, and searches stop.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::prelude::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn reductions_and_ties(keys in prop::collection::vec(0..6_u64, 0..400)) {
        let items: Vec<(u64, u64)> = keys.into_iter().zip(0..).collect();
        let parallel = || items.par_iter().copied().inspect(|item| stall(item.1));
        let sequential = || items.iter().copied();
        let text = |(key, _): (u64, u64)| key.to_string();
        for pool in pools() {
            pool.install(|| {
                assert_eq!(parallel().min_by_key(|item| item.0), sequential().min_by_key(|item| item.0));
                assert_eq!(parallel().max_by_key(|item| item.0), sequential().max_by_key(|item| item.0));
                assert_eq!(parallel().min_by(|a, b| b.0.cmp(&a.0)), sequential().min_by(|a, b| b.0.cmp(&a.0)));
                assert_eq!((parallel().min(), parallel().max()), (sequential().min(), sequential().max()));
                assert_eq!(parallel().map(|item| item.1).sum::<u64>(), sequential().map(|item| item.1).sum());
                assert_eq!(parallel().map(text).reduce_with(|a, b| a + &b), sequential().map(text).reduce(|a, b| a + &b));
                assert_eq!(parallel().fold_with(0, |count, _| count + 1).sum::<usize>(), parallel().count());
            });
        }
    }

    #[test]
    fn searches_and_errors(len in 0..900_u64, bad in prop::collection::vec(0..1000_u64, 0..4)) {
        let items = || (0..len).into_par_iter().inspect(|item| stall(*item));
        let is_bad = |item: u64| bad.contains(&item);
        let check = |item: u64| if is_bad(item) { Err(item) } else { Ok(item) };
        let first = (0..len).find(|item| is_bad(*item));
        let total = (0..len).map(check).sum::<Result<u64, u64>>();
        for pool in pools() {
            pool.install(|| {
                assert_eq!(items().position_first(is_bad), first.map(|at| at as usize));
                assert_eq!(items().position_last(is_bad), (0..len as usize).rfind(|at| is_bad(*at as u64)));
                assert_eq!(items().position_any(is_bad).map(|at| is_bad(at as u64)), first.map(|_| true));
                assert_eq!((items().any(is_bad), items().all(|item| !is_bad(item))), (first.is_some(), first.is_none()));
                let ran = AtomicUsize::new(0);
                let counted = |item| (ran.fetch_add(usize::from(item < first.unwrap_or(len)), SeqCst), check(item).map(drop)).1;
                assert_eq!(items().try_for_each(counted).err(), first);
                assert_eq!(ran.into_inner() as u64, first.unwrap_or(len));
                let flow = |(): &mut (), item| if is_bad(item) { ControlFlow::Break(item) } else { ControlFlow::Continue(()) };
                assert_eq!(items().try_for_each_init(|| (), flow).break_value(), first);
                assert_eq!(items().map(check).try_reduce(|| 0, |a, b| Ok(a + b)), total);
                assert_eq!(items().map(check).try_reduce_with(|a, b| Ok(a + b)), (len > 0).then_some(total));
                let partial = items().try_fold(|| 0, |sum, item| check(item).map(|item| sum + item));
                assert_eq!(partial.try_reduce(|| 0, |a, b| Ok(a + b)), total);
            });
        }
    }

    #[test]
    fn comparisons(a in prop::collection::vec(0..2_u8, 0..6), b in prop::collection::vec(0..2_u8, 0..6)) {
        let left = || a.par_iter();
        assert_eq!((left().cmp(&b), left().partial_cmp(&b)), (a.cmp(&b), a.partial_cmp(&b)));
        assert_eq!([left().eq(&b), left().ne(&b), left().lt(&b), left().le(&b), left().gt(&b), left().ge(&b)], [a == b, a != b, a < b, a <= b, a > b, a >= b]);
    }

    #[test]
    fn unordered_limits(len in 0..500_u64, n in 0..600_usize) {
        let items = || (0..len).into_par_iter().inspect(|item| stall(*item));
        for pool in pools() {
            pool.install(|| {
                let (taken, skipped): (Vec<_>, Vec<_>) = (items().take_any(n).collect(), items().skip_any(n).collect());
                assert_eq!((taken.len(), skipped.len()), (n.min(len as usize), (len as usize).saturating_sub(n)));
                assert!(taken.is_sorted() && skipped.is_sorted());
                let is_low = |item: &u64| *item < n as u64;
                assert!(items().take_any_while(is_low).all(|item| is_low(&item)));
                assert_eq!(items().skip_any_while(is_low).filter(|item| !is_low(item)).count(), skipped.len());
                assert!(items().map(|item| Some(item).filter(is_low)).while_some().all(|item| is_low(&item)));
            });
        }
    }
}

#[test]
fn searches_end_on_endless_input() {
    watched(|| {
        for pool in pools() {
            pool.install(|| {
                let endless = || (0..u64::MAX).into_par_iter();
                assert_eq!(endless().find_first(|item| item % 5000 == 4999), Some(4999));
                assert_eq!(
                    endless().find_last(|item| item % 5000 == 0),
                    Some(u64::MAX / 5000 * 5000)
                );
                assert_eq!(
                    endless().filter(|item| *item == 300).find_any(|_| true),
                    Some(300)
                );
                assert_eq!(
                    endless().try_for_each(|item| (item != 300).then_some(())),
                    None
                );
                assert!(
                    endless()
                        .fold(|| 0, |count, _| count + 1)
                        .any(|count| count > 0)
                );
                let nested = endless().flat_map(|_| endless()).flat_map(|_| endless());
                assert_eq!(nested.find_first(|item| *item == 300), Some(300));
                let billion = || (0..1_000_000_000_u64).into_par_iter();
                let nested = billion().flat_map(|_| billion()).flat_map(|_| billion());
                assert_eq!(
                    nested.find_last(|item| *item == 999_999_000),
                    Some(999_999_000)
                );
                let capped = || billion().with_max_len(500);
                let nested = capped().flat_map(|_| capped());
                assert_eq!(nested.find_last(|item| item % 7 == 0), Some(999_999_994));
                let pairs = endless().flat_map(|a| (0..20).into_par_iter().map(move |b| (a, b)));
                assert_eq!(pairs.find_first(|pair| *pair == (500, 3)), Some((500, 3)));
            });
        }
    });
}

#[test]
fn totals_of_every_size_survive_a_fold() {
    fn check<const WORDS: usize>() {
        type Total<const WORDS: usize> = ([usize; WORDS], u8, Vec<usize>);
        let start = || ([0; WORDS], 0, Vec::new());
        let step = |(mut words, count, mut seen): Total<WORDS>, item: usize| {
            words
                .iter_mut()
                .zip(1..)
                .for_each(|(word, factor)| *word += item * factor);
            seen.push(item);
            (words, count + 1, seen)
        };
        let (items, expected) = (
            (0..200).into_par_iter().with_min_len(200),
            (0..200).fold(start(), step),
        );
        let fallible = items
            .clone()
            .try_fold(start, |total, item| Some(step(total, item)));
        assert_eq!(Vec::from_par_iter(fallible), [Some(expected.clone())]);
        assert_eq!(Vec::from_par_iter(items.fold(start, step)), [expected]);
    }
    for check in [
        check::<0>, check::<1>, check::<4>, check::<7>, check::<8>, check::<9>,
    ] {
        check();
    }
}

#[test]
fn flattened_arrays_have_a_known_length() {
    fn check(items: impl ParallelIterator<Item = u32> + Clone, expected: &[u32]) {
        assert_eq!(items.clone().collect::<Vec<_>>(), expected);
        let twice = items.clone().chain(items.clone()).map(Some);
        assert_eq!(twice.collect::<Option<Vec<_>>>(), Some(expected.repeat(2)));
        let spaced: Vec<_> = items.clone().intersperse(0).collect();
        assert!(spaced.iter().step_by(2).eq(expected));
        assert_eq!(items.find_last(|_| true), expected.last().copied());
    }
    let triple = |item: u32| {
        crate::stall(item.into());
        [item, item + 1, 7]
    };
    crate::support::on_each_pool(|| {
        for len in [0, 1, 1023, 1024, 3000] {
            let (items, expected) = (
                (0..len).into_par_iter(),
                Vec::from_iter((0..len).flat_map(triple)),
            );
            let known = Some(expected.len());
            assert_eq!(items.clone().flat_map_iter(triple).opt_len(), known);
            assert_eq!(
                items.clone().flat_map(triple).opt_len(),
                known.filter(|_| len >= 1024)
            );
            assert_eq!(items.clone().flat_map_iter(Some).opt_len(), None);
            check(items.clone().flat_map(triple), &expected);
            check(items.clone().map(triple).flatten(), &expected);
            check(items.clone().flat_map_iter(triple), &expected);
            check(
                items.clone().with_max_len(5).map(triple).flatten_iter(),
                &expected,
            );
            check(
                items.clone().filter(|_| true).flat_map_iter(triple),
                &expected,
            );
            check(items.flat_map_iter(|_| []), &[]);
        }
    });
}
