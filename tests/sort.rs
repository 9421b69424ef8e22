//! The parallel sorts, against std's, and against comparators and keys that misbehave.

#[path = "support/heap.rs"]
mod heap;
mod support;

use rand::prelude::*;
use std::cell::Cell;
use std::cmp::{Ordering, Reverse};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, Once};
use support::pools;
use tine::ThreadPool;
use tine::prelude::*;

/// Long enough for the threads to share every kind of pass.
const LONG: usize = 20_000;

/// Paddings for items that are moved freely, moved seldom, and sorted only by reference.
const LIGHT: usize = 0;
const MEDIUM: usize = 4;
const HEAVY: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Stable,
    Unstable,
}

const SORTS: [Sort; 2] = [Sort::Stable, Sort::Unstable];

impl Sort {
    fn run<T: Send>(
        self,
        pool: &ThreadPool,
        v: &mut [T],
        compare: &(dyn Fn(&T, &T) -> Ordering + Sync),
    ) {
        pool.install(|| match self {
            Sort::Stable => v.par_sort_by(compare),
            Sort::Unstable => v.par_sort_unstable_by(compare),
        });
    }
}

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Random,
    NearlySorted,
    FewKeys,
    Sawtooth,
    Sorted,
    Reversed,
    ReversedWithTies,
    NearlyReversed,
    OneKeyMostly,
    Jittered,
    RandomTail,
    OrganPipe,
}

const PATTERNS: [Pattern; 12] = {
    use Pattern::*;
    [
        Random,
        NearlySorted,
        FewKeys,
        Sawtooth,
        Sorted,
        Reversed,
        ReversedWithTies,
        NearlyReversed,
        OneKeyMostly,
        Jittered,
        RandomTail,
        OrganPipe,
    ]
};

fn keys(pattern: Pattern, len: usize) -> Vec<u32> {
    let mut rng = SmallRng::seed_from_u64(len as u64);
    let len = len as u32;
    let key = |i: u32| {
        let any = rng.next_u32() % len;
        let stray = rng.next_u32() % 50 == 0;
        match pattern {
            Pattern::Sorted => i / 2,
            Pattern::Reversed => len - i,
            Pattern::ReversedWithTies => (len - i) / 3,
            Pattern::FewKeys => any % 5,
            Pattern::Sawtooth => i % (len / 7 + 1),
            Pattern::Jittered => i + any % 9,
            Pattern::OrganPipe => i.min(len - i),
            Pattern::NearlySorted if !stray => i,
            Pattern::NearlyReversed if !stray => len - i,
            Pattern::OneKeyMostly if !stray => len / 2,
            Pattern::RandomTail if i < len - len / 40 => i,
            _ => any,
        }
    };
    (0..len).map(key).collect()
}

/// An item that notices being lost, duplicated, replaced by a stale copy, or shared by two threads.
struct Item<'a, const PAD: usize> {
    key: u32,
    /// Its index in the input.
    id: u32,
    compared: Cell<u32>,
    record: &'a Record,
    padding: [u64; PAD],
}

/// The truth about one item, kept outside it.
#[derive(Default)]
struct Record {
    compared: AtomicUsize,
    in_use: AtomicBool,
    dropped: AtomicUsize,
}

impl<const PAD: usize> Item<'_, PAD> {
    fn enter(&self) {
        assert!(!self.record.in_use.swap(true, SeqCst), "item is shared");
        self.compared.set(self.compared.get() + 1);
        self.record.compared.fetch_add(1, SeqCst);
    }

    fn leave(&self) {
        self.record.in_use.store(false, SeqCst);
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.enter();
        other.enter();
        self.leave();
        other.leave();
        self.key.cmp(&other.key)
    }
}

impl<const PAD: usize> Drop for Item<'_, PAD> {
    fn drop(&mut self) {
        self.record.dropped.fetch_add(1, SeqCst);
    }
}

