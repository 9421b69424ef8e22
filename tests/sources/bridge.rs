use crate::shared::both_kinds;
use crate::shared::{Crowd, HANG, nap};
use crate::support::{Census, Counted, Meeting, assert_fails, fail, lengths, seeded};
use proptest::prelude::*;
use std::cell::RefCell;
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, mpsc};
use tine::prelude::*;
use tine::{ThreadPool, Yield};

fn on_pools_of(threads: usize, check: impl Fn() + Sync) {
    (both_kinds(threads).iter()).for_each(|pool| pool.install(&check));
}

fn on_each_pool(check: impl Fn() + Sync) {
    static POOLS: LazyLock<[[ThreadPool; 2]; 4]> = LazyLock::new(|| [1, 2, 3, 8].map(both_kinds));
    (POOLS.iter().flatten()).for_each(|pool| pool.install(&check));
}

/// Long enough for other threads to join in.
fn dawdle() {
    nap(20);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_item_comes_once_and_none_is_asked_for_after_the_end(len in lengths(), spacing in 20..200_usize) {
        on_each_pool(|| {
            let mut calls = 0;
            let unfused = iter::from_fn(|| {
                calls += 1;
                (calls != len + 1).then_some(calls)
            });
            let slowed = unfused.par_bridge().inspect(|item| if item % spacing == 1 { dawdle() });
            let mut items: Vec<_> = slowed.collect();
            items.sort_unstable();
            assert_eq!((items, calls), (Vec::from_iter(1..=len), len + 1));
        });
    }
}

#[test]
fn a_source_may_wait_for_its_last_item_to_be_run() {
    on_each_pool(|| {
        let (sender, receiver) = mpsc::channel();
        sender.send(0).unwrap();
        let source = iter::from_fn(move || Some(receiver.recv_timeout(HANG).unwrap()));
        let replies = source
            .take(2000)
            .par_bridge()
            .map(|item| sender.send(item + 1));
        assert_eq!(replies.count(), 2000);
    });
}

#[test]
fn a_fast_source_may_stop_until_all_its_items_have_run() {
    on_each_pool(|| {
        let (run, ran) = mpsc::channel();
        let source = (1..=200_000).inspect(move |item| {
            if item % 20_011 == 0 {
                let earlier = if *item == 20_011 { 20_010 } else { 20_011 };
                (0..earlier).for_each(|_| ran.recv_timeout(HANG).unwrap());
            }
        });
        assert_eq!(source.par_bridge().map(|_| run.send(())).count(), 200_000);
    });
}

#[test]
fn items_may_wait_for_earlier_ones() {
    on_each_pool(|| {
        let finished = AtomicUsize::new(0);
        (0..30_000).par_bridge().for_each(|item| {
            while item % 1000 == 999 && finished.load(SeqCst) < item {
                std::thread::yield_now();
            }
            finished.fetch_add(1, SeqCst);
        });
        assert_eq!(finished.into_inner(), 30_000);
    });
}

#[test]
fn each_item_is_dropped_once_after_a_hit() {
    on_each_pool(|| {
        let (census, items) = Census::of(100_000);
        let hit = items.into_iter().par_bridge().any(|item| item.id == 90_000);
        assert!(hit);
        census.assert_each_dropped_once();
    });
}

#[test]
fn slow_items_run_at_once_even_after_many_cheap_ones() {
    for (threads, cheap) in [(2, 0), (8, 0), (2, 200_000), (8, 200_000)] {
        on_pools_of(threads, || {
            let meeting = Meeting::of(threads);
            let slow = (0..cheap + threads)
                .par_bridge()
                .filter(|&item| item >= cheap);
            slow.for_each(|_| meeting.attend());
        });
    }
}

#[test]
fn slow_items_run_at_once_after_the_source_has_blocked() {
    on_pools_of(3, || {
        let meeting = Meeting::of(3);
        let source = (0..5).inspect(|_| nap(3000));
        source
            .par_bridge()
            .filter(|&item| item >= 2)
            .for_each(|_| meeting.attend())
    });
}

