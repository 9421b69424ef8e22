//! What collects allocate. Only the threads of a test's own pool are counted.

use crate::heap::{Meter, Usage};
use std::collections::*;
use std::sync::Arc;
use tine::ThreadPoolBuilder;
use tine::prelude::*;

/// Measures the second run of `work`, as the first also sets up the pool.
fn usage<R>(threads: usize, work: impl Fn() -> R + Sync) -> Usage {
    let meter = Meter::make();
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let pool = builder
        .start_handler(move |_| meter.count_this_thread())
        .build();
    pool.unwrap().install(|| {
        work();
        meter.measure(&work)
    })
}

#[test]
fn the_peak_is_under_two_and_a_half_results() {
    // Just over a power of two, where doubling wastes most.
    const LEN: usize = 33_000;
    let bytes = (LEN * size_of::<usize>()) as isize;
    for (threads, max) in [(1, LEN), (2, LEN), (8, LEN), (3, LEN / 8), (2, 2)] {
        let items = || (0..LEN).into_par_iter().with_max_len(max);
        let filtered = usage(threads, || Vec::from_par_iter(items().filter(|_| true)));
        assert!(
            filtered.peak < bytes * 5 / 2,
            "{} of {bytes}",
            filtered.peak
        );
        let nested = usage(threads, || {
            Vec::from_par_iter(items().flat_map(|n| n..n + 1))
        });
        assert!(nested.peak < bytes * 5 / 2, "{} of {bytes}", nested.peak);
    }
    let items = || (0..LEN).into_par_iter().filter(|_| true);
    let tree = usage(3, || BTreeSet::from_par_iter(items()));
    let table = usage(3, || HashSet::<_>::from_par_iter(items()));
    for Usage { peak, kept, .. } in [tree, table] {
        assert!(peak < kept * 5 / 2, "{peak} of {kept}");
    }
}

#[test]
fn repeated_keys_take_no_room() {
    for threads in [1, 3] {
        let peak = |len: usize| {
            let entries = || {
                (0..len)
                    .into_par_iter()
                    .filter(|_| true)
                    .map(|n| (n % 1000, n))
            };
            let set = usage(threads, || {
                HashSet::<_>::from_par_iter(entries().map(|entry| entry.0))
            });
            set.peak
                .max(usage(threads, || HashMap::<_, _>::from_par_iter(entries())).peak)
        };
        // A run that is stolen has its own copy of the keys. The items would take 16 MB.
        assert!(peak(1_000_000) < 3_000_000, "{threads} threads");
    }
}

#[test]
fn a_known_length_is_written_in_place() {
    let items = || (0..100_000u64).into_par_iter();
    for usage in [
        usage(3, || items().collect::<Vec<_>>()),
        usage(3, || items().collect::<Arc<[_]>>()),
        usage(3, || items().map(Some).collect::<Option<Box<[_]>>>()),
        usage(3, || items().map(Ok).collect::<Result<Vec<_>, ()>>()),
        usage(3, || {
            items()
                .map(|n| (n as u32, 0u32))
                .collect::<(Vec<_>, Vec<_>)>()
        }),
    ] {
        assert!(usage.peak < 880_000, "{}", usage.peak);
    }
}

#[test]
fn an_early_error_reserves_nothing_for_a_huge_range() {
    let results = || {
        (0..1u64 << 30)
            .into_par_iter()
            .map(|n| (n < 10).then_some(n))
    };
    assert!(usage(1, || results().collect::<Option<Vec<_>>>()).peak < 1000);
}

#[test]
fn a_call_that_nobody_robs_allocates_no_more_than_std() {
    macro_rules! compare {
        ($($target:ty: $($method:ident($closure:expr))*;)*) => {$(
            let ours = usage(1, || (0..100u8).into_par_iter()$(.$method($closure))*.collect::<$target>());
            let std = usage(1, || (0..100u8)$(.$method($closure))*.collect::<$target>());
            assert!(ours.calls <= std.calls, "{}: {} > {}", stringify!($target), ours.calls, std.calls);
        )*};
    }
    compare! {
        Vec<_>: ;
        Arc<[_]>: ;
        HashSet<_>: ;
        BTreeSet<_>: ;
        LinkedList<_>: ;
        String: map(char::from);
        Option<Vec<_>>: map(Some);
        Vec<_>: filter(|n| n % 2 == 0);
        HashSet<_>: filter(|n| n % 2 == 0);
    }
    let extend =
        || Vec::<u8>::with_capacity(100).par_extend((0..100u8).into_par_iter().filter(|_| true));
    assert_eq!(usage(1, extend).calls, 1);
}