/// Lends `work` an item for each key, checks that all come back intact, and returns their ids.
fn with_items<const PAD: usize>(keys: &[u32], work: impl FnOnce(&mut [Item<PAD>])) -> Vec<u32> {
    let records: Vec<Record> = keys.iter().map(|_| Record::default()).collect();
    let item = |id: usize| Item {
        key: keys[id],
        id: id as u32,
        compared: Cell::new(0),
        record: &records[id],
        padding: [id as u64; PAD],
    };
    let mut items: Vec<_> = (0..keys.len()).map(item).collect();
    work(&mut items);
    for item in &items {
        let compared = item.record.compared.load(SeqCst);
        assert_eq!(item.compared.get() as usize, compared, "stale copy");
        assert_eq!(item.padding, [u64::from(item.id); PAD]);
        assert_eq!(item.record.dropped.load(SeqCst), 0);
    }
    let ids = items.into_iter().map(|item| item.id).collect();
    assert!(records.iter().all(|r| r.dropped.load(SeqCst) == 1));
    ids
}

fn stable_order(keys: &[u32]) -> Vec<u32> {
    let mut ids: Vec<u32> = (0..keys.len() as u32).collect();
    ids.sort_by_key(|&id| keys[id as usize]);
    ids
}

fn check_order<const PAD: usize>(pool: &ThreadPool, pattern: Pattern, len: usize) {
    let keys = keys(pattern, len);
    for sort in SORTS {
        let ids = with_items::<PAD>(&keys, |v| sort.run(pool, v, &Item::compare));
        let right = match sort {
            Sort::Stable => ids == stable_order(&keys),
            Sort::Unstable => ids.is_sorted_by_key(|&id| keys[id as usize]),
        };
        assert!(right, "{sort:?}, {pattern:?}, {len} items, {pool:?}");
    }
}

#[test]
fn short_slices_sort_like_std() {
    for pattern in PATTERNS {
        for len in (0..70).chain([127, 513, 1100]) {
            check_order::<LIGHT>(&pools()[1], pattern, len);
            check_order::<MEDIUM>(&pools()[1], pattern, len);
            check_order::<HEAVY>(&pools()[1], pattern, len);
        }
    }
}

#[test]
fn long_slices_sort_like_std() {
    for (i, pattern) in PATTERNS.into_iter().enumerate() {
        check_order::<LIGHT>(&pools()[1 + i % 3], pattern, LONG + 1001 * i);
    }
    for (pattern, pool) in PATTERNS.into_iter().zip(pools()) {
        check_order::<MEDIUM>(pool, pattern, LONG + 1);
        check_order::<HEAVY>(pool, pattern, LONG + 1);
    }
}

#[test]
fn every_pool_sorts_like_std() {
    for pattern in &PATTERNS[..3] {
        let input: Vec<_> = keys(*pattern, 70_001).into_iter().zip(0u32..).collect();
        let mut expected = input.clone();
        expected.sort();
        for (pool, sort) in pools()
            .iter()
            .flat_map(|pool| SORTS.map(|sort| (pool, sort)))
        {
            let mut v = input.clone();
            sort.run(pool, &mut v, &|a, b| a.0.cmp(&b.0));
            assert!(v.is_sorted_by_key(|pair| pair.0), "{pattern:?}, {pool:?}");
            if sort == Sort::Unstable {
                let mut seen = vec![false; v.len()];
                v.iter().for_each(|pair| seen[pair.1 as usize] = true);
                assert!(!seen.contains(&false), "{pattern:?}, {pool:?}");
            } else {
                assert!(v == expected, "{pattern:?}, {pool:?}");
            }
        }
    }
}

#[test]
fn an_unstable_sort_leaves_ties_in_one_order_on_every_pool() {
    // The longest is partitioned around three pivots. Many keys make it a radix sort.
    for (len, keys) in [(70_001, 50), (70_001, 5000), (600_001, 50)] {
        let key = |at: u32| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 12) % keys;
        let [alone, crowded] = [&pools()[0], &pools()[3]].map(|pool| {
            let mut v = Vec::from_iter((0..len).map(|at| (key(at), at)));
            pool.install(|| v.par_sort_unstable_by_key(|pair| pair.0));
            v
        });
        assert!(alone.is_sorted_by_key(|pair| pair.0) && alone == crowded);
    }
}

