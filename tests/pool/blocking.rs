//! `blocking`.

use crate::support::*;
use proptest::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use tine::prelude::*;
use tine::{ThreadPoolBuilder, blocking};

#[test]
fn far_more_items_than_threads_block_at_once() {
    for pool in [1, 2].into_iter().flat_map(both_kinds) {
        let (meeting, size) = (Meeting::of(64), pool.current_num_threads());
        let item = |_| {
            (
                blocking(|| meeting.attend()),
                tine::current_thread_index().unwrap(),
            )
                .1
        };
        let highest = pool.install(|| (0..64).into_par_iter().map(item).max());
        assert!(highest < Some(size));
    }
}

#[test]
fn a_producer_on_a_full_channel_completes_on_one_thread() {
    for pool in both_kinds(1) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let produce = move || (0..500).for_each(|n| blocking(|| sender.send(n).unwrap()));
        let consume = move || std::iter::from_fn(|| blocking(|| receiver.recv().ok())).sum::<u32>();
        assert_eq!(watched(move || pool.join(produce, consume)), ((), 124_750));
    }
}

#[test]
fn a_thread_that_returns_with_a_lock_waits_for_no_seat() {
    for pool in both_kinds(1) {
        let (lock, wanted) = (Mutex::new(0), Meeting::of(2));
        let holder = || {
            let mut held = lock.lock().unwrap();
            blocking(|| wanted.attend());
            *held += 1;
        };
        let other = || (wanted.attend(), *lock.lock().unwrap()).1;
        assert_eq!(pool.join(holder, other), ((), 1));
    }
}

#[test]
fn spares_have_the_pools_names_and_handlers_and_end_with_it() {
    let alive = Arc::new([(); 2].map(|()| AtomicUsize::new(0)));
    let count = |which: usize| {
        let alive = alive.clone();
        move |index| (assert_eq!(index, 0), _ = alive[which].fetch_add(1, SeqCst)).1
    };
    let builder = ThreadPoolBuilder::new()
        .num_threads(1)
        .thread_name(|index| format!("reader-{index}"));
    let pool = builder
        .start_handler(count(0))
        .exit_handler(count(1))
        .build()
        .unwrap();
    let meeting = Meeting::of(3);
    let name = |_| {
        (
            blocking(|| meeting.attend()),
            thread::current().name().unwrap().to_owned(),
        )
            .1
    };
    let names: Vec<_> = pool.install(|| (0..3).into_par_iter().map(name).collect());
    assert_eq!(names, ["reader-0"; 3]);
    pool.shutdown_and_wait();
    let [started, ended] = [0, 1].map(|which| alive[which].load(SeqCst));
    assert!(started >= 3 && started == ended, "{started}, {ended}");
}

#[test]
fn at_the_cap_and_outside_a_pool_it_only_runs_the_closure() {
    assert_eq!(blocking(|| thread::current().id()), thread::current().id());
    for (cap, is_open) in [(0, true), (3, true), (3, false)] {
        let builder = ThreadPoolBuilder::new().num_threads(2).caller_runs(is_open);
        let (pool, crowd) = (builder.max_spares(cap).build().unwrap(), Crowd::default());
        let item = |_| blocking(|| blocking(|| crowd.during(|| nap(3000))));
        pool.install(|| (0..40).into_par_iter().for_each(item));
        assert!(
            (cap + 1..=cap + 2).contains(&crowd.most.load(SeqCst)),
            "{}",
            crowd.most.load(SeqCst)
        );
    }
}

#[test]
fn after_a_panic_inside_the_pool_is_back_to_its_size() {
    for pool in both_kinds(2) {
        let item = |item| blocking(|| if item == 5 { fail("read") } else { nap(500) });
        assert_eq!(
            panic_of(|| pool.install(|| (0..20).into_par_iter().for_each(item))),
            "read"
        );
        let crowd = Crowd::default();
        pool.install(|| {
            (0..40)
                .into_par_iter()
                .for_each(|_| crowd.during(|| nap(300)))
        });
        assert!(crowd.most.load(SeqCst) <= 2);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn results_and_early_exits_are_the_sequential_ones(items in prop::collection::vec(0_u64..40, 0..60)) {
        let read = |&item: &u64| blocking(|| (nap(item % 3 * 50), item * 2).1);
        for pool in [1, 3].into_iter().flat_map(both_kinds) {
            pool.install(|| {
                let all: Vec<_> = items.par_iter().map(read).collect();
                assert_eq!(all, items.iter().map(|item| item * 2).collect::<Vec<_>>());
                let first = items.par_iter().map(read).position_first(|item| item > 70);
                assert_eq!(first, all.iter().position(|&item| item > 70));
            });
        }
    }
}
