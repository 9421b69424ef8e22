//! Loom models of the scheduler. They run its real code.
//!
//! A lost wake-up shows as a deadlock, and a missing ordering as a race on a `Data` cell.

use super::queue::{Detached, WorkMap};
use super::unit::{Ancestry, Node, PlainFlag, Sleep, Sleeper, allow_plain_if};
use super::{Backlog, Group, Here, Job, Order, Pool, is_plain};
use loom::cell::UnsafeCell;
use loom::sync::Notify;
use loom::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use loom::sync::atomic::{AtomicBool, AtomicUsize};
use loom::thread::{self, JoinHandle};
use std::sync::Arc;

pub(crate) fn model(preemptions: usize, body: impl Fn() + Send + Sync + 'static) {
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

pub(crate) fn spawn(body: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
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

pub(crate) fn new_pool(size: usize, is_open: bool) -> Arc<Pool> {
    let pool = Pool::new(size, size, is_open, None);
    pool.make_lanes(4);
    pool
}

/// Lets waiters give their seats up.
fn allow_spares(pool: &Pool) {
    let start = |pool: Arc<Pool>, number| (spawn(move || pool.work(number)), true).1;
    pool.start_spare.get_or_init(|| Box::new(start));
}

/// Runs `body` with an open pool of `size` seats, of which these have workers.
fn with_pool(size: usize, workers: &[usize], body: impl FnOnce(&Arc<Pool>)) {
    with_pool_of_kind(true, size, workers, body);
}

fn with_pool_of_kind(is_open: bool, size: usize, workers: &[usize], body: impl FnOnce(&Arc<Pool>)) {
    with_pool_to_its_end(is_open, size, workers, |pool| {
        body(pool);
        // The pool's end has a model of its own, and would multiply the schedules of the others.
        loom::skip_branch();
    });
}

fn with_pool_to_its_end(
    is_open: bool,
    size: usize,
    workers: &[usize],
    body: impl FnOnce(&Arc<Pool>),
) {
    let pool = new_pool(size, is_open);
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
    let (first, second) = here.fork(a, &mut || Here::in_job(&mut b));
    match second {
        Some(second) => assert!(second.is_ok()),
        None => b(here),
    }
    assert!(first.is_ok());
}

/// A waiter that tries to give its seat up always gets one back, whichever share ends last.
#[test]
fn a_latch_publishes_and_brings_a_seat() {
    for sleep in [Sleep::Seated, Sleep::Seatless] {
        model(3, move || {
            // SAFETY: it has no parent, and the `Arc` outlives the shares.
            let node = unsafe { Node::new((None, Ancestry::default()), None, false) };
            let shared = Arc::new((node, [Data::default(), Data::default()]));
            let (node, theirs) = (&shared.0, shared.clone());
            // SAFETY: as above.
            let first = unsafe { node.first_share() };
            spawn(move || {
                let (pinned, ours) = (first.another(), theirs.clone());
                spawn(move || {
                    ours.1[1].bump();
                    pinned.release_keeping_seat();
                });
                theirs.0.nudge_nearest_waiter();
                theirs.1[0].bump();
                if let Some(wakeup) = first.release(true) {
                    let seat = wakeup.needs_seat.then_some(7);
                    wakeup.send(seat);
                }
            });
            let sleeper = Arc::<Sleeper>::default();
            while !node.latch.is_done() {
                // SAFETY: we wait for the signal.
                let try_to = |&sleep: &Sleep| unsafe { node.latch.fall_asleep(&sleeper, sleep) };
                if let Some(sleep) = [sleep, Sleep::Seated].into_iter().find(try_to) {
                    sleeper.parker.park(None);
                    let seat = (sleep == Sleep::Seatless).then_some(7);
                    assert_eq!(sleeper.take_signal(), Some(seat));
                }
            }
            assert_eq!(shared.1.each_ref().map(Data::bump), [2, 2]);
        });
    }
}

#[test]
fn a_fork_runs_once_whether_stolen_or_not() {
    model(1, || {
        with_pool(2, &[0], |pool| {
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
        with_pool(2, &[0], |pool| {
            let gate = Gate::default();
            pool.call(&mut |here| join(here, || gate.pass(), |_| gate.open()));
            assert_eq!(pool.steals(), 1);
        });
    });
}

#[test]
fn a_searcher_that_finds_work_passes_the_search_on() {
    model(1, || {
        with_pool_of_kind(false, 2, &[0, 1], |pool| {
            let gates = Arc::new([Gate::default(), Gate::default()]);
            let (first, second) = (gates.clone(), gates.clone());
            pool.spawn(
                Order::Lifo,
                Job::new(move || (first[0].pass(), first[1].open()).1),
            );
            pool.spawn(Order::Lifo, Job::new(move || second[0].open()));
            gates[1].pass();
        });
    });
}

#[test]
fn a_watched_call_gets_a_second_worker() {
    model(1, || {
        with_pool_of_kind(false, 2, &[0, 1], |pool| {
            let (gate, data) = (Gate::default(), Data::default());
            pool.queue_both(&mut || gate.pass(), &mut || (data.bump(), gate.open()).1);
            assert_eq!(data.bump(), 2);
        });
    });
}

/// For a thief: reports the theft, and blocks until the waiter's seat has run a spawn.
fn block_on_a_spawn(here: &Here<'_>, stolen: &Gate) {
    let ran = Arc::new(Gate::default());
    let theirs = ran.clone();
    loom::explore();
    stolen.open();
    here.pool
        .spawn(Order::Lifo, Job::new(move || theirs.open()));
    ran.pass();
}

#[test]
fn a_waiters_seat_runs_other_work_and_a_seat_comes_back() {
    model(1, || {
        // Up to the first theft, other models have covered it.
        loom::stop_exploring();
        with_pool(2, &[0, 1], |pool| {
            allow_spares(pool);
            let (stolen, data) = (Gate::default(), Data::default());
            let thief = |here: &Here<'_>| {
                block_on_a_spawn(here, &stolen);
                data.bump();
            };
            pool.call(&mut |here| join(here, || stolen.pass(), thief));
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_spare_thread_takes_the_seat_of_a_waiting_worker() {
    model(1, || {
        // Up to the first theft, other models have covered it.
        loom::stop_exploring();
        with_pool(2, &[0, 1], |pool| {
            allow_spares(pool);
            let done = Arc::new(Gate::default());
            let theirs = done.clone();
            let job = move || {
                let stolen = Gate::default();
                let thief = |here: &Here<'_>| {
                    block_on_a_spawn(here, &stolen);
                };
                Here::in_job(|here| join(here, || stolen.pass(), thief));
                theirs.open();
            };
            pool.spawn(Order::Lifo, Job::new(job));
            done.pass();
        });
    });
}

#[test]
fn a_theft_ends_plain_joins() {
    model(2, || {
        let (forks, flag) = (Arc::new(AtomicUsize::new(1)), PlainFlag::of_this_thread());
        struct Sent(PlainFlag);
        // SAFETY: this thread waits for the other.
        unsafe impl Send for Sent {}
        let (theirs, flag) = (forks.clone(), Sent(flag));
        let thief = spawn(move || {
            theirs.store(0, Relaxed);
            // SAFETY: as above.
            unsafe { { flag }.0.clear() };
        });
        allow_plain_if(true, || forks.load(Relaxed) > 0);
        thief.join().unwrap();
        assert!(!is_plain());
    });
}

#[test]
fn a_stack_with_work_stays_listed() {
    model(3, || {
        let map = Arc::new(WorkMap::new(0, 1));
        map.list(&map.stacks[0]);
        let theirs = map.clone();
        let searcher = spawn(move || theirs.unlist(&theirs.stacks[0]));
        let (job, tag) = (Job::new(|| ()), None);
        // SAFETY: only this thread owns the stack.
        unsafe { map.stacks[0].local.get() }
            .detached
            .push(Detached { job, tag });
        loom::sync::atomic::fence(loom::sync::atomic::Ordering::SeqCst);
        map.list(&map.stacks[0]);
        searcher.join().unwrap();
        assert_eq!(map.listed(0).count(), 1);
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
        with_pool(2, &[0], |pool| {
            let (stolen, helped) = (Gate::default(), Gate::default());
            let thief = |here: &Here<'_>| {
                stolen.open();
                // What follows the help is the subject of other models.
                join(
                    here,
                    || helped.pass(),
                    |_| (loom::skip_branch(), helped.open()).1,
                );
            };
            pool.call(&mut |here| join(here, || stolen.pass(), thief));
            assert_eq!(pool.steals(), 2);
        });
    });
}

#[test]
fn a_reused_lane_never_gives_a_waiter_unrelated_work() {
    model(1, || {
        // Up to the first theft, other models have covered it.
        loom::stop_exploring();
        with_pool(2, &[0], |pool| {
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
                loom::explore();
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
            assert_eq!(seat.load(Relaxed), 0);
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
    model(1, || {
        with_pool(2, &[0], |pool| {
            let data = Data::default();
            pool.call(&mut |_| scope(pool, &|| _ = data.bump(), |spawn| spawn()));
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_spawn_that_a_thief_posts_is_run_and_waited_for() {
    model(1, || {
        // Up to the first theft, other models have covered it.
        loom::stop_exploring();
        with_pool(2, &[0], |pool| {
            allow_spares(pool);
            let (data, stolen) = (Data::default(), Gate::default());
            pool.call(&mut |_| {
                // SAFETY: it is run at once.
                let group = unsafe { Group::new(pool, Order::Lifo) };
                let thief = |_: &Here<'_>| {
                    loom::explore();
                    stolen.open();
                    // SAFETY: the group waits for its jobs.
                    group.spawn(unsafe { Job::borrowing(|| _ = data.bump()) });
                };
                group.run(&mut || Here::in_job(|here| join(here, || stolen.pass(), thief)));
            });
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_call_back_reaches_a_thread_that_waits_for_another_pool() {
    model(1, || {
        with_pool(1, &[0], |far| {
            let (near, data) = (new_pool(1, true), Data::default());
            near.call(&mut |_| far.call(&mut |_| near.call(&mut |_| _ = data.bump())));
            assert_eq!(data.bump(), 2);
        });
    });
}

#[test]
fn a_closed_pool_finishes_its_spawns_and_ends() {
    model(1, || {
        let data = Arc::new(Data::default());
        with_pool_to_its_end(true, 2, &[0, 1], |pool| {
            let data = data.clone();
            pool.spawn(Order::Lifo, Job::new(move || _ = data.bump()));
        });
        assert_eq!(data.bump(), 2);
    });
}

#[test]
fn a_backlog_hands_its_value_over() {
    model(1, || {
        with_pool(2, &[0], |pool| {
            let data = Data::default();
            pool.call(&mut |here| {
                let backlog = Backlog::new(&data);
                // SAFETY: this thread drops it.
                unsafe { backlog.open(1) };
                let steal = |_: &Here<'_>| _ = backlog.steal(|locked| Some(locked.note().bump()));
                join(here, || _ = backlog.lock().note().bump(), steal);
            });
            assert_eq!(data.bump(), 3);
        });
    });
}

#[test]
fn a_substitute_runs_what_arrives_while_the_only_thread_blocks() {
    model(2, || {
        with_pool(1, &[], |pool| {
            let start = |pool: Arc<Pool>, number| {
                (spawn(move || pool.substitute(number, &drop, &drop)), true).1
            };
            pool.start_substitute.get_or_init(|| (1, Box::new(start)));
            pool.make_room_for_a_substitute();
            let gate = Arc::new(Gate::default());
            pool.call(&mut |here| {
                let (theirs, pool) = (gate.clone(), pool.clone());
                spawn(move || pool.spawn(Order::Lifo, Job::new(move || theirs.open())));
                here.blocking(&mut || gate.pass());
            });
        });
    });
}

#[test]
fn a_raised_quota_wakes_a_worker_for_waiting_work() {
    model(1, || {
        // Up to the start of the call, other models have covered it.
        loom::stop_exploring();
        with_pool_of_kind(false, 2, &[0, 1], |pool| {
            pool.set_max_active(1);
            let gate = Gate::default();
            let raise = &mut || (loom::explore(), pool.set_max_active(2), gate.pass()).2;
            pool.queue_both(raise, &mut || (loom::skip_branch(), gate.open()).1);
        });
    });
}