#[test]
fn one_misplaced_item_is_found_in_a_run() {
    let len = 40_000;
    for place in [1, 2, 5, len / 4, len / 2, len / 2 + 1, len - 1] {
        for (sort, reversed) in SORTS.into_iter().flat_map(|s| [(s, false), (s, true)]) {
            let mut v: Vec<usize> = (0..len).collect();
            if reversed {
                v.reverse();
            }
            v.swap(place - 1, place);
            sort.run(&pools()[2], &mut v, &usize::cmp);
            assert!(v.into_iter().eq(0..len), "{sort:?}, {place}, {reversed}");
        }
    }
}

#[test]
fn all_seven_methods_sort() {
    let words: Vec<String> = keys(Pattern::Random, 3000)
        .iter()
        .map(u32::to_string)
        .collect();
    let sorted = |sort: fn(&mut [String])| {
        let mut words = words.clone();
        sort(&mut words);
        words
    };
    let rising = sorted(|v| v.sort());
    assert_eq!(sorted(|v| v.par_sort()), rising);
    assert_eq!(sorted(|v| v.par_sort_unstable()), rising);
    assert_eq!(
        sorted(|v| v.par_sort_unstable_by_key(String::clone)),
        rising
    );
    let falling = sorted(|v| v.sort_by(|a, b| b.cmp(a)));
    assert_eq!(sorted(|v| v.par_sort_by(|a, b| b.cmp(a))), falling);
    assert_eq!(sorted(|v| v.par_sort_unstable_by(|a, b| b.cmp(a))), falling);
    let by_len = sorted(|v| v.sort_by_key(String::len));
    assert_eq!(sorted(|v| v.par_sort_by_key(String::len)), by_len);
    assert_eq!(sorted(|v| v.par_sort_by_cached_key(String::len)), by_len);
}

#[test]
fn cached_keys_are_computed_once_and_sort_stably() {
    for (pattern, pool) in PATTERNS.into_iter().zip(pools()) {
        for len in [2, 3, 100, LONG] {
            let keys = keys(pattern, len);
            let ids = with_items::<LIGHT>(&keys, |v| {
                let key = |item: &Item<LIGHT>| {
                    item.enter();
                    Box::new(item.key)
                };
                pool.install(|| v.par_sort_by_cached_key(key));
                assert!(v.iter().all(|item| item.compared.get() == 1));
            });
            assert!(ids == stable_order(&keys), "{pattern:?}, {len} items");
        }
    }
}

#[test]
fn zero_sized_items_take_no_time() {
    let mut v = [(); usize::MAX];
    let calls = AtomicUsize::new(0);
    let key = |_: &()| assert!(calls.fetch_add(1, SeqCst) < 1000);
    v.par_sort_by_key(key);
    v.par_sort_unstable_by_key(key);
    v.par_sort_by_cached_key(key);
}

/// Counts down, and panics quietly with itself at zero.
struct Fuse(AtomicIsize);

impl Fuse {
    fn burn(&self) {
        if self.0.fetch_sub(1, SeqCst) == 0 {
            panic::resume_unwind(Box::new(Fuse(AtomicIsize::new(0))));
        }
    }
}

/// Runs `work` to count its steps, then with a panic at each of about `points` of them.
fn panic_throughout<const PAD: usize>(
    keys: &[u32],
    points: isize,
    work: impl Fn(&mut [Item<PAD>], &Fuse),
) {
    let dud = Fuse(AtomicIsize::new(-1));
    with_items(keys, |v| work(v, &dud));
    let steps = -1 - dud.0.into_inner();
    for step in (0..steps).rev().step_by((steps / points).max(1) as usize) {
        with_items(keys, |v| {
            let fuse = Fuse(AtomicIsize::new(step));
            match panic::catch_unwind(AssertUnwindSafe(|| work(v, &fuse))) {
                Err(payload) => assert!(payload.is::<Fuse>()),
                // Threads that stop a scan early make the number of steps vary.
                Ok(()) => assert!(fuse.0.into_inner() >= 0, "the panic was swallowed"),
            }
        });
    }
}

