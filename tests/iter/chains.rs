//! Chains of adaptors with random parameters, against std's.

use crate::support::pools;
use crate::{seeded, stall};
use proptest::prelude::*;
use tine::iter::{IndexedParallelIterator, ParallelIterator};
use tine::prelude::*;

/// Applies the stages, with their random parameters, to a parallel iterator and to its model.
macro_rules! check {
    ($source:expr, $model:expr; $($stage:ident($n:expr)),*) => {
        for pool in pools() {
            let expected: Vec<u64> = $model.collect();
            $(let expected = model::$stage(expected, $n);)*
            let chain = || {
                let items = $source.inspect(|item| stall(*item));
                $(let items = stage::$stage(items, $n);)*
                items
            };
            pool.install(|| {
                assert_eq!(chain().collect::<Vec<_>>(), expected);
                assert_eq!(chain().fold(Vec::new, push).reduce(Vec::new, concat), expected);
                assert_eq!(chain().find_first(|item| item % 5 == 0), expected.iter().copied().find(|item| item % 5 == 0));
                assert_eq!(chain().find_last(|item| item % 5 == 0), expected.iter().copied().rfind(|item| item % 5 == 0));
            });
        }
    };
}

fn push(mut items: Vec<u64>, item: u64) -> Vec<u64> {
    items.push(item);
    items
}

fn concat(mut left: Vec<u64>, right: Vec<u64>) -> Vec<u64> {
    left.extend(right);
    left
}

fn mix(a: u64, b: u64) -> u64 {
    a.wrapping_mul(31).wrapping_add(b)
}

macro_rules! stages {
    ($($name:ident: $input:ident -> $output:ident, |$items:ident, $n:pat_param| $parallel:expr, $sequential:expr;)*) => {
        mod stage {
            use super::*;
            $(pub fn $name($items: impl $input<Item = u64>, $n: usize) -> impl $output<Item = u64> {
                $parallel
            })*
        }

        mod model {
            use super::*;
            $(pub fn $name($items: Vec<u64>, $n: usize) -> Vec<u64> {
                let $items = $items.into_iter();
                $sequential.collect()
            })*
        }
    };
}

use IndexedParallelIterator as Indexed;
use ParallelIterator as Any;

fn alternate(
    a: impl Iterator<Item = u64>,
    b: impl Iterator<Item = u64>,
) -> impl Iterator<Item = u64> {
    let mut both: Vec<_> = a.enumerate().chain(b.enumerate()).collect();
    both.sort_by_key(|(turn, _)| *turn);
    both.into_iter().map(|(_, item)| item)
}

fn folded_chunks(items: impl Iterator<Item = u64>, size: usize) -> impl Iterator<Item = u64> {
    let items: Vec<_> = items.collect();
    let chunks = items
        .chunks(size)
        .map(|chunk| chunk.iter().copied().fold(1, mix));
    chunks.collect::<Vec<_>>().into_iter()
}

