//! Random programs into everything that can be collected or extended, against std's result.

use super::IS_RAYON;
use super::chains::{failing, on_a_program, same_outcome};
use super::erased::Erased;
use super::lib::iter::Either;
use super::lib::prelude::*;
use super::program::Program;
use super::shapes::{Shape, multiple};
use crate::seeds::for_seeds;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::{OsStr, OsString};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

/// Only the first number counts. The second tells which of several equal keys was kept.
#[derive(Clone, Copy, Debug)]
struct Key(u64, u64);

fn key(item: u64) -> Key {
    Key(item % 300, item)
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.0 == other.0
    }
}

impl Eq for Key {}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Key) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Key) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

fn keys(set: impl IntoIterator<Item = Key>) -> BTreeSet<u64> {
    set.into_iter().map(|key| key.1).collect()
}

fn entries(map: impl IntoIterator<Item = (Key, u64)>) -> BTreeSet<(u64, u64)> {
    map.into_iter().map(|(key, value)| (key.1, value)).collect()
}

fn entry(item: u64) -> (Key, u64) {
    (key(item), item)
}

fn letter(item: u64) -> char {
    ['a', 'b', 'c', 'é', '木', '🌲', '\n'][item as usize % 7]
}

fn word(item: u64) -> &'static str {
    ["", "oak", "é", "木木", " "][item as usize % 5]
}

fn same<T>(item: T) -> T {
    item
}

fn model<T>(program: &Program, make: fn(u64) -> T) -> impl Iterator<Item = T> {
    program.items.iter().copied().map(make)
}

/// Collects what `make` turns the items into, and compares by `view`.
#[track_caller]
fn collects<C, T: Send, V: Debug + PartialEq>(
    program: &Program,
    make: fn(u64) -> T,
    view: fn(C) -> V,
) where
    C: FromParallelIterator<T> + FromIterator<T>,
{
    assert_eq!(
        view(program.either_way().map(make).collect()),
        view(model(program, make).collect())
    );
}

/// The same for a collection that has `n - 1` items already.
#[track_caller]
fn extends<C, T: Send, V: Debug + PartialEq>(
    program: &Program,
    n: usize,
    make: fn(u64) -> T,
    view: fn(C) -> V,
) where
    C: ParallelExtend<T> + Extend<T> + Default,
{
    let [mut parallel, mut sequential] = [(); 2].map(|()| {
        let mut collection = C::default();
        collection.extend((1..n as u64).map(make));
        collection
    });
    parallel.par_extend(program.either_way().map(make));
    sequential.extend(model(program, make));
    assert_eq!(view(parallel), view(sequential));
}

fn on_programs(random: &mut rand::rngs::StdRng, check: fn(&Program, usize)) {
    on_a_program(random, Shape::ALL, check);
}

#[test]
fn sequences() {
    for_seeds(120, |random| {
        on_programs(random, |program, n| {
            collects::<Vec<_>, _, _>(program, same, same);
            collects::<Box<[_]>, _, _>(program, same, same);
            collects::<Rc<[_]>, _, _>(program, same, same);
            collects::<Arc<[_]>, _, _>(program, same, same);
            collects::<Cow<'_, [_]>, _, _>(program, same, same);
            collects::<VecDeque<_>, _, _>(program, same, same);
            collects::<LinkedList<_>, _, _>(program, same, same);
            collects(program, same, BinaryHeap::into_sorted_vec);
            extends::<Vec<_>, _, _>(program, n, drop, same);
            extends::<VecDeque<u64>, _, _>(program, n, same, same);
            extends::<LinkedList<u64>, _, _>(program, n, same, same);
            extends(program, n, same, BinaryHeap::<u64>::into_sorted_vec);
            let runs = program.either_way().collect_vec_list();
            assert_eq!(Vec::from_iter(runs.into_iter().flatten()), program.items);
        })
    });
}

