//! Subtasks with results, joined in any order.
//!
//! Unstarted subtasks wait in a map. Joining one takes it out and runs it on the spot. Other threads
//! get at them through *tickets*, spawned in the scope, each of which runs whichever it finds.

use super::global::{run_in, with_pool};
use super::scoped::{Kind, Scoped};
use crate::scheduler::{Completion, Group, Here, Job, Order};
use crate::sync::{Mutex, lock};
use crate::unwind::{Payload, catch, discard};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::panic::resume_unwind;
use std::sync::Arc;

/// Runs `op` in the pool with a [`ForkScope`], and returns when every subtask is done.
///
/// # Panics
///
/// A subtask's panic is passed on by its [`Fork::join`], or else at the end of the scope.
///
/// # Examples
///
/// ```
/// let text = "one two three";
/// let summary = tine::pool::fork_scope(|scope| {
///     let words = scope.fork(|| text.split(' ').count());
///     let shout = scope.fork(|| text.to_uppercase());
///     (shout.join(), words.join())
/// });
/// assert_eq!(summary, ("ONE TWO THREE".to_owned(), 3));
/// ```
pub fn fork_scope<'scope, OP, R>(op: OP) -> R
where
    OP: FnOnce(&ForkScope<'_, 'scope>) -> R + Send,
    R: Send,
{
    let mut ledger = None;
    let body = |board: &Board<'scope>| {
        ledger = Some(board.ledger.clone());
        op(&ForkScope {
            board,
            _not_sync: PhantomData,
        })
    };
    let outcome = catch(|| with_pool(|pool| run_in(pool, || Board::open(pool, body))));
    let unjoined = ledger.map(|ledger| std::mem::take(&mut lock(&ledger).panics));
    let mut panics = unjoined.into_iter().flat_map(BTreeMap::into_values);
    let outcome = outcome.and_then(|result| panics.next().map_or(Ok(result), Err));
    panics.for_each(discard);
    outcome.unwrap_or_else(|payload| resume_unwind(payload))
}

/// Forks subtasks that may borrow anything that outlives `'scope`. See [`fork_scope`].
///
/// It stays on the thread that opened it. A subtask that wants subtasks opens a scope of its own.
pub struct ForkScope<'a, 'scope> {
    board: &'a Board<'scope>,
    _not_sync: PhantomData<*mut ()>,
}

/// A subtask's result to come. Dropping it does not cancel the subtask.
#[must_use = "a subtask's result is lost unless it is joined"]
pub struct Fork<'a, T> {
    ledger: &'a Mutex<Ledger>,
    id: u64,
    completion: Completion,
    result: Arc<Mutex<Option<T>>>,
    _not_send: PhantomData<*mut ()>,
}

struct Board<'scope> {
    scoped: Scoped<'scope>,
    ledger: Arc<Mutex<Ledger>>,
}

#[derive(Default)]
struct Ledger {
    unstarted: BTreeMap<u64, (Job, Completion)>,
    next_id: u64,
    /// At least as many as `unstarted`. A ticket outlasts a joined subtask, and serves a later one.
    tickets: usize,
    /// The panics of subtasks that have not been joined.
    panics: BTreeMap<u64, Payload>,
}

impl<'scope> Kind<'scope> for Board<'scope> {
    const ORDER: Order = Order::Lifo;

    fn wrap(scoped: Scoped<'scope>) -> Self {
        Board {
            scoped,
            ledger: Arc::default(),
        }
    }

    fn scoped(&self) -> &Scoped<'scope> {
        &self.scoped
    }
}

impl Board<'_> {
    fn add(&self, job: Job) -> (u64, Completion) {
        // SAFETY: only `use_ticket` runs it, and tickets are jobs of this group.
        let completion = unsafe { Completion::within(self.group()) };
        let mut ledger = lock(&self.ledger);
        let id = ledger.next_id;
        ledger.next_id += 1;
        ledger.unstarted.insert(id, (job, completion.clone()));
        if ledger.tickets < ledger.unstarted.len() {
            ledger.tickets += 1;
            drop(ledger);
            self.send(Board::use_ticket, Group::spawn);
        }
        (id, completion)
    }

    fn use_ticket(&self) {
        let subtask = lock(&self.ledger).take_for_ticket();
        if let Some((id, (job, completion))) = subtask {
            let run = || {
                if let Err(payload) = catch(|| job.run()) {
                    lock(&self.ledger).panics.insert(id, payload);
                }
            };
            Here::with(|here| completion.run(here.expect("jobs run on a seat"), run));
        }
    }
}

impl Ledger {
    /// Takes from the middle: the owner usually joins from one end, and idles if it meets a thief.
    fn take_for_ticket(&mut self) -> Option<(u64, (Job, Completion))> {
        self.tickets -= 1;
        let first = *self.unstarted.first_key_value()?.0;
        let last = *self.unstarted.last_key_value()?.0;
        let (&middle, _) = self.unstarted.range((first + last).div_ceil(2)..).next()?;
        self.unstarted.remove_entry(&middle)
    }
}

impl<'a, 'scope> ForkScope<'a, 'scope> {
    /// Offers `task` to the pool, and returns the handle to its result.
    ///
    /// ```
    /// let total: u32 = tine::pool::fork_scope(|scope| {
    ///     let squares: Vec<_> = (1..=4).map(|n| scope.fork(move || n * n)).collect();
    ///     squares.into_iter().map(|square| square.join()).sum()
    /// });
    /// assert_eq!(total, 30);
    /// ```
    pub fn fork<F, T>(&self, task: F) -> Fork<'a, T>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        let result = Arc::new(Mutex::new(None));
        let slot = result.clone();
        let run = move |_: &Board<'scope>| {
            let value = task();
            *lock(&slot) = Some(value);
        };
        let (id, completion) = self.board.send(run, |_, job| self.board.add(job));
        Fork {
            ledger: &self.board.ledger,
            id,
            completion,
            result,
            _not_send: PhantomData,
        }
    }
}

impl<T> Fork<'_, T> {
    /// Returns the subtask's result, or passes on its panic.
    ///
    /// A subtask that nobody has started runs here. Otherwise this thread helps with what that
    /// subtask forks, and with nothing else.
    ///
    /// ```
    /// assert_eq!(tine::pool::fork_scope(|scope| scope.fork(|| 6 * 7).join()), 42);
    /// ```
    pub fn join(self) -> T {
        finish(self.ledger, self.id, &self.completion);
        let result = lock(&self.result).take();
        result.expect("the subtask has returned")
    }
}

fn finish(ledger: &Mutex<Ledger>, id: u64, completion: &Completion) {
    let unstarted = lock(ledger).unstarted.remove(&id);
    if let Some((job, _)) = unstarted {
        return job.run();
    }
    with_pool(|pool| completion.wait(pool));
    let panic = lock(ledger).panics.remove(&id);
    if let Some(payload) = panic {
        resume_unwind(payload);
    }
}

impl fmt::Debug for ForkScope<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ForkScope").finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for Fork<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fork").finish_non_exhaustive()
    }
}
