//! Loom models of the shared iterator, on a stand-in for the pool.
//!
//! A lost wake-up or a lost helper shows as a deadlock, and a missing ordering as a race on the source.

use super::shared::Shared;
use crate::iter::plumbing::Folder;
use crate::sync::{Condvar, Mutex, lock};
use loom::cell::Cell;
use loom::thread;
use std::sync::Arc;
use std::time::Duration;

/// Gives `0..len`, and counts the calls in unsynchronised memory.
struct Source(Cell<usize>, usize, Arc<Log>);

impl Iterator for Source {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let item = self.0.replace(self.0.get() + 1);
        assert!(item <= self.1, "a pull after the end");
        self.2.pulled.lock().unwrap().push(item);
        (item < self.1).then_some(item)
    }
}

/// Its std locks are never held over a step of loom's, so they add no ordering and no schedules.
#[derive(Default)]
struct Log {
    pulled: std::sync::Mutex<Vec<usize>>,
    consumed: std::sync::Mutex<Vec<usize>>,
    pool: (Mutex<Pool>, Condvar),
    arrivals: (Mutex<usize>, Condvar),
}

#[derive(Default)]
struct Pool {
    queued: usize,
    busy: usize,
    started: usize,
}

#[derive(Clone, Copy)]
struct Plan {
    len: usize,
    threads: usize,
    patience: Duration,
    /// How many helpers land on a thread that may not join.
    declines: usize,
    /// Runs an item, and says whether the folder is then full.
    run: fn(&Log, usize) -> bool,
}

#[derive(Clone)]
struct Run {
    plan: Plan,
    shared: Arc<Shared<Source>>,
    log: Arc<Log>,
    is_full: bool,
}

impl Folder<usize> for Run {
    type Result = ();

    fn consume(mut self, item: usize) -> Self {
        self.log.consumed.lock().unwrap().push(item);
        self.is_full = (self.plan.run)(&self.log, item);
        self
    }

    fn complete(self) {}

    fn full(&self) -> bool {
        self.is_full
    }
}

impl Run {
    fn feed(&self) {
        (self.shared).feed(self.clone(), self.plan.patience, || self.spawn());
    }

    fn spawn(&self) {
        lock(&self.log.pool.0).queued += 1;
        self.log.pool.1.notify_one();
    }

    /// Runs helpers until none is queued or running.
    fn work(&self, mut finished: usize) {
        loop {
            let mut pool = lock(&self.log.pool.0);
            pool.busy -= std::mem::replace(&mut finished, 1);
            while pool.queued == 0 {
                if pool.busy == 0 {
                    return self.log.pool.1.notify_all();
                }
                pool = self.log.pool.1.wait(pool).unwrap();
            }
            (pool.queued, pool.busy) = (pool.queued - 1, pool.busy + 1);
            pool.started += 1;
            let is_declined = pool.started <= self.plan.declines;
            drop(pool);
            if is_declined {
                self.shared.decline();
            } else if self.shared.watch(|| self.spawn()) {
                self.feed();
            }
        }
    }
}

/// Checks that each pulled item is consumed once, and that the bridge ends only when it should.
fn check(preemptions: usize, plan: Plan) {
    let mut model = loom::model::Builder::new();
    // `LOOM_MAX_PREEMPTIONS` asks for a deeper search.
    model.preemption_bound.get_or_insert(preemptions);
    model.check(move || {
        let log = Arc::new(Log::default());
        let run = Run {
            plan,
            shared: Arc::new(Shared::new(Source(Cell::new(0), plan.len, log.clone()))),
            log: log.clone(),
            is_full: false,
        };
        lock(&log.pool.0).busy = 1;
        let start = |run: Run| thread::spawn(move || run.work(0));
        let threads = Vec::from_iter((1..plan.threads).map(|_| start(run.clone())));
        run.feed();
        run.work(1);
        (threads.into_iter()).for_each(|thread| thread.join().unwrap());
        assert!(run.shared.lock.is_closed(), "every thread left too soon");
        let (mut pulled, mut consumed) = (log.pulled.lock().unwrap(), log.consumed.lock().unwrap());
        pulled.retain(|&item| item < plan.len);
        consumed.sort_unstable();
        assert_eq!(*pulled, *consumed);
    });
}

const PLAIN: Plan = Plan {
    len: 3,
    threads: 2,
    patience: Duration::MAX,
    declines: 0,
    run: |_, _| false,
};

fn check_two_and_three_threads(plan: Plan) {
    check(3, plan);
    check(1, Plan { threads: 3, ..plan });
}

#[test]
fn sleepers_wake_and_each_item_runs_once() {
    check_two_and_three_threads(PLAIN);
}

#[test]
fn threads_that_leave_are_replaced() {
    let patience = Duration::ZERO;
    check_two_and_three_threads(Plan { patience, ..PLAIN });
}

#[test]
fn a_declined_helper_loses_no_item() {
    let declines = 1;
    check_two_and_three_threads(Plan { declines, ..PLAIN });
}

#[test]
fn a_full_folder_loses_no_item() {
    let run = |_: &Log, item| item == 1;
    check_two_and_three_threads(Plan { run, ..PLAIN });
}

#[test]
fn a_slow_item_leaves_the_next_to_another_thread() {
    fn meet(log: &Log, item: usize) -> bool {
        if item > 0 {
            let mut arrivals = lock(&log.arrivals.0);
            *arrivals += 1;
            log.arrivals.1.notify_all();
            while *arrivals < 2 {
                arrivals = log.arrivals.1.wait(arrivals).unwrap();
            }
        }
        false
    }
    let plan = Plan { run: meet, ..PLAIN };
    for patience in [Duration::ZERO, Duration::MAX] {
        check(3, Plan { patience, ..plan });
    }
}
