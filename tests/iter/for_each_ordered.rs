//! `for_each_ordered` and `try_for_each_ordered`.

use crate::support::*;
use crate::{seeded, stall};
use proptest::prelude::*;
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::thread;
use tine::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use tine::iter::{once, repeat, split, walk_tree_postfix, walk_tree_prefix};
use tine::prelude::*;

const ENDLESS: Range<u64> = 0..u64::MAX;

/// Runs `check` from outside the global pool, and within open and fixed pools. Under
/// [`also_from_outside_each_kind_of_pool`], only the first.
fn everywhere(check: impl Fn() + Sync) {
    match std::env::var_os("OUTSIDE_ONLY") {
        Some(_) => check(),
        None => in_both_kinds(check),
    }
}

/// [`everywhere`], but never on a pool that another test's stream may have stalled.
fn undisturbed(check: impl Fn() + Sync) {
    match std::env::var_os("OUTSIDE_ONLY") {
        Some(_) => check(),
        None => ([1, 2, 8].into_iter().flat_map(both_kinds)).for_each(|pool| pool.install(&check)),
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "starts processes")]
fn also_from_outside_each_kind_of_pool() {
    for (threads, is_open) in [("1", "1"), ("1", "0"), ("3", "1"), ("3", "0")] {
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["for_each_ordered::", "--skip", "also_from_outside"])
            .arg("--test-threads=1")
            .envs([("TINE_NUM_THREADS", threads), ("TINE_CALLER_RUNS", is_open)])
            .env("OUTSIDE_ONLY", "1")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && report.contains("... ok"),
            "{report}"
        );
    }
}

fn in_order<I: ParallelIterator>(items: I) -> Vec<I::Item> {
    let (caller, mut given) = (Rc::new(thread::current().id()), Vec::new());
    items.for_each_ordered(|item| {
        assert_eq!(thread::current().id(), *caller);
        given.push(item);
    });
    given
}

fn halves(range: Range<u64>) -> (Range<u64>, Option<Range<u64>>) {
    match range.start.midpoint(range.end) {
        middle if middle > range.start => (range.start..middle, Some(middle..range.end)),
        _ => (range, None),
    }
}

/// A source from another crate, with a driver of its own that starts on the right.
struct Backwards(Range<u64>);

impl ParallelIterator for Backwards {
    type Item = u64;

    fn drive_unindexed<C: UnindexedConsumer<u64>>(self, consumer: C) -> C::Result {
        if self.0.end - self.0.start < 5000 {
            return consumer.into_folder().consume_iter(self.0).complete();
        }
        let (left, right) = halves(self.0);
        let (reducer, first) = (consumer.to_reducer(), consumer.split_off_left());
        let (right, left) = tine::join(
            || Backwards(right.unwrap()).drive_unindexed(consumer),
            || Backwards(left).drive_unindexed(first),
        );
        reducer.reduce(left, right)
    }
}

/// An adaptor from another crate, which drives its base on some other thread.
struct Elsewhere<I>(I);

