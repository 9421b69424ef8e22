//! A thread limit for one loop.

use crate::seeded;
use crate::support::*;
use proptest::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::prelude::*;

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn results_are_the_sequential_ones(len in 0..20_000_usize, limit in 1..10_usize, max_len in prop_oneof![Just(1), 1..50_000_usize]) {
        for pool in pools() {
            let items = || (0..len).into_par_iter().with_max_len(max_len).with_max_threads(limit);
            assert!(pool.install(|| items().rev().collect::<Vec<_>>()).into_iter().eq((0..len).rev()));
            assert_eq!(pool.install(|| items().find_first(|item| item % 900 == 899)), (len > 899).then_some(899));
        }
    }
}

#[test]
fn exactly_that_many_threads_are_in_the_items() {
    let pool = pool(8);
    let items = || (0..120).into_par_iter().with_max_threads(3);
    type Loop<'a> = &'a (dyn Fn(&(dyn Fn() + Sync)) + Sync);
    let loops: [Loop<'_>; 3] = [
        &|item| items().for_each(|_| item()),
        &|item| {
            (0..500)
                .into_par_iter()
                .zip(items().rev())
                .step_by(2)
                .for_each(|_| item())
        },
        &|item| {
            items()
                .map_init(|| (), |_, _| item())
                .chunks(2)
                .skip(20)
                .with_max_len(1)
                .for_each(drop)
        },
    ];
    for run in loops {
        let (crowd, meeting) = (Crowd::default(), Meeting::of(3));
        pool.install(|| run(&|| crowd.during(|| (meeting.attend(), nap(100)).1)));
        assert_eq!(crowd.most.into_inner(), 3);
    }
}

#[test]
fn the_others_finish_while_one_item_is_stuck() {
    let done = AtomicUsize::new(0);
    let item = |item| match item {
        0 => eventually(|| done.load(SeqCst) == 99),
        _ => _ = done.fetch_add(1, SeqCst),
    };
    pool(8).install(|| (0..100).into_par_iter().with_max_threads(2).for_each(item));
}

#[test]
fn a_panic_or_an_error_ends_the_loop() {
    for pool in pools() {
        let endless = (0..u64::MAX).into_par_iter().with_max_threads(3);
        assert_eq!(
            pool.install(|| endless.try_for_each(|item| (item < 50).then_some(()))),
            None
        );
        let census = Census::default();
        let items: Vec<_> = (0..500).map(|item| census.make(item)).collect();
        let items = items
            .into_par_iter()
            .with_max_threads(3)
            .map(|item| if item.0 == 99 { fail("item") } else { item });
        assert_eq!(
            panic_of(|| pool.install(|| items.collect::<Vec<_>>())),
            "item"
        );
        assert_eq!(census.alive(), 0);
    }
}
