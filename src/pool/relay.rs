//! A queue of jobs whose results their owner takes in order, holding a seat only to run one.

use super::global::with_pool;
use super::scope::Scope;
use super::scoped::Kind;
use crate::scheduler::{Completion, Here, Pool};
use crate::sync::{Mutex, lock};
use std::collections::VecDeque;
use std::sync::Arc;

/// Runs `body` on this thread with a [`Relay`] that applies `work`, which must not panic, to each job.
///
/// A thread comes to help only if `may_help` lets it. That may refuse just the owner, or a thread
/// whose present work the owner is waiting for.
pub(crate) fn relay<J: Send, R>(
    work: &(dyn Fn(&mut J) + Sync),
    may_help: &(dyn Fn() -> bool + Sync),
    body: impl FnOnce(&mut Relay<'_, '_, J>) -> R,
) -> R {
    let shared = Shared {
        work,
        may_help,
        queue: Mutex::new(Queue {
            unstarted: VecDeque::new(),
            helpers: 0,
        }),
    };
    with_pool(|pool| {
        Scope::open(pool, |scope| {
            body(&mut Relay {
                scope,
                shared: &shared,
                pending: VecDeque::new(),
                owner_works: true,
            })
        })
    })
}

pub(crate) struct Relay<'a, 'scope, J> {
    scope: &'a Scope<'scope>,
    shared: &'scope Shared<'scope, J>,
    pending: VecDeque<Slot<J>>,
    /// Whether the owner runs jobs when it has a seat, or can borrow one.
    owner_works: bool,
}

struct Shared<'a, J> {
    work: &'a (dyn Fn(&mut J) + Sync),
    may_help: &'a (dyn Fn() -> bool + Sync),
    queue: Mutex<Queue<J>>,
}

struct Queue<J> {
    unstarted: VecDeque<(J, Slot<J>)>,
    /// Tasks of the scope, running or not yet, that work through `unstarted`.
    helpers: usize,
}

struct Slot<J> {
    done: Arc<Mutex<Option<J>>>,
    completion: Completion,
}

impl<J> Shared<'_, J> {
    fn run(&self, here: &Here<'_>, (mut job, slot): (J, Slot<J>)) {
        slot.completion.run(here, || {
            (self.work)(&mut job);
            *lock(&slot.done) = Some(job);
        });
    }

    fn next_or_retire(&self, may_help: bool) -> Option<(J, Slot<J>)> {
        let mut queue = lock(&self.queue);
        let next = may_help.then(|| queue.unstarted.pop_front()).flatten();
        queue.helpers -= usize::from(next.is_none());
        next
    }
}

impl<J: Send> Relay<'_, '_, J> {
    fn pool(&self) -> &Pool {
        self.scope.group().pool()
    }

    /// How many threads can work on the jobs, the owner included.
    pub(crate) fn threads(&self) -> usize {
        self.pool().size()
    }

    /// Has an owner from outside leave the jobs to the workers, if the pool has any.
    pub(crate) fn borrow_no_seat(&mut self) {
        self.owner_works = self.pool().is_unstaffed() || Here::with(|here| here.is_some());
    }

    #[inline]
    fn with_seat<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> Option<R> {
        (self.owner_works).then(|| self.pool().with_seat_at_hand(work))?
    }

    /// Runs `work` at once as the pool's, if this thread has a seat or can borrow one.
    #[inline]
    pub(crate) fn run_here(&self, work: impl FnOnce()) -> bool {
        self.with_seat(|_| work()).is_some()
    }

    pub(crate) fn push(&mut self, job: J) {
        let slot = Slot {
            done: Arc::default(),
            // SAFETY: only the scope's body and its tasks run it.
            completion: unsafe { Completion::within(self.scope.group()) },
        };
        self.pending.push_back(Slot {
            done: slot.done.clone(),
            completion: slot.completion.clone(),
        });
        lock(&self.shared.queue).unstarted.push_back((job, slot));
        // One seat is left for the owner, who would otherwise sleep and wake for every job.
        self.hire_up_to(self.threads() - 1);
    }

    fn hire_up_to(&self, most: usize) {
        let shared = self.shared;
        let mut queue = lock(&shared.queue);
        if queue.helpers < most && !queue.unstarted.is_empty() {
            queue.helpers += 1;
            drop(queue);
            self.scope.spawn(move |_| {
                let may_help = (shared.may_help)();
                while let Some(next) = shared.next_or_retire(may_help) {
                    Here::with(|here| shared.run(here.expect("tasks run on a seat"), next));
                }
            });
        }
    }

    pub(crate) fn is_oldest_done(&self) -> bool {
        (self.pending.front()).is_some_and(|slot| slot.completion.is_done())
    }

    /// Runs the next job on this thread. If it cannot, it sees to it that others will, and says no.
    pub(crate) fn work_or_hire(&self) -> bool {
        let run_next = |here: &Here<'_>| {
            let next = lock(&self.shared.queue).unstarted.pop_front();
            next.map(|next| self.shared.run(here, next))
        };
        let has_worked = self.with_seat(run_next).flatten().is_some();
        if !has_worked {
            self.hire_up_to(self.threads());
        }
        has_worked
    }

    /// The oldest job, once it is done. Meanwhile this thread runs it, or later ones, if it can.
    pub(crate) fn pop(&mut self) -> Option<J> {
        let oldest = self.pending.pop_front()?;
        while !oldest.completion.is_done() {
            if !self.work_or_hire() {
                oldest.completion.wait(self.pool());
            }
        }
        lock(&oldest.done).take()
    }

    /// Drops the jobs that have not started, so that `pop` gives only those that have.
    pub(crate) fn cancel_unstarted(&mut self) {
        let unstarted = std::mem::take(&mut lock(&self.shared.queue).unstarted);
        self.pending.truncate(self.pending.len() - unstarted.len());
    }
}