impl<I: ParallelIterator> ParallelIterator for Elsewhere<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        pools()[1].install(|| self.0.drive_unindexed(consumer))
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn items_come_in_order(len in prop_oneof![0..4_u64, 0..9000_u64], keep in 1..40_u64, slow_from in 0..9000_u64) {
        let slow = |n: &u64| if *n > slow_from { stall(*n) };
        let kept = |n: &u64| n.is_multiple_of(keep);
        let (all, some) = (Vec::from_iter(0..len), Vec::from_iter((0..len).filter(kept)));
        let text: String = all.iter().map(|n| format!("{n}\n")).collect();
        everywhere(|| {
            let items = || (0..len).into_par_iter().inspect(slow);
            assert_eq!(in_order(items()), all);
            assert_eq!(in_order(items().filter(kept)), some);
            assert_eq!(in_order(items().with_min_len(700).by_uniform_blocks(2500)), all);
            assert_eq!(in_order(items().filter(kept).chain(items())), [&some[..], &all].concat());
            assert_eq!(in_order(items().fold(Vec::new, |run, n| [run, vec![n]].concat())).concat(), all);
            assert_eq!(in_order((0..len).par_bridge().inspect(slow)), all);
            assert_eq!(in_order(split(0..len, halves).flatten_iter().inspect(slow)), all);
            assert_eq!(in_order(text.par_lines().map(|line| line.parse::<u64>().unwrap())), all);
            assert_eq!(in_order(items().intersperse(0)), items().intersperse(0).collect::<Vec<_>>());
            let separated = || items().filter(kept).intersperse(1).map(|n| n + 1);
            assert_eq!(in_order(separated()), separated().collect::<Vec<_>>());
        });
    }

    #[test]
    fn inner_items_come_in_order(lens in prop::collection::vec(prop_oneof![30 => 0..4_u64, 5 => 0..300_u64, 1 => 0..12_000_u64], 0..60)) {
        let expected = Vec::from_iter(lens.iter().flat_map(|&len| 0..len));
        let slow = |n: &u64| stall(n / 2);
        everywhere(|| {
            let lens = || lens.par_iter().copied();
            assert_eq!(in_order(lens().flat_map(|len| (0..len).into_par_iter().inspect(slow))), expected);
            assert_eq!(in_order(lens().flat_map_iter(|len| (0..len).inspect(slow))), expected);
            assert_eq!(in_order(lens().flat_map(|len| (0..len).par_bridge())), expected);
            assert_eq!(in_order(lens().flat_map(Backwards::upto)), expected);
            let thirds = |len: u64| (0..3).into_par_iter().flat_map(move |at| len * at / 3..len * (at + 1) / 3);
            assert_eq!(in_order(lens().flat_map(thirds)), expected);
        });
    }
}

impl Backwards {
    fn upto(len: u64) -> Self {
        Backwards(0..len)
    }
}

#[test]
fn trees_and_fixed_pieces_keep_their_shape() {
    let children = |n: &u64| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 3000);
    let sums = || {
        (0..9000)
            .into_par_iter()
            .with_threshold(100)
            .fold(|| 0, |a, b| a + b)
    };
    everywhere(|| {
        let (prefix, postfix) = (
            || walk_tree_prefix(1, children),
            || walk_tree_postfix(1, children),
        );
        assert_eq!(in_order(prefix()), prefix().collect::<Vec<_>>());
        assert_eq!(in_order(postfix()), postfix().collect::<Vec<_>>());
        assert_eq!(in_order(sums()), sums().collect::<Vec<_>>());
    });
}

#[test]
fn drivers_from_other_crates_keep_the_order_and_do_not_hang() {
    everywhere(|| {
        let expected = Vec::from_iter(0..30_000);
        let rows = || (0..3).into_par_iter();
        let row = |at: u64| at * 10_000..(at + 1) * 10_000;
        assert!(in_order(Backwards::upto(30_000)) == expected);
        assert!(in_order(rows().flat_map(|at| Backwards(row(at)))) == expected);
        assert!(in_order(Elsewhere(rows().flat_map(row))) == expected);
        assert!(in_order(Elsewhere(once(0).flat_map_iter(|_| 0..30_000))) == expected);
        assert!(in_order(rows().flat_map(|at| Elsewhere(row(at).into_par_iter()))) == expected);
    });
}

/// Takes some items of an endless loop with pauses, and checks how far ahead the pool gets.
#[track_caller]
fn stays_close(items: impl ParallelIterator<Item = u64>) {
    let (census, mut given) = (Census::default(), 0);
    let most = 16_000 * tine::current_num_threads() as isize;
    let stopped = items.map(|_| census.make(0)).try_for_each_ordered(|_| {
        given += 1;
        if given % 4000 == 1 {
            nap(3000);
        }
        (given < 9000 && census.alive() < most).then_some(())
    });
    assert_eq!((stopped, given, census.alive()), (None, 9000, 0));
}

