//! The threads that work on a bridged iterator.
//!
//! Each *member* has one folder and stays to the end. A spawned *candidate* watches, and becomes a
//! member with its first item. It never waits long for that, as it may be running inside the very
//! `next()` that holds the lock. It leaves a vacancy instead, which the next member to get an item
//! fills with a new candidate. So while the team can grow, a slow item always finds somebody watching.

use super::supply::{Draw, Supply};
use crate::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use crate::pool::{self, Scope};
use crate::unwind::then_drop;
use std::iter;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Cheap items that end sooner than this are best left to one thread.
const WORTH_JOINING: Duration = Duration::from_micros(12);

struct Team<I: Iterator, C, R> {
    supply: Supply<I>,
    /// How many candidates to spawn. Relaxed, like `places`: both decide only who works.
    vacancies: AtomicUsize,
    /// How many more members there may be. Items that yield could otherwise nest them without end.
    places: AtomicUsize,
    ledger: Mutex<Ledger<C, R>>,
}

struct Ledger<C, R> {
    consumer: C,
    /// The results of all members but the first, in the order in which their consumers were split off.
    results: Vec<Option<R>>,
}

pub(super) fn run<I, C>(source: I, consumer: C, threads: usize) -> C::Result
where
    I: Iterator<Item: Send> + Send,
    C: UnindexedConsumer<I::Item>,
{
    let first = consumer.split_off_left();
    let team = Team {
        supply: Supply::new(source),
        vacancies: AtomicUsize::new(1),
        places: AtomicUsize::new(threads - 1),
        ledger: Mutex::new(Ledger {
            consumer,
            results: Vec::new(),
        }),
    };
    let first = pool::scope(|scope| team.work(scope, team.draw(), first, None));
    drop(team.supply);
    let Ledger { consumer, results } =
        (team.ledger.into_inner()).unwrap_or_else(PoisonError::into_inner);
    let merge = |earlier, later| consumer.to_reducer().reduce(earlier, later);
    let merged = results.into_iter().flatten().fold(first, merge);
    then_drop(merged, consumer)
}

impl<I, C> Team<I, C, C::Result>
where
    I: Iterator<Item: Send> + Send,
    C: UnindexedConsumer<I::Item>,
{
    fn ledger(&self) -> MutexGuard<'_, Ledger<C, C::Result>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A member that runs on top of a yield may be covering the one whose help it would count on.
    fn draw(&self) -> Draw<'_, I> {
        Draw::new(&self.supply, !pool::is_yielding())
    }

    /// A member's whole run.
    fn work<'s>(
        &'s self,
        scope: &Scope<'s>,
        mut draw: Draw<'_, I>,
        consumer: C,
        mut first: Option<I::Item>,
    ) -> C::Result {
        let items = iter::from_fn(|| {
            let item = first.take().or_else(|| draw.next())?;
            if self.vacancies.load(Relaxed) > 0 {
                self.recruit(scope);
            }
            Some(item)
        });
        let folder = consumer.into_folder().consume_iter(items);
        drop((draw, first));
        folder.complete()
    }

    #[cold]
    fn recruit<'s>(&'s self, scope: &Scope<'s>) {
        for _ in 0..self.vacancies.swap(0, Relaxed) {
            scope.spawn(|scope| self.apply(scope));
        }
    }

    /// A candidate's whole run.
    fn apply<'s>(&'s self, scope: &Scope<'s>) {
        let take_place = |places: usize| places.checked_sub(1);
        self.supply.gate.traffic.watch(WORTH_JOINING);
        if (self.places.fetch_update(Relaxed, Relaxed, take_place)).is_err() {
            return;
        }
        // Before the attempt, so that whoever foils it sees the vacancy.
        self.vacancies.fetch_add(1, Relaxed);
        let draw = self.draw();
        // Only a turn of its own shows that a yield has not come from inside `next()`.
        let stolen = || (!pool::is_yielding()).then(|| self.supply.steal())?;
        let Some(item) = stolen().or_else(|| self.supply.try_pull()).or_else(stolen) else {
            self.places.fetch_add(1, Relaxed);
            return draw.withdraw();
        };
        self.supply.is_shared.store(true, Relaxed);
        // Two candidates for each member, so that a large pool fills in a few rounds.
        self.vacancies.fetch_add(1, Relaxed);
        self.recruit(scope);
        let (consumer, slot) = {
            let mut ledger = self.ledger();
            ledger.results.push(None);
            (ledger.consumer.split_off_left(), ledger.results.len() - 1)
        };
        let result = self.work(scope, draw, consumer, Some(item));
        self.ledger().results[slot] = Some(result);
    }
}