fn check_panics<const PAD: usize>(patterns: &[Pattern], len: usize, points: isize) {
    for (&pattern, sort) in patterns.iter().flat_map(|p| SORTS.map(|sort| (p, sort))) {
        panic_throughout::<PAD>(&keys(pattern, len), points, |v, fuse| {
            sort.run(&pools()[2], v, &|a, b| {
                let order = a.compare(b);
                fuse.burn();
                order
            });
        });
    }
}

#[test]
fn a_panicking_comparator_loses_nothing() {
    check_panics::<LIGHT>(&PATTERNS[..4], 70, 1000);
    check_panics::<MEDIUM>(&PATTERNS[..4], 700, 15);
    check_panics::<HEAVY>(&PATTERNS[..4], 700, 15);
}

#[test]
fn a_panic_amid_shared_passes_loses_nothing() {
    check_panics::<LIGHT>(&[Pattern::FewKeys, Pattern::NearlySorted], LONG, 10);
    check_panics::<LIGHT>(&[Pattern::Random], LONG, 5);
}

#[test]
fn a_panicking_cached_key_loses_nothing() {
    struct Key<'a>(u32, &'a Fuse);
    impl Ord for Key<'_> {
        fn cmp(&self, other: &Self) -> Ordering {
            self.1.burn();
            self.0.cmp(&other.0)
        }
    }
    impl PartialOrd for Key<'_> {
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
            Some(self.cmp(other))
        }
    }
    impl PartialEq for Key<'_> {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    impl Eq for Key<'_> {}
    impl Drop for Key<'_> {
        fn drop(&mut self) {
            self.1.burn();
        }
    }
    panic_throughout::<LIGHT>(&keys(Pattern::Random, 60), 1000, |v, fuse| {
        v.par_sort_by_cached_key(|item| {
            fuse.burn();
            Key(item.key, fuse)
        });
    });
}

/// How many panics have reached the hook, caught later or not.
fn panics_reported() -> usize {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            COUNT.fetch_add(1, SeqCst);
            print(info);
        }));
    });
    COUNT.load(SeqCst)
}

fn check_liars<const PAD: usize>(len: usize) {
    /// From the number of the call, the two keys and the true answer.
    type Liar = fn(usize, [u32; 2], Ordering) -> Ordering;
    let liars: [Liar; 5] = [
        |call, _, _| (call.wrapping_mul(0x9e37_79b9) >> 13 & 1).cmp(&1),
        |call, _, truth| [truth, truth.reverse()][usize::from(call % 37 == 0)],
        |call, _, truth| if call < 40 { truth } else { Ordering::Less },
        |call, _, truth| if call < 40 { truth } else { Ordering::Equal },
        |_, keys, truth| {
            let nan = keys.iter().any(|key| key % 7 == 0);
            if nan { Ordering::Equal } else { truth }
        },
    ];
    for (i, liar) in liars.into_iter().enumerate() {
        let keys = keys(PATTERNS[i % 2], len);
        for sort in SORTS {
            let calls = AtomicUsize::new(0);
            with_items::<PAD>(&keys, |v| {
                sort.run(&pools()[i % 4], v, &|a, b| {
                    liar(calls.fetch_add(1, SeqCst), [a.key, b.key], a.compare(b))
                });
            });
            assert!(calls.into_inner() <= comparison_limit(len), "liar {i}");
        }
    }
}

#[test]
fn an_inconsistent_comparator_causes_no_panic_and_loses_nothing() {
    let before = panics_reported();
    for len in (2..70).chain([600, 2500]) {
        check_liars::<LIGHT>(len);
        check_liars::<MEDIUM>(len);
        check_liars::<HEAVY>(len);
    }
    check_liars::<LIGHT>(LONG);
    assert_eq!(panics_reported(), before);
}