#[test]
fn every_kind_of_endless_loop_stops_in_bounded_memory() {
    undisturbed(|| {
        let items = || ENDLESS.into_par_iter();
        stays_close(items());
        stays_close((0..u128::MAX).into_par_iter().map(|_| 0));
        stays_close(items().filter(|n| n % 7 == 0).intersperse(0));
        stays_close(items().chain(items()));
        stays_close(items().by_exponential_blocks());
        stays_close(items().reproducible());
        stays_close(items().flat_map(|_| ENDLESS));
        stays_close(items().flat_map(|_| 0..5));
        stays_close(items().flat_map_iter(|_| ENDLESS));
        stays_close(items().flat_map(|n| 0..u64::from(n > 20_000) * 5000));
        stays_close(once(0).flat_map(|_| items().flat_map(|_| ENDLESS)));
        stays_close(repeat(0));
        stays_close(ENDLESS.par_bridge());
        stays_close(walk_tree_prefix(0, |n| [n + 1]));
    });
}

#[test]
fn the_pool_stops_making_items_while_the_closure_waits() {
    undisturbed(|| {
        for inner in [1, 3000, u64::MAX] {
            let made = AtomicUsize::new(0);
            let items = ENDLESS.into_par_iter().flat_map(|_| 0..inner);
            let items = items.inspect(|_| _ = made.fetch_add(1, SeqCst));
            let (most, mut seen) = (16_000 * tine::current_num_threads(), 0);
            items.try_for_each_ordered(|_| {
                eventually(|| {
                    nap(5000);
                    let before = std::mem::replace(&mut seen, made.load(SeqCst));
                    assert!(seen < most);
                    seen == before
                });
                None
            });
        }
    });
}

#[test]
fn streams_that_share_a_pool_all_stay_bounded() {
    let stream = || stays_close(ENDLESS.into_par_iter().flat_map_iter(|_| ENDLESS));
    thread::scope(|threads| (0..3).for_each(|_| drop(threads.spawn(stream))));
}

#[test]
fn slow_items_are_not_made_far_ahead() {
    everywhere(|| {
        let census = Census::default();
        let make = |n| (nap(200), census.make(n)).1;
        let most = 8 * tine::current_num_threads() as isize;
        let check = |_| assert!(census.alive() <= most);
        (0..100).into_par_iter().map(make).for_each_ordered(check);
        let inner = |_| (0..).map(make);
        let first = once(0)
            .flat_map_iter(inner)
            .try_for_each_ordered(|_| Err(census.alive()));
        assert!(first.unwrap_err() < 100);
    });
}

#[test]
fn every_thread_makes_items_at_once() {
    let pools = both_kinds(8);
    // Which thread gets the first batch is a race, so it is run often.
    for pool in pools.iter().cycle().take(400) {
        let (outer, inner) = (Meeting::of(8), Meeting::of(8));
        let meet = |meeting| {
            (0..8)
                .into_par_iter()
                .map(move |_| Meeting::attend(meeting))
        };
        pool.install(|| {
            assert_eq!(in_order(meet(&outer)).len(), 8);
            let nested = (0..1).into_par_iter().flat_map(|_| meet(&inner));
            assert_eq!(in_order(nested).len(), 8);
        });
    }
}

#[test]
fn a_thread_limit_holds() {
    let crowd = Crowd::default();
    let items = (0..200).into_par_iter().with_max_threads(2);
    pool(8).install(|| in_order(items.map(|_| crowd.during(|| nap(50)))));
    assert!(crowd.most.into_inner() <= 2);
}

#[test]
fn the_closure_and_the_items_may_use_the_pool() {
    everywhere(|| {
        let yielding = |n: &u64| _ = n.is_multiple_of(1000).then(tine::yield_now);
        let items = (0..12)
            .into_par_iter()
            .flat_map_iter(|_| (0..6000).inspect(yielding));
        let mut given = 0;
        items.for_each_ordered(|n| {
            assert_eq!(n, given % 6000);
            given += 1;
            if n % 2000 == 0 {
                assert_eq!(
                    in_order((0..3).into_par_iter().flat_map(|n| 0..n)),
                    [0, 0, 1]
                );
                assert_eq!(fib(10), 55);
                tine::yield_now();
            }
        });
        assert_eq!(given, 72_000);
    });
}

