//! Where the splitter cuts, and how many folders it makes.

use crate::stall;
use crate::support::*;
use tine::prelude::*;

fn runs(items: impl ParallelIterator<Item = u64>) -> Vec<usize> {
    items
        .inspect(|item| stall(*item))
        .fold(|| 0, |len, _| len + 1)
        .collect()
}

fn halved(len: usize, threshold: usize) -> Vec<usize> {
    match len > threshold {
        true => [
            halved(len / 2, threshold),
            halved(len.div_ceil(2), threshold),
        ]
        .concat(),
        false => vec![len],
    }
}

#[test]
fn a_threshold_halves_longer_pieces_and_no_others() {
    for pool in pools() {
        for (len, threshold) in [
            (100, 100),
            (101, 100),
            (100, 99),
            (1000, 1),
            (1000, 62),
            (1000, 63),
            (0, 1),
        ] {
            let items = (0..len as u64).into_par_iter().with_threshold(threshold);
            assert_eq!(pool.install(|| runs(items.clone())), halved(len, threshold));
            assert_eq!(
                pool.install(|| runs(items.zip(0..u64::MAX).map(|pair| pair.0))),
                halved(len, threshold)
            );
        }
    }
}

#[test]
fn runs_keep_within_their_limits() {
    for pool in pools() {
        for limit in [1, 2, 7, 100, 999] {
            let items = || (0..1000).into_par_iter();
            pool.install(|| {
                assert!(
                    runs(items().with_min_len(limit))
                        .iter()
                        .all(|&len| len >= limit)
                );
                assert!(
                    runs(items().with_max_len(limit))
                        .iter()
                        .all(|&len| len <= limit)
                );
                let stateful = items().map_init(|| (), |(), item| item).with_min_len(limit);
                assert!(runs(stateful).iter().all(|&len| len >= limit));
            });
        }
    }
}

#[test]
fn a_thread_that_is_not_robbed_keeps_one_folder() {
    let pool = pool(2);
    let (busy, done) = (Meeting::of(2), Meeting::of(2));
    let count = || {
        busy.attend();
        let items = || (0..100_000).into_par_iter();
        let counts = [
            runs(items()),
            runs(items().map_with((), |(), item| item).rev()),
            runs(items().flat_map(|item| vec![item])),
        ];
        done.attend();
        counts
    };
    let (counts, ()) = pool.join(count, || (busy.attend(), done.attend()).1);
    assert_eq!(counts, [[100_000]; 3]);
}

#[test]
fn float_sums_repeat_where_promised() {
    let data: Vec<f64> = (1..5000).map(|n| 1.0 / f64::from(n)).collect();
    let items = || {
        data.par_iter()
            .enumerate()
            .map(|(at, item)| (stall(at as u64), item).1)
    };
    let sums = |sum: &(dyn Fn() -> f64 + Sync)| {
        let mut bits: Vec<_> = pools()
            .iter()
            .cycle()
            .take(12)
            .map(|pool| pool.install(sum).to_bits())
            .collect();
        bits.dedup();
        bits.len()
    };
    assert_eq!(sums(&|| items().with_threshold(100).sum()), 1);
    assert_eq!(
        sums(&|| items().with_min_len(100).with_max_len(100).sum()),
        1
    );
    assert_eq!(sums(&|| pools()[0].install(|| items().sum())), 1);
}

#[test]
fn a_failed_fold_in_an_inner_loop_stops_the_threads_that_share_it() {
    let step = |(), item: usize| {
        // Long enough for another thread to join in.
        nap(if item == 0 { 5000 } else { 0 });
        (item != 3).then_some(())
    };
    let outcome = watched(move || {
        let endless = (0..1).into_par_iter().flat_map(|_| 0..usize::MAX);
        let folds = endless.try_fold(|| (), step);
        pool(3).install(|| folds.try_reduce(|| (), |(), ()| Some(())))
    });
    assert_eq!(outcome, None);
}
