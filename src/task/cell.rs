//! The one allocation behind a task.
//!
//! The closure, the result and the waker are taken out before they are dropped, by the claimant
//! or the handle. So no user code runs under the cell's lock, nor when a queue drops the last
//! reference to a task that somebody else claimed.

use super::state::State;
use super::{Identity, JoinError, Outcome};
use crate::sync::trace::Trace;
use crate::sync::{Mutex, lock};
use crate::unwind::{catch, discard};
use std::mem;
use std::sync::OnceLock;
use std::task::Waker;
use std::time::Duration;

/// What a task runs: a closure, or something that repeats.
pub(crate) trait Body: Sized + Send + 'static {
    type Output: Send + 'static;

    fn step(self) -> Step<Self>;
}

pub(crate) enum Step<B: Body> {
    Done(B::Output),
    /// Run again at this time, on the owner's clock.
    Again(B, Duration),
}

impl<F, T> Body for F
where
    F: FnOnce() -> T + Send + 'static,
    T: Send + 'static,
{
    type Output = T;

    #[inline]
    fn step(self) -> Step<Self> {
        Step::Done(self())
    }
}

/// A cell as its claimant sees it.
pub(super) trait Runnable: Send + Sync {
    fn state(&self) -> &State;
    /// Set when an executor accepts the task.
    fn identity(&self) -> &OnceLock<Identity>;
    /// Runs the body and stores the result, or else returns when the body wants to run again.
    fn run(&self, observe: &mut dyn FnMut(Outcome<'_>)) -> Option<Duration>;
    /// Drops the body and stores the error.
    fn fail(&self, error: JoinError);
    fn replace_waker(&self, waker: Option<Waker>) -> Option<Waker>;
}

/// A cell as its handle sees it.
pub(super) trait Joinable<T>: Runnable {
    /// Takes the result if there is one. A later one is dropped as it arrives.
    fn detach(&self) -> Option<Result<T, JoinError>>;
}

pub(super) struct Cell<B: Body> {
    state: State,
    identity: OnceLock<Identity>,
    contents: Mutex<Contents<B>>,
}

struct Contents<B: Body> {
    stage: Stage<B>,
    waker: Option<Waker>,
    detached: bool,
}

enum Stage<B: Body> {
    Waiting(B, Trace),
    Ended(Result<B::Output, JoinError>),
    Empty,
}

impl<B: Body> Cell<B> {
    pub(super) fn new(body: B) -> Self {
        Cell {
            state: State::new(),
            identity: OnceLock::new(),
            contents: Mutex::new(Contents {
                stage: Stage::Waiting(body, Trace::current()),
                waker: None,
                detached: false,
            }),
        }
    }

    pub(super) fn take_body(&self) -> (B, Trace) {
        let stage = mem::replace(&mut lock(&self.contents).stage, Stage::Empty);
        match stage {
            Stage::Waiting(body, trace) => (body, trace),
            _ => unreachable!("a task has one claimant"),
        }
    }

    fn store(&self, result: Result<B::Output, JoinError>) {
        let mut contents = lock(&self.contents);
        if contents.detached {
            drop(contents);
            discard(result);
        } else {
            contents.stage = Stage::Ended(result);
        }
    }
}

impl<B: Body> Runnable for Cell<B> {
    fn state(&self) -> &State {
        &self.state
    }

    fn identity(&self) -> &OnceLock<Identity> {
        &self.identity
    }

    fn run(&self, observe: &mut dyn FnMut(Outcome<'_>)) -> Option<Duration> {
        let (body, trace) = self.take_body();
        let step = catch(|| (!self.state.is_cancelled()).then(|| trace.enter(|| body.step())));
        let result = match step {
            Ok(Some(Step::Again(body, due))) if !self.state.is_cancelled() => {
                lock(&self.contents).stage = Stage::Waiting(body, trace);
                observe(Outcome::Completed);
                return Some(due);
            }
            step => match (self.state.seal(), step) {
                (_, Err(payload)) => Err(JoinError::from_payload(payload)),
                (false, Ok(Some(Step::Done(value)))) => Ok(value),
                // A cancelled task may have stopped half way, so its value is not to be trusted.
                (_, Ok(partial)) => {
                    discard(partial);
                    Err(JoinError::Cancelled)
                }
            },
        };
        discard(trace);
        observe(Outcome::of(&result));
        self.store(result);
        None
    }

    fn fail(&self, error: JoinError) {
        discard(self.take_body());
        self.store(Err(error));
    }

    fn replace_waker(&self, waker: Option<Waker>) -> Option<Waker> {
        mem::replace(&mut lock(&self.contents).waker, waker)
    }
}

impl<B: Body> Joinable<B::Output> for Cell<B> {
    fn detach(&self) -> Option<Result<B::Output, JoinError>> {
        let mut contents = lock(&self.contents);
        contents.detached = true;
        let waker = contents.waker.take();
        let result = match mem::replace(&mut contents.stage, Stage::Empty) {
            Stage::Ended(result) => Some(result),
            unfinished => {
                contents.stage = unfinished;
                None
            }
        };
        drop(contents);
        drop(waker);
        result
    }
}
