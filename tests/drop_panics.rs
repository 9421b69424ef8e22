//! Every value that a call drops may be the one whose `Drop` panics, and none may then leak.
//!
//! Rust leaks a function's result if a local panics on being dropped, so it takes care at each site.

mod support;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use tine::iter::{repeat, repeat_n, split, walk_tree_postfix, walk_tree_prefix};
use tine::prelude::*;

const LEN: usize = 40;

#[derive(Default)]
struct Fuse {
    /// How many drops are left before the one that panics.
    spared: AtomicIsize,
    alive: AtomicIsize,
}

struct Value<'a>(usize, &'a Fuse);

impl Fuse {
    fn value(&self, number: usize) -> Value<'_> {
        self.alive.fetch_add(1, SeqCst);
        if number % 16 == 1 {
            // Lets a thief in.
            std::thread::yield_now();
        }
        Value(number, self)
    }

    fn values(&self) -> Vec<Value<'_>> {
        (0..LEN).map(|number| self.value(number)).collect()
    }
}

impl Drop for Value<'_> {
    fn drop(&mut self) {
        self.1.alive.fetch_sub(1, SeqCst);
        if self.1.spared.fetch_sub(1, SeqCst) == 0 && !std::thread::panicking() {
            support::fail("drop");
        }
    }
}

impl Clone for Value<'_> {
    fn clone(&self) -> Self {
        self.1.value(self.0)
    }
}

impl Ord for Value<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Value<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// Written so that it leaks nothing itself.
fn keep<T, U>(kept: T, other: U) -> T {
    drop(other);
    kept
}

/// Makes each drop of `call` panic in turn.
fn check(call: impl Fn(&Fuse) + Sync) {
    for pool in &support::pools()[..3] {
        for spared in 0.. {
            let fuse = Fuse::default();
            fuse.spared.store(spared, SeqCst);
            let outcome = catch_unwind(AssertUnwindSafe(|| pool.install(|| call(&fuse))));
            let threads = pool.current_num_threads();
            assert_eq!(
                fuse.alive.into_inner(),
                0,
                "drop {spared}, {threads} threads"
            );
            match outcome {
                Ok(()) if fuse.spared.into_inner() >= 0 => break,
                Ok(()) => panic!("the panic of drop {spared} was lost"),
                Err(payload) => assert_eq!(payload.downcast_ref(), Some(&"drop")),
            }
        }
    }
}

/// In each call, `owning!` makes a closure own a value, and `items!` is a source that owns its items.
macro_rules! calls {
    ($fuse:ident; $($name:ident: $call:expr;)*) => {$(
        #[test]
        fn $name() {
            check(|$fuse| {
                #[allow(unused_macros)]
                macro_rules! owning {
                    (|$first:pat_param, $second:pat_param| $body:expr) => {{
                        let owned = $fuse.value(0);
                        move |$first, $second| keep($body, &owned)
                    }};
                    (|$only:pat_param| $body:expr) => {{
                        let owned = $fuse.value(0);
                        move |$only| keep($body, &owned)
                    }};
                    (|| $body:expr) => {{
                        let owned = $fuse.value(0);
                        move || keep($body, &owned)
                    }};
                }
                #[allow(unused_macros)]
                macro_rules! items {
                    () => { $fuse.values().into_par_iter() };
                }
                drop($call);
            });
        }
    )*};
}

/// Its `sum` is written so that it leaks nothing itself.
struct Total<'a>(Vec<Value<'a>>);

impl<'a> Sum<Value<'a>> for Total<'a> {
    fn sum<I: Iterator<Item = Value<'a>>>(values: I) -> Self {
        let mut total = Vec::new();
        values.for_each(|value| total.push(value));
        Total(total)
    }
}

impl Sum for Total<'_> {
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.flat_map(|total| total.0).sum()
    }
}

fn all<I: ParallelIterator>(items: I) -> Vec<I::Item> {
    items.collect()
}

/// Takes the items as a producer.
fn zipped<I: IndexedParallelIterator>(items: I) -> Option<(usize, I::Item)> {
    items.enumerate().reduce_with(keep)
}

fn unless(value: Value<'_>, bad: usize) -> Result<Value<'_>, Value<'_>> {
    if value.0 % LEN >= bad {
        Err(value)
    } else {
        Ok(value)
    }
}