#[test]
fn no_thread_pulls_ahead() {
    on_each_pool(|| {
        let (threads, open) = (tine::current_num_threads(), AtomicUsize::new(0));
        let source = (0..20_000).inspect(|_| assert!(open.fetch_add(1, SeqCst) < threads));
        source.par_bridge().for_each(|item| {
            if item % 500 == 0 {
                dawdle();
            }
            open.fetch_sub(1, SeqCst);
        });
    });
}

#[test]
fn threads_that_come_and_go_start_few_folders() {
    on_pools_of(2, || {
        let source = (0..200).inspect(|_| nap(1000));
        let sizes = source.par_bridge().fold(
            || 0,
            |size, _| {
                nap(100);
                size + 1
            },
        );
        let sizes: Vec<usize> = sizes.collect();
        assert_eq!(sizes.iter().sum::<usize>(), 200);
        // Patience doubles with every two folders, so this many would take minutes.
        assert!(sizes.len() < 40, "{} folders", sizes.len());
    });
}

/// Stops and resumes one source 20 times. Each item that has left it must have reached a closure.
macro_rules! assert_resumes {
    (|$items:ident, $goes_on:ident| $stop:expr) => {
        on_each_pool(|| {
            for spacing in [3, 400] {
                let (mut source, seen) = (0_usize.., AtomicUsize::new(0));
                for _ in 0..20 {
                    let last = source.start + 10 * spacing;
                    let $goes_on = |item: usize| item < last;
                    let $items = source.by_ref().par_bridge().inspect(|item| {
                        seen.fetch_add(1, SeqCst);
                        if item % spacing == 0 {
                            dawdle();
                        }
                    });
                    let _ = $stop;
                    assert_eq!(seen.load(SeqCst), source.start, stringify!($stop));
                }
            }
        })
    };
}

#[test]
fn no_item_is_lost_when_a_consumer_stops() {
    assert_resumes!(|items, ok| items.try_for_each(|item| ok(item).then_some(())));
    assert_resumes!(|items, ok| items.all(ok));
    assert_resumes!(|items, ok| items.find_first(|&item| !ok(item)));
    assert_resumes!(|items, ok| items
        .map(|item| ok(item).then_some(item))
        .try_reduce_with(|a, b| Some(a.max(b))));
    assert_resumes!(|items, ok| items
        .map(|item| ok(item).then_some(item))
        .collect::<Option<Vec<_>>>());
    assert_resumes!(|items, ok| items
        .map(|item| Some(ok(item).then_some(item)))
        .collect::<Option<Option<Vec<_>>>>());
}

#[test]
fn no_item_is_lost_when_an_adaptor_stops() {
    assert_resumes!(|items, _ok| items.take_any(30).count());
    assert_resumes!(|items, _ok| items.take_any(0).count());
    assert_resumes!(|items, ok| items.take_any_while(|&item| ok(item)).count());
    assert_resumes!(|items, ok| items
        .map(|item| ok(item).then_some(item))
        .while_some()
        .count());
    assert_resumes!(|items, ok| items
        .try_fold(|| (), |(), item| ok(item).then_some(()))
        .count());
    assert_resumes!(|items, ok| items.intersperse(0).panic_fuse().all(ok));
    assert_resumes!(|items, ok| items.flat_map(|item| vec![item; 3]).all(ok));
    assert_resumes!(|items, ok| items.flat_map_iter(|item| [item; 3]).all(ok));
}

