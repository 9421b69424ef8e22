//! Checks that need no unwinding, no thread and no clock. Each exported one runs under Node too.

use std::collections::{BTreeMap, HashSet};
use std::sync::mpsc;
use tine::prelude::*;

fn fib(n: u32) -> u64 {
    if n < 2 {
        return n.into();
    }
    let (a, b) = tine::join(|| fib(n - 1), || fib(n - 2));
    a + b
}

#[unsafe(no_mangle)]
pub extern "C" fn check_joins_and_scopes() {
    assert_eq!(fib(20), 6765);
    let mut slots = [0; 3];
    let [first, second, third] = &mut slots;
    tine::scope(|scope| scope.spawn(|scope| scope.spawn(|_| *first = 1)));
    tine::scope_fifo(|scope| scope.spawn_fifo(|_| *second = 2));
    tine::in_place_scope(|scope| scope.spawn(|_| *third = 3));
    assert_eq!(slots, [1, 2, 3]);
    assert_eq!(tine::fork_scope(|scope| scope.fork(|| fib(10)).join()), 55);
}

#[unsafe(no_mangle)]
pub extern "C" fn check_iterators() {
    let numbers = || (0..50_000_u64).into_par_iter();
    assert_eq!(numbers().sum::<u64>(), 1_249_975_000);
    assert_eq!(numbers().with_max_threads(2).max(), Some(49_999));
    assert_eq!(numbers().find_first(|n| n * n > 99), Some(10));
    let odd: Vec<_> = numbers().filter(|n| n % 2 == 1).collect();
    assert!(odd.into_iter().eq((1..50_000).step_by(2)));
    let last: BTreeMap<_, _> = numbers().map(|n| (n % 2, n)).collect();
    assert_eq!(last, BTreeMap::from([(0, 49_998), (1, 49_999)]));
    let words: HashSet<_> = "a b a".par_split_whitespace().collect();
    assert_eq!(words, HashSet::from(["a", "b"]));
    assert_eq!((0..1000).par_bridge().sum::<u32>(), 499_500);
    let sums = numbers().prefix_scan(|a, b| a + b);
    assert_eq!(sums[..4], [0, 1, 3, 6]);
    assert!((0..500).par_map_ordered(8, |n| n + 1, |results| results.eq(1..501)));
}

#[unsafe(no_mangle)]
pub extern "C" fn check_extensions() {
    let rows = |n| n * 5000..(n + 1) * 5000;
    let mut expected = 0..15_000;
    let items = (0..3).into_par_iter().flat_map(rows);
    items.for_each_ordered(|n| assert_eq!(Some(n), expected.next()));
    assert!(expected.is_empty());
    let pairs = rows(0).into_par_iter().cartesian_product(1..=2);
    let sums = pairs.reduce_by_key(|a, b| a + b);
    assert!(sums.len() == 5000 && sums.iter().all(|&(_, sum)| sum == 3));
    let count = tine::PerThread::new(|| 0);
    let add = || count.with(|count| *count += 1);
    tine::join!(add, add, add);
    assert_eq!(count.into_iter().sum::<u32>(), 3);
}

#[unsafe(no_mangle)]
pub extern "C" fn check_sorts() {
    let mut stable: Vec<u32> = (0..40_009).map(|n| n * 7919 % 40_009).collect();
    let mut unstable = stable.clone();
    stable.par_sort();
    unstable.par_sort_unstable();
    assert_eq!(stable, unstable);
    assert!(stable.into_iter().eq(0..40_009));
}

#[unsafe(no_mangle)]
pub extern "C" fn check_detached_work() {
    let (sender, receiver) = mpsc::channel();
    tine::spawn(move || sender.send(()).unwrap());
    while receiver.try_recv().is_err() {
        tine::yield_now();
    }
    assert_eq!(tine::submit(|| fib(10)).join().unwrap(), 55);
}

/// Where there are no threads, asking for one is an error.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
pub extern "C" fn check_refused_threads() {
    assert_eq!(tine::current_num_threads(), 1);
    assert!(tine::ThreadPoolBuilder::new().build().is_err());
    let executor = tine::executor::ThreadPoolExecutor::builder().build();
    assert!(executor.unwrap().execute(|| ()).is_err());
}