// Std's hash tables leak their other items when one panics, so the tests drop those from a vector.
calls! { f;
    map: all(items!().map(owning!(|item| item)));
    map_as_producer: zipped(items!().map(owning!(|item| item)));
    map_with: all(items!().map_with(f.value(0), owning!(|_, item| item)));
    map_with_as_producer: zipped(items!().map_with(f.value(0), owning!(|_, item| item)));
    map_init: all(items!().map_init(owning!(|| f.value(0)), owning!(|_, item| item)));
    map_init_into_a_search: items!().map_init(|| f.value(0), |_, item| item).rev().find_any(|item| item.0 == 20);
    filter: items!().filter(owning!(|item| item.0 % 2 == 0)).reduce_with(keep);
    filter_map: all(items!().filter_map(owning!(|item| Some(item))));
    flat_map: all(items!().flat_map(owning!(|item| vec![item, f.value(2)])));
    flat_map_of_adaptors: all(items!().flat_map(|item| [item].into_par_iter().map_with(f.value(0), owning!(|_, item| item))));
    flat_map_into_a_search: items!().flat_map(|item| vec![item, f.value(2)]).find_first(|item| item.0 == 20);
    flat_map_of_separated: all(items!().intersperse(f.value(0)).filter(|_| true).flat_map(|item| [item]).intersperse(f.value(0)));
    flat_map_iter: items!().flat_map_iter(owning!(|item| [item, f.value(2)])).reduce_with(keep);
    flat_map_iter_in_place: all(items!().flat_map_iter(|item| [item, f.value(2)]));
    flat_map_iter_into_a_search: items!().flat_map_iter(|item| vec![item, f.value(2)]).find_first(|item| item.0 == 20);
    fold: all(items!().fold(owning!(|| f.value(0)), owning!(|total, item| keep(total, item))));
    fold_with: all(items!().fold_with(f.value(0), keep));
    try_fold: all(items!().try_fold(owning!(|| f.value(0)), |total, item| unless(keep(item, total), 20)));
    reduce: items!().reduce(owning!(|| f.value(0)), owning!(|a, b| keep(a, b)));
    reduce_with: items!().reduce_with(owning!(|a, b| keep(a, b)));
    try_reduce: items!().map(|item| unless(item, 20)).try_reduce(owning!(|| f.value(0)), owning!(|a, b| Ok(keep(a, b))));
    try_reduce_with: items!().map(|item| unless(item, 20)).try_reduce_with(owning!(|a, b| Ok(keep(a, b))));
    try_for_each: items!().try_for_each(owning!(|item| unless(item, 20).map(drop)));
    min: items!().min();
    max_by: items!().max_by(owning!(|a, b| a.cmp(b)));
    min_by_key: items!().min_by_key(owning!(|item| item.clone()));
    max_by_key: items!().max_by_key(Value::clone);
    find_any: items!().find_any(owning!(|item| item.0 >= 20));
    find_first: items!().find_first(owning!(|item| item.0 >= 3));
    find_last: items!().find_last(owning!(|item| item.0 <= 20));
    find_map_last: items!().with_min_len(9).find_map_last(Some);
    sum: items!().map_with(f.value(0), |_, item| item).sum::<Total>();
    max: items!().max();
    skip_any: items!().skip_any(20).reduce_with(keep);
    filter_over_borrowed: (0..LEN).into_par_iter().map(|number| f.value(number)).filter(|item| item.0 % 3 == 0).take_any_while(|item| item.0 < 20).reduce_with(keep);
    filter_into_a_fold: all((0..LEN).into_par_iter().map(|number| f.value(number)).filter(|item| item.0 % 3 == 0).skip_any_while(|item| item.0 < 9).fold(|| f.value(0), keep));
    step_by_into_a_fold: (0..LEN).into_par_iter().map(|number| f.value(number)).step_by(3).reduce_with(keep);
    chain_enumerated: zipped(items!().chain(items!()));
    interleave_into_a_search: items!().interleave(items!()).find_first(|item| item.0 == 9);
    while_some: items!().map(|item| unless(item, 20).ok()).while_some().reduce_with(keep);
    take_any: all(items!().take_any(20));
    take_any_while: items!().take_any_while(owning!(|item| item.0 < 20)).reduce_with(keep);
    skip_any_while: items!().skip_any_while(owning!(|item| item.0 < 20)).reduce_with(keep);
    panic_fuse: items!().panic_fuse().find_any(|item| item.0 == 20);
    chain: items!().chain(items!()).find_first(|item| item.0 == 20);
    chain_as_producer: items!().chain(items!()).rev().rev().find_first(|item| item.0 == 20);
    zip: all(items!().zip(items!().skip(7)));
    interleave: items!().interleave_shortest(items!().take(20)).reduce_with(keep);
    intersperse: all(items!().intersperse(f.value(0)));
    intersperse_as_producer: zipped(items!().intersperse(f.value(0)));
    step_by: items!().step_by(7).reduce_with(keep);
    step_by_backwards: items!().step_by(7).rev().reduce_with(keep);
    chunks: all(items!().chunks(7));
    fold_chunks: all(items!().fold_chunks(7, owning!(|| f.value(0)), owning!(|a, b| keep(a, b))));
    fold_chunks_with: items!().fold_chunks_with(7, f.value(0), keep).reduce_with(keep);
    blocks: items!().map_with(f.value(0), |_, item| item).by_uniform_blocks(7).map_with(f.value(0), |_, item| item).find_first(|item| item.0 == 20);
    with_max_len: items!().with_max_len(3).map_with(f.value(0), |_, item| item).find_first(|item| item.0 == 20);
    with_max_threads: all(items!().with_max_threads(2).map_with(f.value(0), |_, item| item));
    collect_result: items!().map(|item| unless(item, 20)).collect::<Result<Vec<_>, _>>();
    collect_result_list: items!().map(|item| unless(item, 20)).collect::<Result<LinkedList<_>, _>>();
    collect_deque: items!().map(owning!(|item| item)).collect::<VecDeque<_>>();
    collect_hash_set: Vec::from_iter(items!().chain(items!()).collect::<HashSet<_>>());
    collect_hash_map: Vec::from_iter(items!().map(|item| (item.0 % 7, item)).collect::<HashMap<_, _>>());
    collect_btree_set: items!().map(owning!(|item| item)).collect::<BTreeSet<_>>();
    collect_btree_map: items!().map(owning!(|item| (item.0, item))).collect::<BTreeMap<_, _>>();
    collect_vec_list: items!().map(owning!(|item| item)).collect_vec_list();
    unzip: items!().map(owning!(|item| (f.value(2), item))).unzip::<_, _, Vec<_>, Vec<_>>();
    partition: items!().partition::<Vec<_>, Vec<_>, _>(owning!(|item| item.0 % 2 == 0));
    drain: all(f.values().par_drain(3..30).skip(2));
    drain_of_a_deque: all(VecDeque::from(f.values()).par_drain(3..30).skip(2));
    array: [0, 1, 2, 3].map(|number| f.value(number)).into_par_iter().find_first(|_| true);
    repeated: all(repeat_n(f.value(0), 9));
    repeated_for_ever: repeat(f.value(0)).find_any(|_| true);
    slice_split: all([1, 0, 2, 0].par_split(owning!(|item| *item == 0)).map(|_| f.value(0)));
    text_split: all("a b c".par_split(owning!(|letter| letter == ' ')).map(|_| f.value(0)));
    divided: all(split(f.value(4), owning!(|item| { let half = (item.0 > 0).then(|| f.value(0)); (item, half) })).take_any(5));
    tree: all(walk_tree_prefix(f.value(4), owning!(|node| (0..node.0).map(|number| f.value(number)).collect::<Vec<_>>())).map_with(f.value(0), |_, item| item));
    tree_search: walk_tree_postfix(f.value(4), |node| (0..node.0).map(|number| f.value(number)).collect::<Vec<_>>()).find_first(|item| item.0 == 2);
    bridge: f.values().into_iter().par_bridge().intersperse(f.value(0)).find_any(|item| item.0 == 20);
    map_ordered: f.values().into_iter().par_map_ordered(4, owning!(|item| item), |results| results.take(20).collect::<Vec<_>>());
    prefix_scan: items!().prefix_scan(owning!(|a, _| a.clone()));
    reproducible: items!().reproducible().reduce_with(owning!(|a, b| keep(a, b)));
    join: tine::join(|| keep(f.value(0), f.value(0)), || keep(f.value(0), f.value(0)));
    forks: tine::fork_scope(|scope| keep(scope.fork(|| f.value(0)).join(), scope.fork(|| f.value(0))));
}