fn comparison_limit(len: usize) -> usize {
    6 * len * (len.ilog2() as usize + 1)
}

/// McIlroy's adversary: values are fixed as late as possible, so that every pivot comes out small.
struct Adversary {
    values: Vec<u32>,
    fixed: u32,
    likely_pivot: usize,
    calls: usize,
}

impl Adversary {
    const OPEN: u32 = u32::MAX;

    fn compare(&mut self, a: usize, b: usize) -> Ordering {
        self.calls += 1;
        assert!(self.calls <= comparison_limit(2 * self.values.len()));
        if self.values[a] == Self::OPEN && self.values[b] == Self::OPEN {
            self.values[if a == self.likely_pivot { a } else { b }] = self.fixed;
            self.fixed += 1;
        }
        if let Some(open) = [a, b].into_iter().find(|&i| self.values[i] == Self::OPEN) {
            self.likely_pivot = open;
        }
        self.values[a].cmp(&self.values[b])
    }
}

#[test]
fn an_adversary_cannot_force_quadratic_time() {
    for (len, pool) in [(2 * LONG, &pools()[0]), (LONG, &pools()[1])] {
        for sort in SORTS {
            // Some values are fixed from the start, or the input would turn out to be sorted.
            let noise = keys(Pattern::Random, len / 2).into_iter();
            let values = noise.map(|key| if key % 2 == 0 { key } else { Adversary::OPEN });
            let adversary = Mutex::new(Adversary {
                values: values.collect(),
                fixed: len as u32,
                likely_pivot: 0,
                calls: 0,
            });
            let mut v: Vec<usize> = (0..len).collect();
            // Two items share each value, so the fallbacks have ties to keep in order.
            let slot = |i: usize| i % (len / 2);
            sort.run(pool, &mut v, &|&a, &b| {
                adversary.lock().unwrap().compare(slot(a), slot(b))
            });
            let Adversary { values, calls, .. } = adversary.into_inner().unwrap();
            let tie_break = |i| if sort == Sort::Stable { i } else { 0 };
            assert!(v.is_sorted_by_key(|&i| (values[slot(i)], tie_break(i))));
            let usual = AtomicUsize::new(0);
            sort.run(pool, &mut keys(Pattern::Random, len), &|a, b| {
                usual.fetch_add(1, SeqCst);
                a.cmp(b)
            });
            // Far more than random input takes, so the trap worked. Several threads may slip past it.
            let trapped = calls > usual.into_inner() * 5 / 4;
            assert!(
                trapped || pool.current_num_threads() > 1,
                "{sort:?}: {calls}"
            );
        }
    }
}

#[test]
fn order_in_the_input_saves_comparisons() {
    // Random input takes 15 or more.
    let per_item = [
        (Pattern::Sorted, 1),
        (Pattern::Reversed, 1),
        (Pattern::FewKeys, 6),
        (Pattern::RandomTail, 8),
        (Pattern::NearlySorted, 11),
    ];
    for (pattern, limit) in per_item {
        for sort in SORTS {
            let calls = AtomicUsize::new(0);
            sort.run(&pools()[1], &mut keys(pattern, LONG), &|a, b| {
                calls.fetch_add(1, SeqCst);
                a.cmp(b)
            });
            let calls = calls.into_inner();
            assert!(calls <= limit * LONG, "{sort:?}, {pattern:?}: {calls}");
        }
    }
}

fn check_memory<const WORDS: usize>(pool: &ThreadPool) {
    let allocated = |sort: Sort, pattern| {
        let mut v: Vec<_> = keys(pattern, LONG).iter().map(|&k| [k; WORDS]).collect();
        let work = || sort.run(pool, &mut v, &|a, b| a[0].cmp(&b[0]));
        pool.install(|| heap::usage_here(work).peak as usize)
    };
    // The pool may set itself up in its first call.
    allocated(Sort::Unstable, Pattern::Random);
    assert_eq!(allocated(Sort::Unstable, Pattern::Random), 0);
    assert_eq!(allocated(Sort::Unstable, Pattern::NearlySorted), 0);
    assert_eq!(allocated(Sort::Stable, Pattern::Reversed), 0);
    let buffer = allocated(Sort::Stable, Pattern::Random);
    assert!((1..=LONG * size_of::<[u32; WORDS]>()).contains(&buffer));
}

