//! Loom models of the scheduler. They run its real code.
//!
//! A lost wake-up shows as a deadlock, and a missing ordering as a race on a `Data` cell.

use super::lane::Root;
use super::latch::Latch;
use super::{Backlog, Group, Here, Job, Order, Pool};
use loom::cell::UnsafeCell;
use loom::sync::Notify;
use loom::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use loom::sync::atomic::{AtomicBool, AtomicUsize};
use loom::thread::{self, JoinHandle};
use std::sync::Arc;

fn model(preemptions: usize, body: impl Fn() + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.max_branches = 20_000;
    let body = Arc::new(body);
    // On a thread of its own, because the first one's stack is too small for the scheduler.
    model.check(move || {
        let body = body.clone();
        spawn(move || body()).join().unwrap();
    });
}

fn spawn(body: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    let thread = thread::Builder::new().stack_size(1 << 18);
    thread.spawn(body).unwrap()
}

/// Unsynchronised memory.
#[derive(Default)]
struct Data(UnsafeCell<u32>);

// SAFETY: loom reports any race, which is the point.
unsafe impl Sync for Data {}

impl Data {
    fn bump(&self) -> u32 {
        // SAFETY: loom checks the access.
        self.0.with_mut(|count| unsafe {
            *count += 1;
            *count
        })
    }
}

/// Blocks a thread as user code would.
#[derive(Default)]
struct Gate(AtomicBool, Notify);

impl Gate {
    fn open(&self) {
        self.0.store(true, Release);
        self.1.notify();
    }

    fn pass(&self) {
        while !self.0.load(Acquire) {
            self.1.wait();
        }
    }
}

/// Runs `body` with a pool of `size` seats, of which these have workers.
fn with_pool(size: usize, workers: &[usize], body: impl FnOnce(&Arc<Pool>)) {
    with_pool_to_its_end(size, workers, |pool| {
        body(pool);
        // The pool's end has a model of its own, and would multiply the schedules of the others.
        loom::skip_branch();
    });
}

fn with_pool_to_its_end(size: usize, workers: &[usize], body: impl FnOnce(&Arc<Pool>)) {
    let pool = Pool::new(size, true, None);
    // Lanes are published by std's `OnceLock`, which loom cannot see, so they are made beforehand.
    for seat in pool.seats() {
        seat.base.above().above().above().above();
    }
    let ended: Vec<_> = (workers.iter())
        .map(|&index| {
            let (pool, gate) = (pool.clone(), Arc::new(Gate::default()));
            let ended = gate.clone();
            spawn(move || {
                pool.work(index);
                gate.open();
            });
            ended
        })
        .collect();
    body(&pool);
    pool.close(workers.len());
    ended.iter().for_each(|ended| ended.pass());
}

fn join(here: &Here<'_>, a: impl FnOnce(), mut b: impl FnMut(&Here<'_>) + Send) {
    let (first, second) = here.fork(a, &mut b);
    match second {
        Some(second) => assert!(second.is_ok()),
        None => b(here),
    }
    assert!(first.is_ok());
}

#[test]
fn a_latch_publishes_and_wakes() {
    model(4, || {
        let shared = Arc::new((Latch::new(), Data::default()));
        let theirs = shared.clone();
        spawn(move || {
            theirs.0.nudge();
            theirs.1.bump();
            // SAFETY: the `Arc` keeps it alive.
            unsafe { Latch::set(&theirs.0) };
        });
        while !shared.0.is_set() {
            shared.0.sleep_unless(|| false);
        }
        assert_eq!(shared.1.bump(), 2);
    });
}

#[test]
fn a_fork_runs_once_whether_stolen_or_not() {
    model(2, || {
        with_pool(2, &[1], |pool| {
            let data = Data::default();
            data.bump();
            pool.call(&mut |here| join(here, || {}, |_| assert_eq!(data.bump(), 2)));
            assert_eq!(data.bump(), 3);
        });
    });
}

#[test]
fn a_push_reaches_a_worker_that_is_parking() {
    model(2, || {
        with_pool(2, &[1], |pool| {
            let gate = Gate::default();
            pool.call(&mut |here| join(here, || gate.pass(), |_| gate.open()));
            assert_eq!(pool.steals(), 1);
        });
    });
}

#[test]
fn a_searcher_that_finds_work_passes_the_search_on() {
    model(2, || {
        with_pool(2, &[1], |pool| {
            let (gate, searcher) = (Arc::new(Gate::default()), pool.clone());
            let theirs = gate.clone();
            pool.idle.start_searching();
            spawn(move || searcher.stop_searching(false));
            pool.spawn(Order::Lifo, Job::new(move || theirs.open()));
            gate.pass();
        });
    });
}

#[cfg(feature = "broadcast")]
#[test]
fn a_broadcast_reaches_a_worker_that_is_parking() {
    model(2, || {
        with_pool(1, &[0], |pool| {
            let gate = Arc::new(Gate::default());
            let theirs = gate.clone();
            pool.spawn_at(0, Job::new(move || theirs.open()));
            gate.pass();
        });
    });
}

