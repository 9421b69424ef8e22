//! The slice sorts, over sizes, item types and patterns.

use crate::{Case, Contender};
use rand::prelude::*;
use std::cmp::Ordering;
use std::rc::Rc;

/// Short inputs come in this many items' worth of variants, or the CPU would learn their branches.
const VARIED_ITEMS: usize = 100_000;

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Random,
    Sorted,
    Reversed,
    /// Sixteen distinct keys.
    FewKeys,
    /// Sorted, and then one pair swapped for every hundred items.
    NearlySorted,
    /// Ten sorted runs over the same range.
    Sawtooth,
    /// As many keys of each magnitude.
    Skewed,
}

use Pattern::*;

impl Pattern {
    fn keys(self, len: usize, rng: &mut SmallRng) -> Vec<u64> {
        let mut keys: Vec<u64> = (0..len).map(|_| rng.random()).collect();
        match self {
            Random => {}
            Sorted => keys.sort_unstable(),
            Reversed => keys.sort_unstable_by(|a, b| b.cmp(a)),
            FewKeys => keys.iter_mut().for_each(|key| *key %= 16),
            NearlySorted => {
                keys.sort_unstable();
                for _ in 0..len / 100 {
                    keys.swap(rng.random_range(..len), rng.random_range(..len));
                }
            }
            Skewed => keys
                .iter_mut()
                .for_each(|key| *key >>= rng.random_range(0..64)),
            Sawtooth => keys.chunks_mut(len / 10).for_each(<[_]>::sort_unstable),
        }
        keys
    }
}

/// What to sort.
struct Input<T> {
    item_name: &'static str,
    item: fn(u64) -> T,
    len: usize,
    pattern: Pattern,
}

type Sort<T> = fn(&mut [T]);
type Peers<T> = Vec<(&'static str, Sort<T>)>;

impl<T: Clone + 'static> Input<T> {
    /// `sorts` are tine's, std's and rayon's.
    fn case(&self, method: &str, sorts: [Sort<T>; 3]) -> Case {
        self.case_in("sorts", method, sorts, Vec::new())
    }

    fn case_in(
        &self,
        family: &'static str,
        method: &str,
        sorts: [Sort<T>; 3],
        peers: Peers<T>,
    ) -> Case {
        let &Input {
            item_name,
            item,
            len,
            pattern,
        } = self;
        let name = format!("{method} {item_name} {len} {pattern:?}");
        Case::new(family, name, move || {
            let mut rng = SmallRng::seed_from_u64(1);
            let variant = |_| pattern.keys(len, &mut rng).into_iter().map(item).collect();
            let variants: Rc<[Vec<T>]> = (0..VARIED_ITEMS.div_ceil(len)).map(variant).collect();
            let contender = |(name, sort): (_, Sort<T>)| {
                let (variants, mut turn) = (variants.clone(), 0);
                let setup = move || {
                    turn += 1;
                    variants[turn % variants.len()].clone()
                };
                Contender::with_setup(name, setup, move |mut v: Vec<T>| {
                    sort(&mut v);
                    v
                })
            };
            let names = ["tine", "sequential", "rayon"];
            names
                .into_iter()
                .zip(sorts)
                .chain(peers.clone())
                .map(contender)
                .collect()
        })
    }
}

/// One method from each of the three libraries.
macro_rules! sorts {
    ($parallel:ident, $sequential:ident $(, $argument:expr)?) => {
        [
            |v| tine::slice::ParallelSliceMut::$parallel(v $(, $argument)?),
            |v| <[_]>::$sequential(v $(, $argument)?),
            |v| rayon::slice::ParallelSliceMut::$parallel(v $(, $argument)?),
        ]
    };
}

trait Item: Clone + Send + 'static {
    fn from_key(key: u64) -> Self;
    fn compare(&self, other: &Self) -> Ordering;
}

impl Item for u64 {
    fn from_key(key: u64) -> Self {
        key
    }
    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }
}

impl Item for f64 {
    fn from_key(key: u64) -> Self {
        key as f64
    }
    fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap()
    }
}

impl Item for String {
    fn from_key(key: u64) -> Self {
        format!("{key:016x}")
    }
    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }
}

/// A record whose key is its first word.
impl<const WORDS: usize> Item for [u64; WORDS] {
    fn from_key(key: u64) -> Self {
        [key; WORDS]
    }
    fn compare(&self, other: &Self) -> Ordering {
        self[0].cmp(&other[0])
    }
}

fn add<T: Item>(
    cases: &mut Vec<Case>,
    item_name: &'static str,
    lens: &[usize],
    patterns: &[Pattern],
) {
    for &len in lens {
        for &pattern in patterns {
            let input = Input {
                item_name,
                item: T::from_key,
                len,
                pattern,
            };
            cases.push(input.case("stable", sorts!(par_sort_by, sort_by, T::compare)));
            let unstable: [Sort<T>; 3] = sorts!(par_sort_unstable_by, sort_unstable_by, T::compare);
            cases.push(input.case("unstable", unstable));
        }
    }
}