#[test]
fn stages_on_threads_of_their_own_make_a_pipeline() {
    let given = watched(|| {
        let (sender, between) = mpsc::sync_channel(4);
        thread::scope(|threads| {
            let first = (0..4).into_par_iter().flat_map_iter(|_| 0..5000_u64);
            threads.spawn(move || first.for_each_ordered(|n| sender.send(n).unwrap()));
            let widen = |n| 0..if n == 2500 { 5000 } else { 1 };
            in_order(between.into_iter().par_bridge().flat_map_iter(widen))
        })
    });
    assert_eq!(given.len(), 4 * 9999);
}

#[test]
fn an_outside_caller_holds_no_seat_in_the_closure() {
    let outside = |_| assert_eq!(tine::current_thread_index(), None);
    let items = || (0..9000).into_par_iter();
    items().filter(|n| n % 3 > 0).for_each_ordered(outside);
    items()
        .take(3)
        .flat_map(|_| items())
        .for_each_ordered(outside);
}

#[test]
fn a_panic_comes_after_the_items_before_it() {
    #[track_caller]
    fn check(items: impl ParallelIterator<Item = usize>) {
        let (census, mut given) = (Census::default(), 0);
        let make = |n| {
            if n == 7000 {
                fail("item")
            } else {
                census.make(n)
            }
        };
        let take = |item: Counted| given += usize::from(item.0 == given);
        assert_eq!(panic_of(|| items.map(make).for_each_ordered(take)), "item");
        assert_eq!((given, census.alive()), (7000, 0));
    }
    everywhere(|| {
        let row = |at| at * 3000..(at + 1) * 3000;
        let rows = || (0..1 << 18).into_par_iter();
        check(rows());
        check(rows().with_threshold(100).chain(0..9));
        check(rows().flat_map(row));
        check(rows().flat_map_iter(row));
        let source = (0..).inspect(|&n| _ = (n == 7000).then(|| fail("item")));
        check(source.par_bridge());
    });
}

#[test]
fn nothing_is_given_after_a_panic_or_a_failure() {
    everywhere(|| {
        let (census, mut calls) = (Census::default(), 0);
        let row = |_| (0..5000).into_par_iter().map(|n| census.make(n));
        let items = || ENDLESS.into_par_iter().flat_map(row);
        let mut take = |item: Counted| {
            calls += 1;
            if item.0 == 4000 { Err(item) } else { Ok(()) }
        };
        assert_eq!(items().try_for_each_ordered(&mut take).unwrap_err().0, 4000);
        let take = |item| take(item).unwrap_or_else(|_| fail("closure"));
        assert_eq!(panic_of(|| items().for_each_ordered(take)), "closure");
        assert_eq!((calls, census.alive()), (8002, 0));

        let broken = |n| if n == 2 { fail("row") } else { 0..5000 };
        let rows = (0..9).into_par_iter().flat_map(broken);
        assert_eq!(panic_of(|| rows.for_each_ordered(|_| calls += 1)), "row");
        assert_eq!(calls, 18_002);
        assert_eq!(
            (0..9).into_par_iter().try_for_each_ordered(|_| Some(())),
            Some(())
        );
    });
}

#[test]
fn a_panic_past_the_failure_is_not_lost() {
    let meeting = Meeting::of(2);
    let make = |n| (meeting.attend(), (n == 1).then(|| fail("unseen")));
    let run = || {
        (0..2)
            .into_par_iter()
            .map(make)
            .try_for_each_ordered(|_| None)
    };
    assert_eq!(panic_of(|| pool(2).install(run)), "unseen");
}
