//! Starting threads, through a factory that may be slow or fail.
//!
//! A start is counted, then attempted with no lock held, then resolved. The new thread gets its
//! first task only in the last step, so a failure leaves the closure with its submitter.

use super::books::Books;
use super::state::Engine;
use crate::executor::job::Work;
use crate::executor::launch::Launch;
use crate::executor::{BuildError, Worker};
use crate::sync::thread::{self, JoinHandle};
use crate::task::message_of;
use crate::unwind::{catch, discard};
use std::io;
use std::sync::Arc;

/// A start that is counted in `Crew::starters`.
#[must_use]
pub(super) struct Starter {
    thread_number: u64,
}

/// A thread that waits to be told how to begin.
pub(super) struct Newcomer {
    launch: Arc<Launch>,
    thread: JoinHandle<()>,
}

/// Lends the factory's error, which may have a destructor that must not run under the locks.
pub(super) struct Failure<'a>(&'a mut Option<io::Error>);

impl Failure<'_> {
    pub(super) fn take(self) -> io::Error {
        self.0.take().expect("a start gives a thread or an error")
    }
}

impl Newcomer {
    pub(super) fn begin_with(self, first: Work) {
        self.launch.begin(Some(first), self.thread);
    }

    fn begin_idle(self, books: &mut Books<'_>) {
        books.intake.crew.searching += 1;
        self.launch.begin(None, self.thread);
    }
}

impl Books<'_> {
    pub(super) fn begin_start(&mut self) -> Starter {
        let crew = &mut self.intake.crew;
        crew.starters.push(thread::current().id());
        crew.names_given += 1;
        Starter {
            thread_number: crew.names_given,
        }
    }
}

impl Engine {
    /// Calls the factory, and then `resolve` with what came of it, in one update with the count.
    pub(super) fn start<R>(
        self: &Arc<Self>,
        starter: Starter,
        resolve: impl FnOnce(&mut Books<'_>, Result<Newcomer, Failure<'_>>) -> R,
    ) -> R {
        let engine = self.clone();
        let life = move |first, own_handle| engine.work(first, own_handle);
        let launch = Arc::new(Launch::new(Box::new(life)));
        let name = format!("pool-{}-thread-{}", self.number, starter.thread_number);
        let (newcomer, mut error) = match self.call_factory(name, &launch) {
            Ok(newcomer) => (Some(newcomer), None),
            Err(error) => {
                launch.fail();
                (None, Some(error))
            }
        };
        let result = self.update(|books| {
            let crew = &mut books.intake.crew;
            let this_thread = thread::current().id();
            let index = crew.starters.iter().position(|&id| id == this_thread);
            crew.starters.swap_remove(index.expect("counted"));
            crew.live += usize::from(newcomer.is_some());
            crew.most_live = crew.most_live.max(crew.live);
            resolve(books, newcomer.ok_or(Failure(&mut error)))
        });
        launch.wake();
        self.changed.notify_all();
        result
    }

    fn call_factory(&self, name: String, launch: &Arc<Launch>) -> io::Result<Newcomer> {
        let worker = Worker::new(name, launch.clone());
        let thread = catch(|| (self.settings.factory)(worker)).unwrap_or_else(|payload| {
            let cause = format!("the thread factory panicked: {}", message_of(&payload));
            discard(payload);
            Err(io::Error::other(cause))
        })?;
        if !launch.confirm() {
            return Err(io::Error::other("the thread factory dropped its worker"));
        }
        let launch = launch.clone();
        Ok(Newcomer { launch, thread })
    }

    /// Starts idle threads for as long as `wanted` holds. Returns how many.
    fn start_while(self: &Arc<Self>, wanted: fn(&Books<'_>) -> bool) -> io::Result<usize> {
        let begin = |books: &mut Books<'_>| wanted(books).then(|| books.begin_start());
        let mut started = 0;
        while let Some(starter) = self.update(begin) {
            self.start(starter, |books, newcomer| match newcomer {
                Ok(newcomer) => {
                    newcomer.begin_idle(books);
                    Ok(())
                }
                Err(failure) => Err(failure.take()),
            })?;
            started += 1;
        }
        Ok(started)
    }

    pub(in crate::executor) fn prestart(self: &Arc<Self>) -> io::Result<usize> {
        self.start_while(|books| {
            books.is_open() && books.intake.crew.threads() < books.intake.limits.core
        })
    }

    pub(in crate::executor) fn resize(
        self: &Arc<Self>,
        core: usize,
        max: usize,
    ) -> Result<(), BuildError> {
        let mut limits = self.limits();
        (limits.core, limits.max) = (core, max);
        limits.check()?;
        let sleepers = self.update(|books| {
            books.intake.limits = limits;
            // Some may now be above the core size, and must start their keep-alive.
            books.intake.crew.rouse_all()
        });
        sleepers.iter().for_each(|sleeper| sleeper.unpark());
        // If this fails the queue still has its old threads, and later submits try again.
        let _ = self.start_while(|books| {
            books.backlog() > 0 && books.intake.crew.threads() < books.eager_threads()
        });
        Ok(())
    }
}
