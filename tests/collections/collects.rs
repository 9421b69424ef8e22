//! Every target of `collect` and `par_extend` gets what it would from a sequential iterator.

use crate::support::{max_len, numbers, on_each_pool, seeded};
use proptest::prelude::*;
use std::borrow::Cow;
use std::collections::*;
use std::ffi::{OsStr, OsString};
use std::rc::Rc;
use std::sync::Arc;
use tine::iter::Either;
use tine::prelude::*;

/// Compares each target after a chain whose length is known, and after one whose length is not.
macro_rules! collects {
    ($items:expr, $max:expr; $($target:ty),*) => {$(
        let expected: $target = $items.iter().cloned().collect();
        let items = $items.par_iter().with_max_len($max).cloned();
        assert_eq!(items.clone().collect::<$target>(), expected);
        assert_eq!(items.filter(|_| true).collect::<$target>(), expected);
    )*};
}

/// Adds the items to a target twice, so that the second time it is not empty.
macro_rules! extends {
    ($sequential:expr, $parallel:expr; $($target:ty),*) => {$(
        let (mut ours, mut expected) = <($target, $target)>::default();
        ours.par_extend($parallel);
        ours.par_extend($parallel.rev().filter(|_| true));
        ours.par_extend($parallel.skip(1));
        expected.extend($sequential.chain($sequential.rev()).chain($sequential.skip(1)));
        assert_eq!(ours, expected);
    )*};
}

fn side(n: u16) -> Either<u16, char> {
    match n % 3 {
        0 => Either::Left(n),
        _ => Either::Right(letter(n)),
    }
}

fn letter(n: u16) -> char {
    ['a', 'é', '€', '🌲', '\n'][usize::from(n) % 5]
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn sequences_and_sets(numbers in numbers(), max in max_len()) {
        on_each_pool(|| {
            collects!(numbers, max; Vec<u16>, Box<[u16]>, Rc<[u16]>, Arc<[u16]>, Cow<[u16]>,
                VecDeque<u16>, LinkedList<u16>, HashSet<u16>, BTreeSet<u16>);
            let items = numbers.par_iter().with_max_len(max);
            extends!(numbers.iter(), items.clone();
                Vec<u16>, VecDeque<u16>, LinkedList<u16>, HashSet<u16>, BTreeSet<u16>);
            let mut heap: BinaryHeap<u16> = items.clone().copied().collect();
            heap.par_extend(items.clone());
            let mut expected = numbers.repeat(2);
            expected.sort();
            assert_eq!(heap.into_sorted_vec(), expected);
            let list = items.copied().filter(|_| true).collect_vec_list();
            assert_eq!(Vec::from_iter(list.into_iter().flatten()), numbers);
        });
    }

    #[test]
    fn the_last_duplicate_key_wins(numbers in numbers(), max in max_len()) {
        let entries: Vec<(u16, usize)> = numbers.iter().copied().zip(0..).collect();
        on_each_pool(|| {
            collects!(entries, max; HashMap<u16, usize>, BTreeMap<u16, usize>);
            let ours = entries.par_iter().with_max_len(max).map(|(key, value)| (key, value));
            extends!(entries.iter().copied(), ours.clone(); HashMap<u16, usize>, BTreeMap<u16, usize>);
        });
    }

    #[test]
    fn strings(numbers in numbers(), max in max_len()) {
        let letters: Vec<char> = numbers.iter().map(|&n| letter(n)).collect();
        let words: Vec<String> = numbers.iter().map(|&n| letter(n).to_string().repeat(usize::from(n) % 3)).collect();
        let cows: Vec<Cow<str>> = words.iter().map(Cow::from).collect();
        let boxes: Vec<Box<str>> = words.iter().map(|word| word[..].into()).collect();
        let os_words: Vec<&OsStr> = words.iter().map(OsStr::new).collect();
        on_each_pool(|| {
            collects!(letters, max; String, Box<str>);
            collects!(words, max; String);
            collects!(cows, max; String);
            collects!(boxes, max; Box<str>);
            collects!(os_words, max; OsString);
            extends!(letters.iter(), letters.par_iter().with_max_len(max); String);
            extends!(os_words.iter().copied(), os_words.par_iter().with_max_len(max).copied(); OsString);
        });
    }

    #[test]
    fn pairs(numbers in numbers(), max in max_len()) {
        let pairs: Vec<(u16, char)> = numbers.iter().map(|&n| (n, letter(n))).collect();
        let lefts: Vec<u16> = numbers.iter().filter_map(|&n| side(n).left()).collect();
        let rights: String = numbers.iter().filter_map(|&n| side(n).right()).collect();
        on_each_pool(|| {
            collects!(pairs, max; (Vec<u16>, Vec<char>), (BTreeSet<u16>, String));
            let items = pairs.par_iter().with_max_len(max).copied();
            extends!(pairs.iter().copied(), items.clone(); (Vec<u16>, String));
            let expected: (Vec<u16>, Vec<char>) = pairs.iter().copied().unzip();
            assert_eq!(items.clone().unzip(), expected);
            let mut reused = (vec![1], vec!['x']);
            items.unzip_into_vecs(&mut reused.0, &mut reused.1);
            assert_eq!(reused, expected);

            let items = numbers.par_iter().with_max_len(max).copied();
            let expected = (lefts.clone(), rights.clone());
            assert_eq!(items.clone().partition_map(side), expected);
            assert_eq!(items.clone().map(side).collect::<(Vec<_>, String)>(), expected);
            let is_small = |n: &u16| *n < 100;
            let expected: (Vec<u16>, Vec<u16>) = numbers.iter().copied().partition(is_small);
            assert_eq!(items.partition(is_small), expected);
        });
    }

    #[test]
    fn the_first_failure_wins(numbers in numbers(), max in max_len(), bad in 0..4u16) {
        let check = |(at, &n): (usize, &u16)| if n < bad { Err(at) } else { Ok(n) };
        let results: Vec<Result<u16, usize>> = numbers.iter().enumerate().map(check).collect();
        let options: Vec<Option<u16>> = results.iter().map(|result| result.ok()).collect();
        let nested: Vec<_> = results.iter().map(|result| result.map(|n| (n != 299).then_some(n))).collect();
        let doubled: Vec<_> = options.iter().copied().zip(results.iter().copied()).collect();
        on_each_pool(|| {
            collects!(results, max; Result<Vec<u16>, usize>, Result<Arc<[u16]>, usize>, Result<HashSet<u16>, usize>);
            collects!(options, max; Option<Vec<u16>>);
            collects!(nested, max; Result<Option<Vec<u16>>, usize>);
            let both: (Option<Vec<_>>, Result<Vec<_>, _>) = doubled.par_iter().with_max_len(max).copied().collect();
            assert_eq!(both, (options.iter().copied().collect(), results.iter().copied().collect()));
        });
    }
}