#[test]
fn only_stable_sorts_allocate_and_no_more_than_the_slice() {
    // With one thread, that thread's count is the whole.
    let pool = support::pool(1);
    check_memory::<1>(&pool);
    check_memory::<16>(&pool);
    check_memory::<64>(&pool);
}

/// How the bits of integers are spread. Narrower types keep the low bits.
#[derive(Clone, Copy, Debug)]
enum Spread {
    Even,
    /// As many of each magnitude.
    Skewed,
    FewWide,
    /// Clusters within clusters, which tie in one digit after another.
    Nested,
    /// Around zero, where unsigned types wrap.
    AroundZero,
    /// Around the sign bit, where signed types wrap.
    AroundSign,
    /// Up to the greatest value of a signed type.
    BelowSign,
    /// Up to the greatest value of an unsigned type.
    BelowZero,
    /// A narrow range, and one item outside it that a sample misses.
    Outlier,
    Like(Pattern),
}

impl Spread {
    fn all() -> impl Iterator<Item = Spread> {
        use Spread::*;
        let own = [
            Even, Skewed, FewWide, Nested, AroundZero, AroundSign, BelowSign, BelowZero, Outlier,
        ];
        own.into_iter().chain(PATTERNS.map(Like))
    }

    fn values(self, len: usize, bits: u32) -> Vec<u128> {
        let mut rng = SmallRng::seed_from_u64(len as u64 + u64::from(bits));
        let sign = 1u128 << (bits - 1);
        let wide: [u128; 40] = rng.random();
        let near = |rng: &mut SmallRng| rng.random_range(0..len as u128 / 20 + 2);
        let like = match self {
            Spread::Like(pattern) => keys(pattern, len),
            _ => Vec::new(),
        };
        let value = |i: usize| match self {
            Spread::Even => rng.random(),
            Spread::Skewed => rng.random::<u128>() >> (128 - rng.random_range(1..=bits)),
            Spread::FewWide => wide[rng.random_range(0..7)],
            Spread::Nested => {
                wide[i % 40] ^ rng.random::<u128>() & wide[0] & wide[1] & wide[2] & (sign / 64 - 1)
            }
            Spread::AroundZero => near(&mut rng).wrapping_sub(near(&mut rng)),
            Spread::AroundSign => (sign + near(&mut rng)).wrapping_sub(near(&mut rng)),
            Spread::BelowSign => (sign - 1).wrapping_sub(near(&mut rng)),
            Spread::BelowZero => !near(&mut rng),
            Spread::Outlier if i + 1 == len => sign + 1,
            Spread::Outlier => near(&mut rng),
            Spread::Like(_) => u128::from(like[i]).wrapping_sub(len as u128 / 3),
        };
        (0..len).map(value).collect()
    }
}