#[test]
fn a_push_reaches_a_waiter_that_is_falling_asleep() {
    model(1, || {
        with_pool(2, &[1], |pool| {
            let (stolen, helped) = (Gate::default(), Gate::default());
            let thief = |here: &Here<'_>| {
                stolen.open();
                join(here, || helped.pass(), |_| helped.open());
            };
            pool.call(&mut |here| join(here, || stolen.pass(), thief));
            assert_eq!(pool.steals(), 2);
        });
    });
}

#[test]
fn a_reused_lane_never_gives_a_waiter_unrelated_work() {
    model(1, || {
        with_pool(2, &[1], |pool| {
            let (stolen, returned) = (Gate::default(), Arc::new(Gate::default()));
            let (ran, seat) = (Arc::new(Gate::default()), Arc::new(AtomicUsize::new(0)));
            let theirs = (returned.clone(), ran.clone(), seat.clone());
            let mut unrelated = Some(Job::new(move || {
                let (returned, ran, seat) = theirs;
                let note = |here: &Here<'_>| seat.store(here.index(), Relaxed);
                Here::with(|here| join(here.unwrap(), || returned.pass(), note));
                ran.open();
            }));
            // The waiter gets to see a fork that it may take, in the lane that is used next.
            let tempt = || {
                stolen.open();
                thread::yield_now();
            };
            let mut thief = |here: &Here<'_>| {
                here.pool.spawn(Order::Lifo, unrelated.take().unwrap());
                join(here, tempt, |_| {});
            };
            pool.call(&mut |here| join(here, || stolen.pass(), &mut thief));
            returned.open();
            ran.pass();
            assert_eq!(seat.load(Relaxed), 1);
        });
    });
}

#[test]
fn a_seat_passes_between_a_guest_and_its_worker() {
    model(2, || {
        with_pool(1, &[0], |pool| {
            let shared = Arc::new((Data::default(), Gate::default()));
            pool.call(&mut |here| {
                let theirs = shared.clone();
                let job = Job::new(move || {
                    assert_eq!(theirs.0.bump(), 2);
                    theirs.1.open();
                });
                here.pool.spawn(Order::Lifo, job);
                shared.0.bump();
            });
            shared.1.pass();
        });
    });
}

#[test]
fn two_callers_share_one_seat() {
    model(1, || {
        with_pool(1, &[0], |pool| {
            let shared = Arc::new((pool.clone(), Data::default(), Gate::default()));
            let theirs = shared.clone();
            spawn(move || {
                theirs.0.call(&mut |_| _ = theirs.1.bump());
                theirs.2.open();
            });
            pool.call(&mut |_| _ = shared.1.bump());
            shared.2.pass();
            assert_eq!(shared.1.bump(), 3);
        });
    });
}

/// Runs `body` in a new group. What it spawns, with the function that it gets, has run on return.
fn scope(pool: &Pool, job: &(dyn Fn() + Sync), body: impl Fn(&dyn Fn())) {
    // SAFETY: it is run at once.
    let group = unsafe { Group::new(pool, Order::Lifo) };
    // SAFETY: the group waits for its jobs.
    let spawn = || group.spawn(unsafe { Job::borrowing(job) });
    group.run(&mut || body(&spawn));
}

#[test]
fn a_group_waits_for_a_spawn_whether_stolen_or_not() {
    model(2, || {
        with_pool(2, &[1], |pool| {
            let data = Data::default();
            pool.call(&mut |_| scope(pool, &|| _ = data.bump(), |spawn| spawn()));
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_spawn_from_another_lane_reaches_a_worker() {
    model(1, || {
        with_pool(2, &[1], |pool| {
            let (data, started) = (Data::default(), Gate::default());
            let job = || {
                started.open();
                data.bump();
            };
            let body = |spawn: &dyn Fn()| {
                Here::with(|here| here.unwrap().in_new_lane(Root::None, |_| spawn()));
                started.pass();
            };
            pool.call(&mut |_| scope(pool, &job, body));
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_call_back_reaches_a_thread_that_waits_for_another_pool() {
    model(2, || {
        with_pool(1, &[0], |far| {
            let (near, data) = (Pool::new(1, true, None), Data::default());
            near.seats()[0].base.above();
            near.call(&mut |_| far.call(&mut |_| near.call(&mut |_| _ = data.bump())));
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_closed_pool_finishes_its_spawns_and_ends() {
    model(1, || {
        let data = Arc::new(Data::default());
        with_pool_to_its_end(2, &[0, 1], |pool| {
            let data = data.clone();
            pool.spawn(Order::Lifo, Job::new(move || _ = data.bump()));
        });
        assert_eq!(data.bump(), 2);
    });
}

#[test]
fn a_backlog_hands_its_value_over() {
    model(2, || {
        with_pool(2, &[1], |pool| {
            let data = Data::default();
            pool.call(&mut |here| {
                let backlog = Backlog::new(Some(&data), 1);
                let keep = |data, len| (Some((data, len)), Data::bump(data));
                join(here, || _ = backlog.take(keep), |_| _ = backlog.steal(keep));
            });
            assert_eq!(data.bump(), 3);
        });
    });
}
