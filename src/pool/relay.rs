//! A queue of jobs whose results their owner takes in order, holding a seat only to run one.

use super::global::with_pool;
use super::scope::Scope;
use super::scoped::Kind;
use crate::scheduler::{Completion, Here, Pool};
use crate::sync::{Mutex, lock};
use std::collections::VecDeque;
use std::sync::Arc;

/// Runs `body` on this thread with a [`Relay`] that applies `work`, which must not panic, to each job.
pub(crate) fn relay<J: Send, R>(
    work: &(dyn Fn(&mut J) + Sync),
    body: impl FnOnce(&mut Relay<'_, '_, J>) -> R,
) -> R {
    let shared = Shared {
        work,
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
            })
        })
    })
}

pub(crate) struct Relay<'a, 'scope, J> {
    scope: &'a Scope<'scope>,
    shared: &'scope Shared<'scope, J>,
    pending: VecDeque<Slot<J>>,
}

struct Shared<'a, J> {
    work: &'a (dyn Fn(&mut J) + Sync),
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

    fn next_or_retire(&self) -> Option<(J, Slot<J>)> {
        let mut queue = lock(&self.queue);
        let next = queue.unstarted.pop_front();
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

    /// Runs `work` at once as the pool's, if this thread has a seat or can borrow one.
    #[inline]
    pub(crate) fn run_here(&self, work: impl FnOnce()) -> bool {
        self.pool().with_seat_at_hand(|_| work()).is_some()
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
                while let Some(next) = shared.next_or_retire() {
                    Here::with(|here| shared.run(here.expect("tasks run on a seat"), next));
                }
            });
        }
    }

    pub(crate) fn is_oldest_done(&self) -> bool {
        (self.pending.front()).is_some_and(|slot| slot.completion.is_done())
    }

    /// The oldest job, once it is done. Meanwhile this thread runs it, or later ones, if it can.
    pub(crate) fn pop(&mut self) -> Option<J> {
        let oldest = self.pending.pop_front()?;
        let run_next = |here: &Here<'_>| {
            let next = lock(&self.shared.queue).unstarted.pop_front();
            next.map(|next| self.shared.run(here, next))
        };
        while !oldest.completion.is_done() {
            if self.pool().with_seat_at_hand(run_next).flatten().is_none() {
                self.hire_up_to(self.threads());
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