fn check_integers<I: Copy + Ord + Send + Sync>(narrow: fn(u128) -> I) {
    let bits = 8 * size_of::<I>() as u32;
    let mut rng = SmallRng::seed_from_u64(bits.into());
    for (i, spread) in Spread::all().enumerate() {
        let long = if i % 4 == 0 { 70_000 } else { 17_000 };
        for len in [2..130, 128..300, 300..3000, long..long + 64].map(|lens| rng.random_range(lens))
        {
            let input =
                Vec::from_iter(spread.values(len, bits).into_iter().map(narrow).zip(0u32..));
            let mut expected = input.clone();
            expected.sort_by_key(|pair| pair.0);
            let case = format!("{}, {spread:?}, {len} items", std::any::type_name::<I>());
            pools()[i % 4].install(|| {
                for sort in [<[I]>::par_sort, <[I]>::par_sort_unstable] {
                    let mut v = Vec::from_iter(input.iter().map(|pair| pair.0));
                    sort(&mut v);
                    assert!(v.iter().eq(expected.iter().map(|pair| &pair.0)), "{case}");
                }
                let [mut stable, mut cached, mut unstable] = [(); 3].map(|()| input.clone());
                stable.par_sort_by_key(|pair| pair.0);
                assert!(stable == expected, "{case}");
                cached.par_sort_by_cached_key(|pair| pair.0);
                assert!(cached == expected, "{case}");
                unstable.par_sort_unstable_by_key(|pair| pair.0);
                assert!(unstable.is_sorted_by_key(|pair| pair.0), "{case}");
                unstable
                    .chunk_by_mut(|a, b| a.0 == b.0)
                    .for_each(<[_]>::sort_unstable);
                assert!(unstable == expected, "{case}");
            });
        }
    }
}

macro_rules! integer_tests {
    ($($integer:ident),*) => {
        mod integers_sort_like_std {
            $(#[test]
            fn $integer() {
                super::check_integers(|value| value as $integer);
            })*
        }
    };
}

integer_tests!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

#[test]
fn a_type_that_only_looks_like_an_integer_keeps_its_own_order() {
    check_integers(|value| Reverse(value as u32));
}