#[test]
fn an_item_is_run_even_if_the_consumer_fills_while_it_is_pulled() {
    // The second item leaves the source only when the first has failed.
    macro_rules! check {
        (|$items:ident| $stop:expr) => {
            on_pools_of(2, || {
                let (pulling, seen) = (Meeting::of(2), AtomicUsize::new(0));
                let source = (0..2).inspect(|&item| {
                    if item == 1 {
                        pulling.attend();
                        nap(20_000);
                    }
                });
                let $items = source.par_bridge().map(|item| {
                    seen.fetch_add(1, SeqCst);
                    pulling.attend();
                    (item > 0).then_some(item)
                });
                let _ = $stop;
                assert_eq!(seen.into_inner(), 2, stringify!($stop));
            })
        };
    }
    check!(|items| items.try_for_each(|item| item.map(drop)));
    check!(|items| items.collect::<Option<Vec<_>>>());
    check!(|items| items.map(Some).collect::<Option<Option<Vec<_>>>>());
    check!(|items| items.while_some().count());
    check!(|items| items.take_any(1).count());
    check!(|items| items.intersperse(None).while_some().count());
}

#[test]
fn a_failure_on_any_thread_stops_them_all() {
    // One item for each thread, and so for each place in the order of the folders. The source is
    // endless, and the folders before the failing one are never full.
    macro_rules! check {
        (|$results:ident| $first_error:expr) => {
            on_pools_of(4, || {
                for failing in 0..4 {
                    let meeting = Meeting::of(4);
                    let $results = (0_u64..).par_bridge().map(|item| {
                        meeting.attend();
                        if item == failing { Err(item) } else { Ok(()) }
                    });
                    assert_eq!($first_error, Err(failing));
                }
            })
        };
    }
    check!(|results| results.try_for_each(|result| result));
    check!(|results| results.collect::<Result<(), _>>());
    check!(|results| results.find_first(Result::is_err).unwrap());
    check!(|results| results
        .flat_map(|result| vec![result; 3])
        .try_for_each(|result| result));
    check!(|results| results
        .try_fold(|| (), |(), result| result)
        .collect::<Result<(), _>>());
}

#[test]
fn a_source_may_be_fed_by_its_own_items() {
    const LEN: usize = 3000;
    for threads in [2, 32] {
        on_pools_of(threads, || {
            let (sender, receiver) = mpsc::channel();
            sender.send(0).unwrap();
            let source = iter::from_fn(move || Some(receiver.recv_timeout(HANG).unwrap()));
            let visit = |&node: &usize| {
                if node % 7 == 0 {
                    dawdle();
                }
                (2 * node + 1..LEN.min(2 * node + 3)).for_each(|child| sender.send(child).unwrap());
            };
            let total: usize = source.take(LEN).par_bridge().inspect(visit).sum();
            assert_eq!(total, (0..LEN).sum());
        });
    }
}

#[test]
fn a_wait_on_another_pool_never_runs_one_item_inside_another() {
    thread_local!(static BUSY: RefCell<()> = const { RefCell::new(()) });
    for other in both_kinds(2) {
        on_pools_of(2, || {
            // The second thread is kept busy, so only the one that waits can find the helper.
            let (start, end) = (Meeting::of(2), Meeting::of(2));
            let run = |_| BUSY.with_borrow_mut(|()| other.install(|| nap(1000)));
            tine::scope(|scope| {
                scope.spawn(|_| [&start, &end].into_iter().for_each(Meeting::attend));
                start.attend();
                assert_eq!((0..30).par_bridge().map(run).count(), 30);
                end.attend();
            });
        });
    }
}

#[test]
fn a_thread_that_waits_for_the_source_goes_back_to_the_pool() {
    on_pools_of(2, || {
        let (joined, blocked, helped) = (Meeting::of(2), Meeting::of(2), Meeting::of(2));
        // The third pull needs the thread that has run the second item, and then waits for the lock.
        let source = (0..3).inspect(|&item| {
            if item == 2 {
                blocked.attend();
                tine::scope(|scope| {
                    scope.spawn(|_| helped.attend());
                    helped.attend();
                });
            }
        });
        let run = |item| {
            joined.attend();
            if item == 1 {
                blocked.attend();
            }
        };
        assert_eq!(source.par_bridge().map(run).count(), 3);
    });
}

#[test]
fn a_yield_never_runs_one_item_inside_another() {
    thread_local!(static BUSY: RefCell<()> = const { RefCell::new(()) });
    on_each_pool(|| {
        let run =
            |_| BUSY.with_borrow_mut(|()| while tine::yield_local() == Some(Yield::Executed) {});
        assert_eq!((0..2000).par_bridge().map(run).count(), 2000);
    });
}

