//! Ordered streaming.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::prelude::*;

/// Runs `check` inside each pool, and from outside the global one.
fn everywhere(check: impl Fn() + Sync) {
    pools().iter().for_each(|pool| pool.install(&check));
    check();
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn results_come_in_order_within_the_window(len in 0..3000_u64, window in prop_oneof![1..5_usize, 1..3000_usize, Just(usize::MAX)], slow_from in 0..3000_u64) {
        everywhere(|| {
            let read = Rc::new(Cell::new(0_usize));
            let source = (0..len).inspect(|_| read.update(|read| read + 1));
            let map = |item| {
                if item > slow_from { stall(item) }
                assert!(tine::current_thread_index().is_some());
                item * 3
            };
            let given = source.par_map_ordered(window, map, |results| {
                let check = |(at, result)| assert!(result == at as u64 * 3 && read.get() - at <= window);
                results.enumerate().map(check).count()
            });
            assert_eq!(given as u64, len);
        });
    }
}

#[test]
fn stopping_early_ends_an_endless_source_and_leaks_nothing() {
    everywhere(|| {
        let (census, mapped) = (Census::default(), AtomicUsize::new(0));
        let map = |item: Counted| {
            stall(mapped.fetch_add(1, SeqCst) as u64);
            item
        };
        let source = (0..).map(|item| census.make(item));
        let found = source.par_map_ordered(32, map, |results| results.nth(500).map(|item| item.0));
        assert_eq!((found, census.alive()), (Some(500), 0));
        assert!(mapped.into_inner() <= 532);
    });
}

#[test]
fn a_panic_comes_after_the_results_before_it() {
    everywhere(|| {
        let (census, mut given) = (Census::default(), 0);
        let source = || (0..).map(|item| census.make(item));
        let map = |item: Counted| if item.0 == 700 { fail("map") } else { item };
        assert_eq!(
            panic_of(
                || source().par_map_ordered(64, map, |results| results.for_each(|_| given += 1))
            ),
            "map"
        );
        assert_eq!(given, 700);
        assert_eq!(
            panic_of(|| source().map(map).par_map_ordered(
                64,
                |item| item,
                |results| results.count()
            )),
            "map"
        );
        let consume =
            |results: &mut dyn Iterator<Item = Counted>| results.next().map(|_| fail("consume"));
        assert_eq!(
            panic_of(|| source().par_map_ordered(64, map, consume)),
            "consume"
        );
        assert_eq!(census.alive(), 0);
    });
}

#[test]
fn a_panic_past_where_the_consumer_stopped_is_not_lost() {
    let meeting = Meeting::of(2);
    let map = |item| {
        meeting.attend();
        if item == 1 {
            fail("unseen")
        }
    };
    let stream = || (0..2).par_map_ordered(2, map, |results| results.next());
    assert_eq!(panic_of(|| pool(2).install(stream)), "unseen");
}

#[test]
fn every_thread_maps_at_once() {
    let meeting = Meeting::of(8);
    let stream = || (0..8).par_map_ordered(8, |_| meeting.attend(), |results| results.count());
    assert_eq!(pool(8).install(stream), 8);
}

#[test]
fn an_outside_caller_holds_no_seat_in_its_source_or_consumer() {
    let outside = |_: &u64| assert_eq!(tine::current_thread_index(), None);
    let count = (0..5000).inspect(outside).par_map_ordered(
        100,
        |item| item,
        |results| results.inspect(outside).count(),
    );
    assert_eq!(count, 5000);
}
