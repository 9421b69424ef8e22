//! `set_max_active`.

use crate::support::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::prelude::*;

#[test]
fn just_so_many_threads_run_loops_and_spawns() {
    for pool in both_kinds(6) {
        for (limit, expected) in [(2, 2), (1, 1), (99, 6), (3, 3)] {
            pool.set_max_active(limit);
            let (crowd, meeting) = (Crowd::default(), Meeting::of(expected));
            let item = || crowd.during(|| nap(200));
            pool.install(|| (0..40).into_par_iter().for_each(|_| item()));
            pool.scope(|scope| (0..40).for_each(|_| scope.spawn(|_| item())));
            assert!(
                crowd.most.load(SeqCst) <= expected,
                "{} of {limit}",
                crowd.most.load(SeqCst)
            );
            pool.install(|| (0..expected).into_par_iter().for_each(|_| meeting.attend()));
            assert_eq!(pool.current_num_threads(), 6);
        }
    }
}

#[test]
fn raising_the_limit_wakes_threads_for_work_that_is_waiting() {
    for pool in both_kinds(3) {
        pool.set_max_active(1);
        let (meeting, started) = (Meeting::of(3), AtomicUsize::new(0));
        std::thread::scope(|threads| {
            threads.spawn(|| {
                eventually(|| started.load(SeqCst) == 1);
                nap(5000);
                assert_eq!(started.load(SeqCst), 1);
                pool.set_max_active(3);
            });
            let item = |_| (started.fetch_add(1, SeqCst), meeting.attend()).1;
            pool.install(|| (0..3).into_par_iter().for_each(item));
        });
    }
}

#[test]
fn a_limit_of_zero_is_refused_and_changes_nothing() {
    let pool = pool(2);
    assert!(panic_of(|| pool.set_max_active(0)).contains("at least one thread"));
    let meeting = Meeting::of(2);
    pool.join(|| meeting.attend(), || meeting.attend());
}

#[cfg(feature = "broadcast")]
#[test]
fn a_broadcast_reaches_every_index() {
    for pool in both_kinds(4) {
        let pool = std::sync::Arc::new(pool);
        pool.set_max_active(1);
        for _ in 0..200 {
            let (sender, indices) = std::sync::mpsc::channel();
            let all = || tine::broadcast(|context| context.index());
            pool.spawn(move || sender.send(all()).unwrap());
            assert_eq!(watched(move || indices.recv().unwrap()), [0, 1, 2, 3]);
            assert_eq!(pool.install(all), [0, 1, 2, 3]);
        }
    }
}