#[test]
fn one_misplaced_integer_is_found_at_any_place() {
    let len = 200;
    for (place, reversed) in (1..len).flat_map(|place| [(place, false), (place, true)]) {
        let mut narrow = Vec::from_iter(0..len as i32);
        if reversed {
            narrow.reverse();
        }
        narrow.swap(place - 1, place);
        let mut wide = Vec::from_iter(narrow.iter().map(|&value| value as u64));
        narrow.par_sort_unstable();
        wide.par_sort();
        assert!(narrow.into_iter().eq(0..len as i32), "{place}, {reversed}");
        assert!(wide.into_iter().eq(0..len as u64), "{place}, {reversed}");
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum KeySort {
    Stable,
    Unstable,
    Cached,
}

const KEY_SORTS: [KeySort; 3] = [KeySort::Stable, KeySort::Unstable, KeySort::Cached];

impl KeySort {
    fn run<T: Send, K: Ord + Send>(
        self,
        pool: &ThreadPool,
        v: &mut [T],
        key: &(dyn Fn(&T) -> K + Sync),
    ) {
        pool.install(|| match self {
            KeySort::Stable => v.par_sort_by_key(key),
            KeySort::Unstable => v.par_sort_unstable_by_key(key),
            KeySort::Cached => v.par_sort_by_cached_key(key),
        });
    }
}

impl<const PAD: usize> Item<'_, PAD> {
    fn read_key(&self) -> u64 {
        self.enter();
        self.leave();
        self.key.into()
    }
}

fn check_key_order<const PAD: usize>(len: usize) {
    for (i, pattern) in PATTERNS.into_iter().enumerate() {
        let keys = keys(pattern, len);
        for sort in KEY_SORTS {
            let ids = with_items::<PAD>(&keys, |v| sort.run(&pools()[i % 4], v, &Item::read_key));
            let right = match sort {
                KeySort::Unstable => ids.is_sorted_by_key(|&id| keys[id as usize]),
                _ => ids == stable_order(&keys),
            };
            assert!(right, "{sort:?}, {pattern:?}, {len} items");
        }
    }
}

#[test]
fn items_of_any_size_sort_by_integer_keys() {
    check_key_order::<LIGHT>(3000);
    check_key_order::<MEDIUM>(3000);
    check_key_order::<HEAVY>(3000);
    // This many megabytes make the stable sort cache its keys.
    check_key_order::<HEAVY>(LONG);
}

fn check_key_panics<const PAD: usize, K: Ord + Send>(
    len: usize,
    points: isize,
    wrap: fn(u64) -> K,
) {
    for sort in KEY_SORTS {
        panic_throughout::<PAD>(&keys(Pattern::Random, len), points, |v, fuse| {
            sort.run(&pools()[2], v, &|item| {
                let key = item.read_key();
                fuse.burn();
                wrap(key)
            });
        });
    }
}

#[test]
fn a_panicking_key_loses_nothing() {
    check_key_panics::<LIGHT, _>(200, 1000, u64::from);
    check_key_panics::<MEDIUM, _>(700, 15, u64::from);
    check_key_panics::<LIGHT, _>(2 * LONG, 5, u64::from);
    check_key_panics::<HEAVY, _>(LONG, 5, u64::from);
    check_key_panics::<LIGHT, _>(70, 1000, Box::new);
}

fn check_fickle_keys<const PAD: usize>(len: usize) {
    /// From the number of the call and the true key.
    type Liar = fn(u64, u64) -> u64;
    let liars: [Liar; 4] = [
        |call, _| call.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        |call, key| if call % 37 == 0 { !key } else { key },
        |call, key| if call < 100 { key } else { 0 },
        |call, key| key << (call / 50 % 40),
    ];
    for (i, liar) in liars.into_iter().enumerate() {
        for sort in KEY_SORTS {
            let calls = AtomicUsize::new(0);
            with_items::<PAD>(&keys(Pattern::Random, len), |v| {
                sort.run(&pools()[i], v, &|item| {
                    liar(calls.fetch_add(1, SeqCst) as u64, item.read_key())
                });
            });
            assert!(
                calls.into_inner() <= 2 * comparison_limit(len),
                "{sort:?}, liar {i}"
            );
        }
    }
}

#[test]
fn an_inconsistent_key_causes_no_panic_and_loses_nothing() {
    let before = panics_reported();
    for len in [20, 130, 2500, LONG] {
        check_fickle_keys::<LIGHT>(len);
        check_fickle_keys::<MEDIUM>(len);
        check_fickle_keys::<HEAVY>(len);
    }
    assert_eq!(panics_reported(), before);
}

fn key_calls_per_item<K: Ord + Send>(sort: KeySort, wrap: fn(u64) -> K) -> usize {
    let calls = AtomicUsize::new(0);
    sort.run(&pools()[1], &mut keys(Pattern::Random, LONG), &|&key| {
        calls.fetch_add(1, SeqCst);
        wrap(key.into())
    });
    calls.into_inner() / LONG
}

#[test]
fn keys_are_computed_less_often_than_twice_a_comparison() {
    // Two keys for each comparison would be 30 or more.
    assert!(key_calls_per_item(KeySort::Stable, u64::from) <= 4);
    assert!(key_calls_per_item(KeySort::Unstable, u64::from) <= 4);
    assert!(key_calls_per_item(KeySort::Stable, Box::new) <= 18);
    assert!(key_calls_per_item(KeySort::Unstable, Box::new) <= 25);
}

#[test]
fn integer_sorts_add_less_than_a_megabyte_for_a_thread() {
    const LEN: usize = 300_000;
    fn peak<T: Send>(spread: Spread, item: fn(u128) -> T, sort: fn(&mut [T])) -> usize {
        let mut v = Vec::from_iter(spread.values(LEN, 64).into_iter().map(item));
        support::pool(1).install(|| heap::usage_here(|| sort(&mut v)).peak as usize)
    }
    for spread in [Spread::Even, Spread::AroundSign] {
        let (word, record) = (|value| value as u64, |value| [value as u64; 8]);
        let peaks = [
            peak(spread, word, |v| v.par_sort_unstable()),
            peak(spread, word, |v| v.par_sort()),
            peak(spread, word, |v| v.par_sort_unstable_by_key(|&word| word)),
            peak(spread, record, |v| {
                v.par_sort_unstable_by_key(|record| record[0])
            }),
            peak(spread, word, |v| v.par_sort_by_key(|&word| word)) - LEN * size_of::<u64>(),
        ];
        assert!(
            peaks.iter().all(|&peak| peak < 1 << 20),
            "{spread:?}: {peaks:?}"
        );
    }
}
