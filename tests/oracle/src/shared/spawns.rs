//! Random tasks that spawn into their own and outer scopes, join, loop and yield.

use super::lib::{self, Scope, ScopeFifo, Yield, prelude::*};
use super::{pools_of, stall};
use crate::seeds::for_seeds;
use rand::prelude::*;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

/// What a task does follows from its seed.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Task {
    seed: u64,
    depth: u32,
}

/// A scope's tasks that have not started, from the oldest, and how many have not ended.
#[derive(Default)]
struct Roll {
    waiting: Mutex<VecDeque<Task>>,
    unfinished: AtomicUsize,
}

impl Roll {
    fn enter(&self, task: Task) {
        self.waiting.lock().unwrap().push_back(task);
        self.unfinished.fetch_add(1, SeqCst);
    }

    fn call(&self, task: Task, is_fifo: bool, scope: &dyn Spawn) {
        let mut waiting = self.waiting.lock().unwrap();
        let place = waiting
            .iter()
            .position(|next| *next == task)
            .expect("a task ran twice");
        let due = if is_fifo { 0 } else { waiting.len() - 1 };
        waiting.remove(place);
        drop(waiting);
        assert!(
            place == due || !is_alone(),
            "out of turn, with FIFO {is_fifo}"
        );
        task.run(scope);
        self.unfinished.fetch_sub(1, SeqCst);
    }
}

fn is_alone() -> bool {
    lib::current_num_threads() == 1
}

trait Spawn: Sync {
    /// Into the scope that is `levels` further out, or the outermost.
    fn spawn(&self, task: Task, levels: u32);
}

struct Within<'a, 'scope, S> {
    scope: &'a S,
    roll: &'scope Roll,
    outer: Option<&'scope dyn Spawn>,
}

macro_rules! scopes {
    ($($scope:ident, $spawn:ident, $is_fifo:literal;)*) => {$(
        impl<'scope> Spawn for Within<'_, 'scope, $scope<'scope>> {
            fn spawn(&self, task: Task, levels: u32) {
                let Within { roll, outer, .. } = *self;
                if let (Some(outer), 1..) = (outer, levels) {
                    return outer.spawn(task, levels - 1);
                }
                roll.enter(task);
                self.scope.$spawn(move |scope| roll.call(task, $is_fifo, &Within { scope, roll, outer }));
            }
        }
    )*};
}

scopes! {
    Scope, spawn, false;
    ScopeFifo, spawn_fifo, true;
}

impl Task {
    fn run_in_new_scope(self, outer: Option<&dyn Spawn>) {
        let roll = &Roll::default();
        match self.seed % 4 {
            0 => lib::scope(|scope| self.run(&Within { scope, roll, outer })),
            1 => lib::in_place_scope(|scope| self.run(&Within { scope, roll, outer })),
            2 => lib::scope_fifo(|scope| self.run(&Within { scope, roll, outer })),
            _ => lib::in_place_scope_fifo(|scope| self.run(&Within { scope, roll, outer })),
        }
        assert_eq!(
            roll.unfinished.load(SeqCst),
            0,
            "a scope ended before its tasks"
        );
    }

    fn run(self, scope: &dyn Spawn) {
        stall(&self.seed);
        let Some(depth) = self.depth.checked_sub(1) else {
            return;
        };
        let mut random = SmallRng::seed_from_u64(self.seed);
        for _ in 0..random.random_range(1..=5) {
            let [a, b, c] = random.random::<[u64; 3]>().map(|seed| Task { seed, depth });
            match random.random_range(0..12) {
                0..4 => scope.spawn(a, 0),
                4..6 => scope.spawn(a, random.random_range(1..3)),
                6 => a.run_in_new_scope(Some(scope)),
                7 => _ = lib::join(|| a.run(scope), || b.run(scope)),
                8 => [a, b, c].into_par_iter().for_each(|task| task.run(scope)),
                9 => assert!(lib::yield_now().is_some()),
                10 => assert!(lib::yield_local().is_some()),
                _ => spawn_and_yield(),
            }
        }
    }
}

/// Yields until a detached task has run. Alone, that is the first thing to run.
fn spawn_and_yield() {
    let has_run = Arc::new(AtomicBool::new(false));
    let flag = has_run.clone();
    lib::spawn(move || flag.store(true, SeqCst));
    if is_alone() {
        assert_eq!(lib::yield_local(), Some(Yield::Executed));
        assert!(has_run.load(SeqCst), "a yield ran older work first");
    }
    while !has_run.load(SeqCst) {
        if lib::yield_local() == Some(Yield::Idle) {
            std::thread::yield_now();
        }
    }
}

#[test]
fn each_task_runs_once_and_in_its_turn() {
    for_seeds(200, |random| {
        let (seed, depth) = (random.random(), random.random_range(2..=5));
        // New pools, since a yield would run another test's calls.
        for pool in pools_of(*[1, 1, 2, 3].choose(random).unwrap()) {
            pool.install(|| Task { seed, depth }.run_in_new_scope(None));
        }
    });
}
