//! Deciding what becomes of a new task.

use super::books::Books;
use super::start::Starter;
use super::state::{Engine, lock_briefly};
use crate::executor::job::{Job, Name, Thunk, Work};
use crate::executor::{RejectReason, Rejected, Rejection, Task};
use crate::sync::Backoff;
use crate::sync::trace::traced;
use crate::sync::{lock, thread};
use crate::task::wait::Deadline;
use crate::task::{Body, DiscardReason, Handle, Identity, Unqueued};
use std::io;
use std::sync::Arc;
use std::time::Duration;

/// On what footing a task arrives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::executor) enum Entry {
    Plain,
    /// It spends one unit of `reserved`, whatever becomes of it.
    Permit,
}

/// Gives up the task, under this number. Until it is called, the submitter can have the closure back.
type Offer<'a> = &'a mut dyn FnMut(u64) -> Job;

/// What the rules say.
enum Verdict {
    Queue,
    Start,
    /// There is room, but the only threads are still being started.
    AwaitStart,
    Full,
    /// The time of the task's batch is up.
    Late,
    Refuse(RejectReason),
}

/// What the submitter does once the locks are released.
enum Sequel<'a> {
    Return(Result<(), RejectReason>),
    Start(Starter),
    AwaitStart,
    AwaitRoom(Duration),
    Run(Work),
    Discard(Work, DiscardReason),
    HandOver(Task, &'a dyn Fn(Task)),
}

/// A closure that fits may not once it has a span.
#[inline]
fn thunk_of<F: FnOnce() + Send + 'static>(work: F) -> Thunk {
    match Thunk::fits::<F>() {
        true => Thunk::new(work),
        false => Thunk::new(Box::new(work)),
    }
}

impl Engine {
    #[inline]
    pub(in crate::executor) fn execute<F: FnOnce() + Send + 'static>(
        self: &Arc<Self>,
        work: F,
        name: Name,
        entry: Entry,
    ) -> Result<(), Rejected<F>> {
        if Thunk::fits::<F>() {
            self.execute_small(work, name, entry)
        } else {
            let boxed = self.execute_small(Box::new(work), name, entry);
            boxed.map_err(|rejected| rejected.map(|work| *work))
        }
    }

    #[inline]
    fn execute_small<F: FnOnce() + Send + 'static>(
        self: &Arc<Self>,
        work: F,
        mut name: Name,
        entry: Entry,
    ) -> Result<(), Rejected<F>> {
        let mut work = Some(work);
        let mut take = || work.take().expect("a task is accepted or refused, once");
        let offer = |number| Job::untracked(thunk_of(traced(take())), number, name.take());
        let admitted = self.admit(offer, entry);
        admitted.map_err(|reason| Rejected::new(take(), reason))
    }

    #[inline]
    pub(in crate::executor) fn submit<T: Send + 'static, F: FnOnce() -> T + Send + 'static>(
        self: &Arc<Self>,
        work: F,
        mut name: Name,
        entry: Entry,
    ) -> Result<Handle<T>, Rejected<F>> {
        let task = Unqueued::new(work);
        let offer = |number| Job::Tracked(task.ticket_as(Identity::new(number, name.take())));
        let admitted = self.admit(offer, entry);
        self.answer(task, admitted)
    }

    /// Submits a task that is no use after `deadline`, and keeps the submitter no longer than that.
    pub(in crate::executor) fn submit_by<T: Send + 'static, F: FnOnce() -> T + Send + 'static>(
        self: &Arc<Self>,
        work: F,
        deadline: Deadline,
    ) -> Result<Handle<T>, Rejected<F>> {
        let task = Unqueued::new(work);
        let mut offer = |number| Job::Tracked(task.ticket_as(Identity::new(number, None)));
        let admitted = match !deadline.has_passed() && self.queue_on_credit(offer) {
            true => Ok(()),
            false => self.admit_by_the_rules(&mut offer, Entry::Plain, deadline),
        };
        self.answer(task, admitted)
    }

    /// Gives the submitter a handle, or its task back.
    #[inline]
    pub(super) fn answer<B: Body>(
        self: &Arc<Self>,
        task: Unqueued<B>,
        admitted: Result<(), RejectReason>,
    ) -> Result<Handle<B::Output>, Rejected<B>> {
        match admitted {
            Ok(()) => Ok(task.into_handle(Arc::<Self>::downgrade(self))),
            Err(reason) => Err(Rejected::new(task.into_body(), reason)),
        }
    }

    #[inline]
    fn admit(
        self: &Arc<Self>,
        mut offer: impl FnMut(u64) -> Job,
        entry: Entry,
    ) -> Result<(), RejectReason> {
        if entry == Entry::Plain && self.queue_on_credit(&mut offer) {
            return Ok(());
        }
        self.admit_by_the_rules(&mut offer, entry, Deadline::NEVER)
    }

    #[inline]
    fn queue_on_credit(&self, offer: impl FnOnce(u64) -> Job) -> bool {
        let mut intake = lock_briefly(&self.intake);
        if intake.credit == 0 {
            return false;
        }
        intake.credit -= 1;
        intake.push(offer);
        let sleeper = intake.crew.ensure_searcher();
        self.set_bell(true);
        drop(intake);
        if let Some(sleeper) = sleeper {
            sleeper.unpark();
        }
        true
    }

    fn admit_by_the_rules(
        self: &Arc<Self>,
        offer: Offer<'_>,
        mut entry: Entry,
        deadline: Deadline,
    ) -> Result<(), RejectReason> {
        let mut spin = Backoff::default();
        let mut patience = None;
        loop {
            let (policy, is_late) = (&self.settings.rejection, deadline.has_passed());
            match self.update(|books| books.admit(offer, entry, policy, is_late)) {
                Sequel::Return(result) => return result,
                Sequel::Start(starter) => return self.start_for(starter, offer),
                Sequel::AwaitStart => {
                    drop(deadline.wait(&self.changed, lock(&self.intake), |intake| {
                        intake.crew.live > 0 || intake.crew.starters.is_empty()
                    }));
                    continue;
                }
                Sequel::AwaitRoom(timeout) => {
                    let patience = *patience.get_or_insert_with(|| Deadline::after(timeout));
                    if !patience.has_passed() && spin.pause() {
                        continue;
                    }
                    if let Some(reserved) = self.reserve_blocking(patience.min(deadline)) {
                        reserved?;
                        entry = Entry::Permit;
                    } else if !deadline.has_passed() {
                        return self.update(|books| books.refuse(RejectReason::TimedOut));
                    }
                    continue;
                }
                Sequel::Run(work) => self.run_here(work, &self.stop.or_at(deadline)),
                Sequel::Discard(work, reason) => drop(self.discard(work, reason)),
                Sequel::HandOver(task, handler) => handler(task),
            }
            return Ok(());
        }
    }

    /// Starts a thread for the task. Failing that, queues it if it has both a thread and room.
    fn start_for(self: &Arc<Self>, starter: Starter, offer: Offer<'_>) -> Result<(), RejectReason> {
        self.start(starter, |books, newcomer| match newcomer {
            Ok(newcomer) => {
                newcomer.begin_with(books.accept(offer));
                Ok(())
            }
            Err(_) if !books.is_open() => books.refuse(RejectReason::Shutdown),
            Err(_) if books.intake.crew.live > 0 && books.queue_room() > books.intake.reserved => {
                books.intake.push(offer);
                Ok(())
            }
            Err(failure) => books.refuse(RejectReason::ThreadStart(failure.take())),
        })
    }
}

