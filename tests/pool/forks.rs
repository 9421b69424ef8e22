//! Fork/join with handles.

use crate::support::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::pool::{ForkScope, RecursiveTask, Subtasks, fork_scope};

#[test]
fn handles_are_joined_in_any_order() {
    for pool in pools() {
        for stride in [1, 7, 99] {
            pool.install(|| {
                fork_scope(|scope| {
                    let slow = |task: u64| (nap(task % 3 * 20), task).1;
                    let mut forks: Vec<_> = (0..100)
                        .map(|task| Some(scope.fork(move || slow(task))))
                        .collect();
                    for task in (0..100).map(|step| step * stride % 100) {
                        assert_eq!(forks[task as usize].take().unwrap().join(), task);
                    }
                })
            });
        }
    }
}

#[test]
fn subtasks_run_at_once() {
    let meeting = Meeting::of(8);
    let joined = pool(8).install(|| {
        fork_scope(|scope| {
            let forks: Vec<_> = (0..7).map(|_| scope.fork(|| meeting.attend())).collect();
            meeting.attend();
            forks.into_iter().map(|fork| fork.join()).count()
        })
    });
    assert_eq!(joined, 7);
}

#[test]
fn unjoined_subtasks_run_and_their_results_are_dropped() {
    for pool in pools() {
        let (census, ran) = (Census::default(), AtomicUsize::new(0));
        let task = || census.make(ran.fetch_add(1, SeqCst));
        pool.install(|| fork_scope(|scope| (0..50).for_each(|_| drop(scope.fork(task)))));
        assert_eq!((ran.into_inner(), census.alive()), (50, 0));
    }
}

#[test]
fn a_panic_comes_out_of_its_join_or_else_of_the_scope() {
    for pool in pools() {
        let joined = |scope: &ForkScope<'_, '_>| {
            let fork = scope.fork(|| fail("joined"));
            nap(300);
            panic_of(|| fork.join())
        };
        assert_eq!(pool.install(|| fork_scope(joined)), "joined");
        let dropped = || fork_scope(|scope| drop(scope.fork(|| fail("dropped"))));
        assert_eq!(panic_of(|| pool.install(dropped)), "dropped");
    }
}

#[test]
fn a_task_without_output_can_change_borrowed_data() {
    struct Fill<'a>(&'a mut [usize], usize);
    impl RecursiveTask for Fill<'_> {
        type Output = ();

        fn compute(self, subtasks: &Subtasks<Self>) {
            if let [slot] = self.0 {
                return *slot = self.1;
            }
            let part = self.0.len().div_ceil(10);
            let parts = self.0.chunks_mut(part).zip((self.1..).step_by(part));
            let forks: Vec<_> = parts
                .map(|(slots, first)| subtasks.fork(Fill(slots, first)))
                .collect();
            forks.into_iter().for_each(|fork| fork.join());
        }
    }
    for pool in pools() {
        let mut slots = vec![0; 1234];
        pool.install(|| Fill(&mut slots, 0).invoke());
        assert!(slots.into_iter().eq(0..1234));
    }
}

#[test]
fn a_forgotten_subtask_ends_before_its_scope() {
    for pool in pools() {
        let mut slots = [0; 8];
        pool.install(|| {
            tine::fork_scope(|scope| {
                for slot in &mut slots {
                    std::mem::forget(scope.fork(|| (nap(200), *slot = 1).1));
                }
            })
        });
        assert_eq!(slots, [1; 8]);
    }
}