#[test]
fn slow_items_that_yield_are_shared() {
    on_pools_of(2, || {
        let crowd = Crowd::default();
        let source = (0..5000).take_while(|_| crowd.most.load(SeqCst) < 2);
        source.par_bridge().for_each(|_| {
            while tine::yield_now() == Some(Yield::Executed) {}
            crowd.during(|| nap(2000));
        });
        assert_eq!(crowd.most.into_inner(), 2);
    });
}

#[test]
fn a_bridge_may_run_under_a_yield() {
    on_pools_of(3, || {
        let (sender, receiver) = mpsc::channel();
        tine::spawn(move || {
            let source = (0..50).inspect(|_| nap(500));
            sender
                .send(source.par_bridge().inspect(|_| dawdle()).count())
                .unwrap();
        });
        tine::yield_local();
        assert_eq!(receiver.recv_timeout(HANG), Ok(50));
    });
}

#[test]
fn the_source_and_the_items_may_call_parallel_code_and_yield() {
    let nested = |len: usize| {
        let step = |_: &usize| _ = tine::yield_now();
        (0..len).into_par_iter().inspect(step).count() + (0..len).par_bridge().inspect(step).count()
    };
    on_each_pool(|| {
        let total: usize = (0..40).map(nested).par_bridge().map(nested).sum();
        assert_eq!(total, 4 * (0..40).sum::<usize>());
        let flat = (0..40)
            .into_par_iter()
            .flat_map(|len| (0..len).par_bridge());
        assert_eq!(flat.count(), (0..40).sum());
    });
}

#[test]
fn a_hit_an_error_or_a_panic_ends_an_endless_source() {
    on_each_pool(|| {
        let endless = || {
            (0_u64..).par_bridge().inspect(|&item| {
                if item < 60 {
                    dawdle()
                }
            })
        };
        assert_eq!(endless().find_any(|&item| item == 50), Some(50));
        assert_eq!(endless().find_first(|&item| item == 50), Some(50));
        assert_eq!(
            endless().try_for_each(|item| if item == 50 { Err(item) } else { Ok(()) }),
            Err(50)
        );
        assert_eq!(endless().take_any(50).count(), 50);
        assert_fails(|| {
            endless().for_each(|item| {
                if item == 50 {
                    fail()
                }
            })
        });
    });
}

#[test]
fn each_item_is_dropped_once_after_a_panic() {
    on_each_pool(|| {
        for in_source in [true, false] {
            let (census, items) = Census::of(100);
            let check = |item: &Counted, is_armed| {
                if is_armed && item.id == 40 {
                    fail()
                } else {
                    dawdle()
                }
            };
            let source = items.into_iter().inspect(|item| check(item, in_source));
            assert_fails(|| {
                source
                    .par_bridge()
                    .inspect(|item| check(item, !in_source))
                    .collect::<Vec<_>>()
            });
            census.assert_each_dropped_once();
        }
    });
}

#[test]
fn a_thread_that_is_stuck_in_an_item_is_no_help() {
    on_pools_of(2, || {
        // The source waits for its items to be run: after each one, or after a long burst.
        for (burst, stuck) in [
            (1, 0),
            (1, 5),
            (1, 21),
            (1, 300),
            (20_000, 3000),
            (20_000, 9001),
        ] {
            let (len, done) = (burst.max(1000) + 1, AtomicUsize::new(0));
            let wait_for = |count| {
                let start = std::time::Instant::now();
                while done.load(SeqCst) < count {
                    assert!(start.elapsed() < HANG, "an item was held back");
                    std::thread::yield_now();
                }
            };
            let source = (0..len).inspect(|&item| wait_for(item / burst * burst));
            source.par_bridge().for_each(|item| {
                done.fetch_add(1, SeqCst);
                wait_for(if item == stuck { len } else { 0 });
            });
            assert_eq!(done.into_inner(), len);
        }
    });
}