impl Books<'_> {
    fn admit<'a>(
        &mut self,
        offer: Offer<'_>,
        entry: Entry,
        policy: &'a Rejection,
        is_late: bool,
    ) -> Sequel<'a> {
        let verdict = match is_late && self.is_open() {
            true => Verdict::Late,
            false => self.judge(entry),
        };
        if entry == Entry::Permit && !matches!(verdict, Verdict::AwaitStart) {
            self.intake.reserved -= 1;
        }
        match verdict {
            Verdict::Queue => {
                self.intake.push(offer);
                Sequel::Return(Ok(()))
            }
            Verdict::Start => Sequel::Start(self.begin_start()),
            Verdict::AwaitStart => Sequel::AwaitStart,
            Verdict::Full => self.apply(policy, offer),
            Verdict::Late => Sequel::Discard(self.accept(offer), DiscardReason::Cancelled),
            Verdict::Refuse(reason) => Sequel::Return(self.refuse(reason)),
        }
    }

    fn judge(&self, entry: Entry) -> Verdict {
        let (crew, limits) = (&self.intake.crew, &self.intake.limits);
        let threads = crew.threads();
        let has_taker = self.takers() > self.waiting();
        let has_slot = self.queue_room() > 0;
        if !self.is_open() {
            Verdict::Refuse(RejectReason::Shutdown)
        } else if entry == Entry::Plain && self.room() == 0 {
            Verdict::Full
        } else if threads < limits.core.max(1)
            || (!has_taker && threads < self.eager_threads())
            || (!has_slot && threads < limits.max)
        {
            Verdict::Start
        } else if crew.live > 0 {
            // A permit from before a resize may find no slot, and is honoured all the same.
            Verdict::Queue
        } else if crew.starters.contains(&thread::current().id()) {
            let cause = "the thread factory submitted a task while starting the only thread";
            Verdict::Refuse(RejectReason::ThreadStart(io::Error::other(cause)))
        } else {
            Verdict::AwaitStart
        }
    }

    fn apply<'a>(&mut self, policy: &'a Rejection, offer: Offer<'_>) -> Sequel<'a> {
        match policy {
            Rejection::Abort => Sequel::Return(self.refuse(RejectReason::Saturated)),
            Rejection::Block(timeout) => Sequel::AwaitRoom(*timeout),
            Rejection::CallerRuns => Sequel::Run(self.accept(offer)),
            Rejection::Discard => Sequel::Discard(self.accept(offer), DiscardReason::Saturated),
            Rejection::DiscardOldest => match self.take_backlog(1).pop().and_then(Job::claim) {
                Some(oldest) => {
                    self.intake.push(offer);
                    Sequel::Discard(oldest, DiscardReason::Displaced)
                }
                // Permits hold the whole queue.
                None => Sequel::Discard(self.accept(offer), DiscardReason::Saturated),
            },
            Rejection::Custom(handler) => {
                let job = offer(self.intake.enrol());
                Sequel::HandOver(self.hand_back(job), &**handler)
            }
        }
    }

    /// Accepts a task that bypasses the queue.
    fn accept(&mut self, offer: Offer<'_>) -> Work {
        let job = offer(self.intake.enrol());
        job.claim().expect("the task has no handle yet")
    }

    pub(super) fn hand_back(&mut self, job: Job) -> Task {
        if let Job::Tracked(ticket) = &job {
            ticket.task().disown();
        }
        self.outlet.tally.handed_back += 1;
        Task::new(job)
    }
}
