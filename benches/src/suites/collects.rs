//! Collecting into each kind of collection, and iterating over those that are not slices.

use crate::Case;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::collections::{BTreeMap, HashMap, HashSet, LinkedList, VecDeque};
use std::sync::Arc;

/// A case whose parallel expression is compiled once with each library's prelude.
macro_rules! three_ways {
    ($family:expr, $name:expr, $make:expr, |$input:ident| $sequential:expr, $parallel:expr) => {
        $crate::Case::new($family, $name, move || {
            let input = std::rc::Rc::new($make);
            let [a, b, c] = [input.clone(), input.clone(), input];
            vec![
                $crate::Contender::new("tine", move || {
                    use tine::prelude::*;
                    let $input = std::hint::black_box(&*a);
                    std::hint::black_box($parallel);
                }),
                $crate::Contender::new("sequential", move || {
                    let $input = std::hint::black_box(&*b);
                    std::hint::black_box($sequential);
                }),
                $crate::Contender::new("rayon", move || {
                    use rayon::prelude::*;
                    let $input = std::hint::black_box(&*c);
                    std::hint::black_box($parallel);
                }),
            ]
        })
    };
}
pub(super) use three_ways;

fn numbers(len: usize) -> Vec<u64> {
    let mut rng = StdRng::seed_from_u64(1);
    (0..len).map(|_| rng.random::<u64>() >> 8).collect()
}

fn checked(n: &u64) -> Result<u64, String> {
    n.checked_mul(3).ok_or_else(|| format!("{n} is too large"))
}

fn is_even(n: &u64) -> bool {
    n.is_multiple_of(2)
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    // The same chain after `iter` and after `par_iter`.
    macro_rules! chain {
        ($name:literal, $large:expr, $make:expr, $($chain:tt)*) => {
            for len in [100, 10_000, $large] {
                let name = format!("{} {len}", $name);
                cases.push(three_ways!("collects", name, $make(len), |input| input.iter()$($chain)*, input.par_iter()$($chain)*));
            }
        };
    }
    const LARGE: usize = 2_000_000;
    // For work that allocates or misses the cache on every item.
    const MEDIUM: usize = 300_000;
    chain!("vec of map", LARGE, numbers, .map(|n| n * 3).collect::<Vec<_>>());
    chain!("vec of filter", LARGE, numbers, .copied().filter(is_even).collect::<Vec<_>>());
    chain!("vec of flat_map", MEDIUM, numbers, .flat_map(|&n| [n, n + 1, n + 2]).collect::<Vec<_>>());
    chain!("result of vec", LARGE, numbers, .map(checked).collect::<Result<Vec<_>, _>>().ok());
    chain!("option of vec", LARGE, numbers, .map(|n| n.checked_mul(3)).collect::<Option<Vec<_>>>());
    chain!("arc", LARGE, numbers, .map(|n| n * 3).collect::<Arc<[_]>>());
    chain!("unzip", LARGE, numbers, .map(|&n| (n, n as u32)).unzip::<_, _, Vec<_>, Vec<_>>());
    chain!("string", LARGE, numbers, .map(|n| char::from(b'a' + (n % 26) as u8)).collect::<String>());
    chain!("linked list", MEDIUM, numbers, .copied().collect::<LinkedList<_>>());
    chain!("btree map", MEDIUM, numbers, .map(|&n| (n, n)).collect::<BTreeMap<_, _>>());
    chain!("hash map", MEDIUM, numbers, .map(|&n| (n, n)).collect::<HashMap<_, _>>());
    chain!("hash set of filter", MEDIUM, numbers, .copied().filter(is_even).collect::<HashSet<_>>());
    chain!("from deque", LARGE, |len| VecDeque::from(numbers(len)), .map(|n| n & 1).sum::<u64>());
    chain!("from hash set", MEDIUM, |len| HashSet::<u64>::from_iter(numbers(len)), .map(|n| n & 1).sum::<u64>());
    for len in [100, 10_000, LARGE] {
        cases.push(three_ways!(
            "collects",
            format!("partition {len}"),
            numbers(len),
            |input| input.iter().copied().partition::<Vec<_>, _>(is_even),
            (input.par_iter().copied()).partition::<Vec<_>, Vec<_>, _>(is_even)
        ));
        cases.push(three_ways!(
            "collects",
            format!("vec of flat_map_iter {len}"),
            numbers(len / 2),
            |input| Vec::from_iter(input.iter().flat_map(|n| 0..n % 4)),
            Vec::from_par_iter(input.par_iter().flat_map_iter(|n| 0..n % 4))
        ));
    }
    cases
}