#[test]
fn maps_and_sets() {
    for_seeds(120, |random| {
        on_programs(random, |program, n| {
            collects::<HashSet<_>, _, _>(program, key, keys);
            collects::<HashMap<_, _>, _, _>(program, entry, entries);
            extends::<HashSet<Key>, _, _>(program, n, key, keys);
            extends::<HashMap<Key, u64>, _, _>(program, n, entry, entries);
            extends::<BTreeSet<Key>, _, _>(program, n, key, keys);
            extends::<BTreeMap<Key, u64>, _, _>(program, n, entry, entries);
            // Of equal keys, std's `collect` keeps the last, and its `extend` the first.
            let (mut set, mut map) = (BTreeSet::new(), BTreeMap::new());
            if IS_RAYON {
                set.extend(model(program, key));
                map.extend(model(program, entry));
            } else {
                (set, map) = (
                    model(program, key).collect(),
                    model(program, entry).collect(),
                );
            }
            let items = Erased::<false>(program);
            assert_eq!(keys(BTreeSet::from_par_iter(items.map(key))), keys(set));
            assert_eq!(
                entries(BTreeMap::from_par_iter(items.map(entry))),
                entries(map)
            );
        })
    });
}

#[test]
fn text() {
    for_seeds(120, |random| {
        on_programs(random, |program, n| {
            collects::<String, _, _>(program, letter, same);
            collects::<Box<str>, _, _>(program, word, same);
            collects::<Cow<'_, str>, _, _>(program, |item| item.to_string(), same);
            collects::<OsString, _, _>(program, |item| OsString::from(word(item)), same);
            extends::<String, _, _>(program, n, letter, same);
            extends::<String, _, _>(program, n, word, same);
            extends::<String, _, _>(program, n, |item| Cow::from(word(item)), same);
            extends::<OsString, _, _>(program, n, |item| OsString::from(word(item)), same);
        })
    });
}

#[test]
fn borrowed_items_and_other_pieces() {
    for_seeds(60, |random| {
        on_programs(random, |program, _| {
            // These only convert their items, so one kind of source will do.
            macro_rules! check {
                ($($target:ty: $make:expr => $view:expr;)*) => {$(
                    let (mut parallel, mut sequential) = <($target, $target)>::default();
                    parallel.par_extend(Erased::<false>(program).map($make));
                    sequential.extend(program.items.iter().copied().map($make));
                    assert_eq!($view(parallel), $view(sequential), stringify!($target));
                )*};
            }
            let table = Vec::from_iter((0..700).map(|item| (key(item), item, letter(item))));
            let row = |item| &table[item as usize % table.len()];
            let (number, key) = (|item| &row(item).1, |item| &row(item).0);
            let entry = |item| (key(item), number(item));
            check! {
                Vec<u64>: number => same;
                VecDeque<u64>: number => same;
                LinkedList<u64>: number => same;
                BinaryHeap<u64>: number => BinaryHeap::into_sorted_vec;
                HashSet<Key>: key => keys;
                BTreeSet<Key>: key => keys;
                HashMap<Key, u64>: entry => entries;
                BTreeMap<Key, u64>: entry => entries;
                String: |item| &row(item).2 => same;
                String: |item| Box::<str>::from(word(item)) => same;
                OsString: |item| OsStr::new(word(item)) => same;
                OsString: |item| Cow::from(OsStr::new(word(item))) => same;
            }
        })
    });
}

#[test]
fn pairs_and_failures() {
    for_seeds(200, |random| {
        on_programs(random, |program, n| {
            extends::<(Vec<u64>, (String, Vec<u64>)), _, _>(
                program,
                n,
                |item| (item, (letter(item), item)),
                same,
            );
            let (all, is_hit) = (|| model(program, same), multiple(n));
            let sides: (Vec<_>, VecDeque<_>) = program.either_way().partition(is_hit);
            assert_eq!((sides.0, sides.1.into()), all().partition(is_hit));
            let mut chosen = Either::<Vec<u64>, VecDeque<u64>>::Left(Vec::new());
            chosen.par_extend(Erased::<false>(program));
            assert_eq!(chosen, Either::Left(all().collect()));

            let twice = program.either_way().map(|item| (failing(n)(item), item));
            let (outcome, every): (Result<_, _>, Vec<_>) = twice.collect();
            assert_eq!(every, program.items);
            same_outcome(outcome, every, n);
            let pairs = program
                .either_way()
                .map(|item| failing(n)(item).map(|item| (item, letter(item))));
            let outcome: Result<(Vec<_>, String), _> = pairs.collect();
            assert!(
                outcome
                    .iter()
                    .all(|(_, text)| text.chars().eq(model(program, letter)))
            );
            same_outcome(outcome.map(|(items, _)| items), all().collect(), n);
            collects::<Option<Vec<_>>, _, _>(program, |item| failing(700)(item).ok(), same);
            collects::<Option<()>, _, _>(program, |item| failing(700)(item).ok().map(drop), same);
        })
    });
}