/// The radix sorts of other crates, with the feature `radix-peers`.
macro_rules! radix_peers {
    () => {
        vec![
            #[cfg(feature = "radix-peers")]
            ("rdst", |v| rdst::RadixSort::radix_sort_unstable(v)),
            #[cfg(feature = "radix-peers")]
            ("voracious", |v| {
                voracious_radix_sort::Voracious::voracious_mt(v).sort();
            }),
        ]
    };
}

fn add_integers<T: Clone + 'static>(
    cases: &mut Vec<Case>,
    (method, item_name): (&str, &'static str),
    item: fn(u64) -> T,
    sorts: [Sort<T>; 3],
    peers: Peers<T>,
) {
    let patterns = [Random, Skewed, FewKeys, NearlySorted, Reversed];
    let usual = [50_000, 2_000_000]
        .into_iter()
        .flat_map(|len| patterns.map(|pattern| (len, pattern)));
    // The longest input is slow to time, so it only comes along with the peers.
    let longest = (!peers.is_empty()).then_some((50_000_000, Random));
    for (len, pattern) in usual.chain(longest) {
        let input = Input {
            item_name,
            item,
            len,
            pattern,
        };
        cases.push(input.case_in("integer sorts", method, sorts, peers.clone()));
    }
}

fn integer_cases(cases: &mut Vec<Case>) {
    // Keeps the order of large keys, and leaves small ones distinct.
    let narrow = |key: u64| u32::try_from(key).unwrap_or((key >> 32) as u32);
    let sorts: [Sort<u32>; 3] = sorts!(par_sort_unstable, sort_unstable);
    add_integers(cases, ("unstable", "u32"), narrow, sorts, radix_peers!());
    let sorts: [Sort<u64>; 3] = sorts!(par_sort_unstable, sort_unstable);
    add_integers(cases, ("unstable", "u64"), |key| key, sorts, radix_peers!());
    let signed = |key: u64| key as i64 ^ i64::MIN;
    add_integers::<i64>(
        cases,
        ("stable", "i64"),
        signed,
        sorts!(par_sort, sort),
        vec![],
    );

    let by_key: [(_, [Sort<[u64; 2]>; 3]); 3] = [
        (
            "unstable by key",
            sorts!(par_sort_unstable_by_key, sort_unstable_by_key, first_word),
        ),
        (
            "stable by key",
            sorts!(par_sort_by_key, sort_by_key, first_word),
        ),
        (
            "cached key",
            sorts!(par_sort_by_cached_key, sort_by_cached_key, first_word),
        ),
    ];
    for (method, sorts) in by_key {
        add_integers(cases, (method, "16 bytes"), Item::from_key, sorts, vec![]);
    }
    let sorts: [Sort<[u64; 8]>; 3] = sorts!(par_sort_by_key, sort_by_key, first_word);
    add_integers(
        cases,
        ("stable by key", "64 bytes"),
        Item::from_key,
        sorts,
        vec![],
    );
}

fn first_word<const WORDS: usize>(record: &[u64; WORDS]) -> u64 {
    record[0]
}

fn mirror(number: &u64) -> u64 {
    number.reverse_bits()
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let all = [Random, Sorted, Reversed, FewKeys, NearlySorted, Sawtooth];
    let some = [Random, FewKeys, NearlySorted];
    add::<u64>(&mut cases, "u64", &[100, 2_000, 50_000, 2_000_000], &all);
    add::<f64>(&mut cases, "f64", &[500_000], &[Random]);
    add::<String>(&mut cases, "string", &[1_000, 100_000], &some);
    add::<[u64; 2]>(&mut cases, "16 bytes", &[500_000], &some);
    add::<[u64; 8]>(&mut cases, "64 bytes", &[100_000], &some);
    add::<[u64; 32]>(&mut cases, "256 bytes", &[1_000, 100_000], &some);
    for len in [1_000, 200_000] {
        let input = Input {
            item_name: "u64",
            item: u64::from_key,
            len,
            pattern: Random,
        };
        let allocating: [Sort<u64>; 3] = sorts!(par_sort_by_key, sort_by_key, u64::to_string);
        cases.push(input.case("stable text key", allocating));
        cases.push(input.case(
            "cached text key",
            sorts!(par_sort_by_cached_key, sort_by_cached_key, u64::to_string),
        ));
        cases.push(input.case(
            "cached number key",
            sorts!(par_sort_by_cached_key, sort_by_cached_key, mirror),
        ));
    }
    integer_cases(&mut cases);
    cases
}