#[test]
fn long_runs_are_joined_in_order() {
    let expected: Vec<u64> = (0..150_000).collect();
    on_each_pool(|| {
        let items = expected.par_iter().with_max_len(40_000).filter(|_| true);
        let mut ours: Vec<u64> = items.clone().copied().collect();
        assert_eq!(ours, expected);
        ours.par_extend(items);
        assert_eq!(ours, expected.repeat(2));
    });
}

#[test]
fn nested_iterators_extend_in_order() {
    on_each_pool(|| {
        let mut ours = vec![7];
        let inner = |n: u32| (0..n % 40).into_par_iter().with_max_len(9);
        ours.par_extend((0..300).into_par_iter().flat_map(inner));
        assert_eq!(ours[0], 7);
        assert_eq!(ours[1..], Vec::from_iter((0..300).flat_map(|n| 0..n % 40)));
    });
}

#[test]
fn an_early_error_ends_a_huge_range() {
    let check = |n: u64| if n % 1000 == 999 { Err(n) } else { Ok(n) };
    on_each_pool(|| {
        for items in [0..=1 << 40, 0..=u64::MAX] {
            let results = items.into_par_iter().map(check);
            assert_eq!(results.clone().collect::<Result<Vec<_>, _>>(), Err(999));
            assert_eq!(results.clone().collect::<Result<HashSet<_>, _>>(), Err(999));
            assert_eq!(results.map(Result::ok).collect::<Option<Arc<[_]>>>(), None);
        }
    });
}

#[test]
fn zero_sized_items() {
    on_each_pool(|| {
        let units = (0..5000).into_par_iter().with_max_len(700).map(drop);
        assert_eq!(units.clone().collect::<Vec<()>>().len(), 5000);
        assert_eq!(units.clone().collect::<Arc<[()]>>().len(), 5000);
        let unknown = units.clone().filter(|_| true);
        assert_eq!(unknown.clone().collect::<Vec<()>>().len(), 5000);
        assert_eq!(unknown.collect::<HashSet<()>>().len(), 1);
        let both: ((), Option<Vec<()>>) = units.map(|()| ((), Some(()))).collect();
        assert_eq!(both.1.unwrap().len(), 5000);
    });
}

#[test]
fn either_extends_the_side_that_it_is() {
    let mut target = Either::<Vec<u8>, BTreeSet<u8>>::Right(BTreeSet::new());
    target.par_extend(vec![2, 1, 2]);
    assert_eq!(target, Either::Right(BTreeSet::from([1, 2])));
}

#[test]
fn long_runs_of_repeated_keys_keep_the_first_key_and_the_last_value() {
    /// Equal by its first part. Its hash has few values, so that many keys collide.
    #[derive(Debug)]
    struct Key(usize, usize);

    impl PartialEq for Key {
        fn eq(&self, other: &Key) -> bool {
            self.0 == other.0
        }
    }

    impl Eq for Key {}

    impl std::hash::Hash for Key {
        fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
            (self.0 / 12).hash(state);
        }
    }

    let patterns: [fn(usize) -> usize; 3] = [|n| n % 700, |n| n / 5, |n| n * n % (n / 8 + 1)];
    let sorted = |map: HashMap<Key, usize>| {
        BTreeSet::from_iter(map.into_iter().map(|(key, value)| (key.0, key.1, value)))
    };
    for pattern in patterns {
        let entry = |n| (Key(pattern(n), n), n);
        let expected = sorted((0..30_000).map(entry).collect());
        on_each_pool(|| {
            let entries = (0..30_000).into_par_iter().filter(|_| true).map(entry);
            assert!(sorted(entries.collect()) == expected);
        });
    }
}

#[test]
fn a_filter_that_turns_from_rare_to_mixed_to_dense_keeps_its_items() {
    let is_kept =
        |at: &u32| at.wrapping_mul(0x9E37_79B9) >> 24 < [1, 128, 256, 0][*at as usize / 5000 % 4];
    let expected: Vec<_> = (0..60_000)
        .filter(is_kept)
        .map(|at| (at, at as u8))
        .collect();
    on_each_pool(|| {
        let items = || {
            (0..60_000)
                .into_par_iter()
                .filter(is_kept)
                .map(|at| (at, at as u8))
        };
        assert!(items().collect::<Vec<_>>() == expected);
        let mut extended = vec![(7, 7)];
        extended.par_extend(items());
        assert!(extended[1..] == expected);
        assert_eq!(items().map(drop).collect::<Vec<()>>().len(), expected.len());
    });
}
