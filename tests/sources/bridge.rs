use crate::support::*;
use proptest::prelude::*;
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::time::Duration;
use tine::prelude::*;

/// Long enough for other threads to join in.
fn dawdle() {
    std::thread::sleep(Duration::from_micros(20));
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
        let source =
            iter::from_fn(move || Some(receiver.recv_timeout(Duration::from_secs(30)).unwrap()));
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
                (0..earlier).for_each(|_| ran.recv_timeout(Duration::from_secs(30)).unwrap());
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
fn items_that_were_pulled_ahead_are_dropped_once_after_a_hit() {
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
        let meeting = Meeting::of(threads);
        let slow = (0..cheap + threads)
            .par_bridge()
            .filter(|&item| item >= cheap);
        pool(threads).install(|| slow.for_each(|_| meeting.attend()));
    }
}

#[test]
fn slow_items_run_at_once_after_the_source_has_blocked() {
    let meeting = Meeting::of(3);
    let source = (0..5).inspect(|_| std::thread::sleep(Duration::from_millis(3)));
    pool(3).install(|| {
        source
            .par_bridge()
            .filter(|&item| item >= 2)
            .for_each(|_| meeting.attend())
    });
}

#[test]
fn no_thread_pulls_far_ahead_or_starts_a_second_folder() {
    on_each_pool(|| {
        let (threads, open, folders) = (
            tine::current_num_threads(),
            AtomicUsize::new(0),
            AtomicUsize::new(0),
        );
        let most = if threads == 1 { 1 } else { 64 * threads };
        let source = (0..20_000).inspect(|_| assert!(open.fetch_add(1, SeqCst) < most));
        source.par_bridge().for_each_init(
            || folders.fetch_add(1, SeqCst),
            |_, item| {
                if item % 500 == 0 {
                    dawdle();
                }
                open.fetch_sub(1, SeqCst);
            },
        );
        assert!(folders.into_inner() <= threads);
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
    let pool = pool(2);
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
                assert!(start.elapsed().as_secs() < 30, "an item was held back");
                std::thread::yield_now();
            }
        };
        let source = (0..len).inspect(|&item| wait_for(item / burst * burst));
        pool.install(|| {
            source.par_bridge().for_each(|item| {
                done.fetch_add(1, SeqCst);
                wait_for(if item == stuck { len } else { 0 });
            });
        });
        assert_eq!(done.into_inner(), len);
    }
}