stages! {
    rev: Indexed -> Indexed, |items, _| items.rev(), items.rev();
    skip: Indexed -> Indexed, |items, n| items.skip(n), items.skip(n);
    take: Indexed -> Indexed, |items, n| items.take(n * 9), items.take(n * 9);
    step_by: Indexed -> Indexed, |items, n| items.step_by(n % 4 + 1), items.step_by(n % 4 + 1);
    enumerate: Indexed -> Indexed, |items, _| items.enumerate().map(|(at, item)| mix(item, at as u64)),
        items.enumerate().map(|(at, item)| mix(item, at as u64));
    zip: Indexed -> Indexed, |items, n| items.zip(0..n as u64 * 11).map(|(a, b)| mix(a, b)),
        items.zip(0..n as u64 * 11).map(|(a, b)| mix(a, b));
    chain: Indexed -> Indexed, |items, n| items.chain(0..n as u64), items.chain(0..n as u64);
    interleave: Indexed -> Indexed, |items, n| items.interleave(0..n as u64), alternate(items, 0..n as u64);
    shortest: Indexed -> Indexed, |items, n| items.interleave_shortest(0..n as u64),
        alternate(items.clone().take(n + 1), (0..n as u64).take(items.len()));
    intersperse: Indexed -> Indexed, |items, _| items.intersperse(9), items.flat_map(|item| [9, item]).skip(1);
    chunks: Indexed -> Indexed, |items, n| items.chunks(n % 5 + 1).map(|chunk| chunk.into_iter().fold(1, mix)),
        folded_chunks(items, n % 5 + 1);
    fold_chunks: Indexed -> Indexed, |items, n| items.fold_chunks(n % 3 + 1, || 1, mix), folded_chunks(items, n % 3 + 1);
    fold_chunks_with: Indexed -> Indexed, |items, n| items.fold_chunks_with(n + 1, 1, mix), folded_chunks(items, n + 1);
    map_with: Indexed -> Indexed, |items, n| items.map_with(n as u64, |n, item| mix(item, *n)),
        items.map(|item| mix(item, n as u64));
    map_init: Indexed -> Indexed, |items, _| items.map_init(|| 3, |n, item| mix(item, *n)), items.map(|item| mix(item, 3));
    update: Indexed -> Indexed, |items, _| items.update(|item| *item /= 2).panic_fuse(), items.map(|item| item / 2);
    min_len: Indexed -> Indexed, |items, n| items.with_min_len(n), { let _ = n; items };
    max_len: Indexed -> Indexed, |items, n| items.with_max_len(n), { let _ = n; items };
    threshold: Indexed -> Indexed, |items, n| items.with_threshold(n + 1), { let _ = n; items };
    doubling: Indexed -> Any, |items, _| items.by_exponential_blocks(), items;
    uniform: Indexed -> Any, |items, n| items.by_uniform_blocks(n + 1), { let _ = n; items };
    positions: Indexed -> Any, |items, _| items.positions(|item| item % 3 == 0).map(|at| at as u64),
        items.zip(0..).filter(|(item, _)| item % 3 == 0).map(|(_, at)| at);
    filter: Any -> Any, |items, n| items.filter(move |item| item % 64 >= n as u64), items.filter(|item| item % 64 >= n as u64);
    filter_map: Any -> Any, |items, n| items.filter_map(move |item| item.checked_sub(n as u64)),
        items.filter_map(|item| item.checked_sub(n as u64));
    flat_map: Any -> Any, |items, n| items.flat_map(move |item| (0..item % (n as u64 % 12 + 1)).into_par_iter().map(move |at| (stall(at), mix(item, at)).1)),
        items.flat_map(|item| (0..item % (n as u64 % 12 + 1)).map(move |at| mix(item, at)));
    flatten: Any -> Any, |items, _| items.map(|item| (0..item % 3).into_par_iter().filter(|at| *at > 0).chain(vec![item])).flatten(),
        items.flat_map(|item| (1..item % 3).chain([item]));
    flat_map_iter: Any -> Any, |items, _| items.flat_map_iter(|item| 0..item % 3), items.flat_map(|item| 0..item % 3);
    append: Any -> Any, |items, n| items.chain(0..n as u64), items.chain(0..n as u64);
    separate: Any -> Any, |items, _| items.intersperse(10), items.flat_map(|item| [10, item]).skip(1);
}

fn lengths() -> impl Strategy<Value = u64> {
    prop_oneof![0..4_u64, 0..70_u64, 0..700_u64]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn positional_adaptors(len in lengths(), n in prop::array::uniform4(0..70_usize)) {
        check!((0..len).into_par_iter(), 0..len; chain(n[0]), rev(0), step_by(n[1]), skip(n[2]), enumerate(0), take(n[3]));
        check!((0..=len).into_par_iter(), 0..=len; interleave(n[0]), skip(n[1]), rev(0), zip(n[2]), min_len(n[3]));
        check!((0..len).into_par_iter(), 0..len; intersperse(0), fold_chunks(n[0]), rev(0), shortest(n[1]), max_len(n[2]));
    }

    #[test]
    fn stateful_and_grouping_adaptors(items in prop::collection::vec(0..5000_u64, 0..300), n in prop::array::uniform3(0..70_usize)) {
        check!(items.par_iter().copied(), items.iter().copied(); map_with(n[0]), chunks(n[1]), map_init(0), rev(0), update(0));
        check!(items.clone().into_par_iter(), items.iter().copied(); update(0), fold_chunks_with(n[0] % 4), threshold(n[1]), intersperse(0), chain(n[2]));
    }

    #[test]
    fn adaptors_without_a_length(len in lengths(), n in prop::array::uniform3(0..70_usize)) {
        check!((0..len).into_par_iter(), 0..len; filter(n[0]), separate(0), append(n[1]), flat_map_iter(0));
        check!((0..len).into_par_iter(), 0..len; doubling(0), flat_map(n[0]), filter_map(n[1]), separate(0));
        check!((0..len).into_par_iter(), 0..len; uniform(n[0]), flatten(0), flat_map(n[2] % 4));
        check!((0..len).into_par_iter(), 0..len; max_len(n[0]), positions(0), flat_map(n[1]));
    }
}

#[test]
fn separators_stay_between_the_items_of_a_chain() {
    let letters = |dropped: &'static str| {
        let first = vec!["a", "b"].into_par_iter();
        let kept = first.filter(move |letter| !dropped.contains(letter));
        kept.chain(vec!["c", "d"]).intersperse(",")
    };
    for pool in pools() {
        for (dropped, expected) in [("", "a,b,c,d"), ("a", "b,c,d"), ("ab", "c,d")] {
            pool.install(|| {
                assert_eq!(letters(dropped).collect::<String>(), expected);
                let nested = || vec![dropped; 3].into_par_iter().flat_map(letters);
                assert_eq!(nested().collect::<String>(), expected.repeat(3));
                assert_eq!(nested().find_first(|_| true), Some(&expected[..1]));
                let mut extended = String::from(">");
                extended.par_extend(letters(dropped));
                assert_eq!(extended, format!(">{expected}"));
            });
        }
    }
}
