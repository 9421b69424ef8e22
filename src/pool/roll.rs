//! Which of a pool's workers have started, ended, or never got a thread.
//!
//! A spawn handler may drop a worker instead of running it. The pool then does without that
//! *absent* worker, since a thread that the handler has not prepared may be unfit for the work. Only
//! where it would otherwise hang does it start a thread itself: for a broadcast, or if all are absent.

use super::settings::{Hook, stack_size};
use crate::scheduler::Pool;
use crate::sync::{Condvar, Mutex, lock};
use std::sync::{Arc, PoisonError};
use std::thread;

/// What a thread needs to work for a pool.
#[derive(Clone)]
pub(super) struct Worker {
    pub(super) pool: Arc<Pool>,
    pub(super) index: usize,
    pub(super) name: Option<String>,
    pub(super) stack_size: Option<usize>,
    pub(super) start_handler: Option<Hook>,
    pub(super) exit_handler: Option<Hook>,
}

impl Worker {
    /// The thread that this worker gets when there is no spawn handler.
    pub(super) fn os_thread(&self) -> thread::Builder {
        let name = self.name.clone();
        thread::Builder::new()
            .name(name.unwrap_or_else(|| format!("tine-{}", self.index)))
            .stack_size(stack_size(self.stack_size))
    }

    /// Makes the current thread this worker, which `roll` expects, until the pool ends.
    pub(super) fn run(self, roll: &Roll) {
        let call = |hook: &Option<Hook>| {
            if let Some(hook) = hook {
                self.pool.run_hook(self.index, &|| hook(self.index));
            }
        };
        call(&self.start_handler);
        roll.update(|counts| counts.started += 1);
        self.pool.work(self.index);
        call(&self.exit_handler);
        drop(self);
        roll.update(|counts| counts.ended += 1);
    }
}

#[derive(Default)]
pub(super) struct Roll {
    counts: Mutex<Counts>,
    changed: Condvar,
}

#[derive(Default)]
struct Counts {
    /// Workers that have a thread, or may yet get one.
    expected: usize,
    /// Those of them whose start handler has run.
    started: usize,
    /// Those of them whose exit handler has run.
    ended: usize,
    absent: Vec<Worker>,
    /// Whether the pool was built. If that fails, nobody needs the absent.
    is_complete: bool,
    has_had_broadcast: bool,
    is_closed: bool,
}

impl Roll {
    fn update<R>(&self, change: impl FnOnce(&mut Counts) -> R) -> R {
        let result = change(&mut lock(&self.counts));
        self.changed.notify_all();
        result
    }

    fn wait_until(&self, done: impl Fn(&Counts) -> bool) {
        let mut counts = lock(&self.counts);
        while !done(&counts) {
            counts = (self.changed.wait(counts)).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Counts a worker that will either be [run](Worker::run) or [marked absent](Self::mark_absent).
    pub(super) fn expect(&self) {
        self.update(|counts| counts.expected += 1);
    }

    pub(super) fn expected(&self) -> usize {
        lock(&self.counts).expected
    }

    pub(super) fn mark_absent(self: &Arc<Self>, worker: Worker) {
        let pool = worker.pool.clone();
        self.review(&pool, |counts| {
            counts.expected -= 1;
            counts.absent.push(worker);
        });
    }

    /// Says that every worker has been handed out.
    pub(super) fn complete(self: &Arc<Self>, pool: &Pool) {
        self.review(pool, |counts| counts.is_complete = true);
    }

    /// Says that the pool needs every worker from now on.
    #[cfg(feature = "broadcast")]
    pub(super) fn note_broadcast(self: &Arc<Self>, pool: &Pool) {
        if !lock(&self.counts).has_had_broadcast {
            self.review(pool, |counts| counts.has_had_broadcast = true);
        }
    }

    /// Lets the workers end once all work is done.
    pub(super) fn close(self: &Arc<Self>, pool: &Pool) {
        self.review(pool, |counts| counts.is_closed = true);
    }

    /// Makes a change, and starts the absent workers that the pool then cannot do without.
    fn review(self: &Arc<Self>, pool: &Pool, change: impl FnOnce(&mut Counts)) {
        self.update(|counts| {
            change(counts);
            self.start_absent(pool, counts);
        });
    }

    fn start_absent(self: &Arc<Self>, pool: &Pool, counts: &mut Counts) {
        while counts.is_complete
            && (counts.has_had_broadcast || counts.absent.len() == pool.size())
            && let Some(worker) = counts.absent.last().cloned()
        {
            let (thread, roll) = (worker.os_thread(), self.clone());
            if let Err(error) = thread.spawn(move || worker.run(&roll)) {
                eprintln!("tine: no thread for a worker that its spawn handler dropped: {error}");
                break;
            }
            counts.absent.pop();
            counts.expected += 1;
        }
        // Under the lock, which keeps a new thread from its work until the pool has counted it.
        if counts.is_closed {
            pool.close(counts.expected);
        }
    }

    pub(super) fn wait_for_starts(&self) {
        self.wait_until(|counts| counts.started == counts.expected);
    }

    pub(super) fn wait_for_ends(&self) {
        self.wait_until(|counts| counts.ended == counts.expected);
    }
}
