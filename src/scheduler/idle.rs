//! Parking workers, and waking them.
//!
//! A worker is *busy*, *searching* or *parked*. One word counts the searchers, the parked workers
//! and the sleeping waiters. Whoever pushes work fences, then reads the word; whoever stops
//! searching changes the word, fences, then looks for work. So one of them sees the other, and
//! while there is work and a parked worker, somebody is searching.
//!
//! A parked worker whose seat is lent would be woken for nothing. The waker *benches* it instead:
//! it leaves the stack, and the guest puts it back on leaving, and looks for work in its turn.

use super::node::Node;
use super::seat::Seat;
use super::state::Pool;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::{AtomicU64, fence};
use crate::sync::{Mutex, MutexGuard, lock, parking};
use crossbeam_utils::CachePadded;

const SEARCHER: u64 = 1;
const PARKED: u64 = 1 << 20;
const WAITER: u64 = 1 << 40;

#[derive(Clone, Copy)]
struct Counts(u64);

impl Counts {
    #[inline]
    fn of(self, unit: u64) -> usize {
        (self.0 / unit % PARKED) as usize
    }

    #[inline]
    fn wants_searcher(self) -> bool {
        self.of(SEARCHER) == 0 && self.of(PARKED) > 0
    }
}

struct Roster {
    /// Seat indices, the most recently parked last: its cache is the warmest.
    parked: Vec<usize>,
    benched: usize,
    /// Once the pool's owner is gone: how many workers there are. They end when all are parked.
    closing: Option<usize>,
    closed: bool,
}

pub(super) struct Idle {
    /// Relaxed throughout: the fences order it.
    counts: CachePadded<AtomicU64>,
    roster: CachePadded<Mutex<Roster>>,
}

impl Idle {
    pub(super) fn new(workers: usize) -> Idle {
        Idle {
            counts: CachePadded::new(AtomicU64::new(0)),
            roster: CachePadded::new(Mutex::new(Roster {
                parked: Vec::with_capacity(workers),
                benched: 0,
                closing: None,
                closed: false,
            })),
        }
    }

    #[inline]
    fn counts(&self) -> Counts {
        Counts(self.counts.load(Relaxed))
    }

    fn shift(&self, from: u64, to: u64) {
        self.counts.fetch_add(to.wrapping_sub(from), Relaxed);
    }

    pub(super) fn searchers(&self) -> usize {
        self.counts().of(SEARCHER)
    }

    pub(super) fn start_searching(&self) {
        self.shift(0, SEARCHER);
    }

    /// Has pushes look for sleeping waiters for the length of `sleep`.
    pub(super) fn while_waiter_sleeps(&self, sleep: impl FnOnce()) {
        self.shift(0, WAITER);
        sleep();
        self.shift(WAITER, 0);
    }
}

impl Pool {
    /// Makes sure that work just pushed, under `root`, will be seen by those who can run it.
    #[inline]
    pub(super) fn announce(&self, root: Option<&Node>) {
        // Pairs with the fences in `park`, `stop_searching` and `Latch::sleep_unless`.
        fence(SeqCst);
        let counts = self.idle.counts();
        if counts.wants_searcher() {
            self.raise_searchers_to(1);
        }
        if counts.of(WAITER) > 0
            && let Some(root) = root
        {
            root.rouse_waiters();
        }
    }

    /// Whether more threads are awake than there are CPUs, so that one which spins keeps out one
    /// which has work. The caller counts as one more, unless it has a seat's own CPU.
    pub(super) fn is_crowded(&self) -> bool {
        let counts = self.idle.counts();
        let awake = self
            .size()
            .saturating_sub(counts.of(PARKED) + counts.of(WAITER));
        awake >= self.cpus && (self.size() > self.cpus || !self.lends_seats)
    }

    /// Turns a searcher busy, and passes the search on if there is more work.
    ///
    /// A worker that was `just_woken` wakes two, so that a large pool starts in logarithmic time.
    pub(super) fn stop_searching(&self, just_woken: bool) {
        self.idle.shift(SEARCHER, 0);
        // Pairs with the fence in `announce`.
        fence(SeqCst);
        let counts = self.idle.counts();
        let searchers = counts.of(SEARCHER);
        let wanted = match just_woken {
            true => (searchers + 2).min(self.size() / 4 + 1),
            false => 1,
        };
        if searchers < wanted && counts.of(PARKED) > 0 && self.has_work() {
            self.raise_searchers_to(wanted);
        }
    }

    #[cold]
    fn raise_searchers_to(&self, wanted: usize) {
        let mut roster = lock(&self.idle.roster);
        while self.idle.searchers() < wanted {
            let Some(index) = roster.parked.pop() else {
                return;
            };
            let seat = &self.seats()[index];
            if seat.try_bench() {
                roster.benched += 1;
                self.idle.shift(PARKED, 0);
            } else {
                self.idle.shift(PARKED, SEARCHER);
                drop(roster);
                wake(seat);
                roster = lock(&self.idle.roster);
            }
        }
    }

    /// Wakes the worker of `seat`, whether it is parked or asleep as a waiter.
    pub(super) fn summon(&self, seat: &Seat) {
        let mut roster = lock(&self.idle.roster);
        if let Some(at) = roster.parked.iter().position(|&index| index == seat.index) {
            roster.parked.remove(at);
            self.idle.shift(PARKED, SEARCHER);
            drop(roster);
            wake(seat);
        } else if let Some(worker) = seat.worker.get() {
            worker.unpark();
        }
    }

    /// Puts a benched worker back among the parked, now that its seat is free.
    #[cold]
    pub(super) fn recall(&self, seat: &Seat) {
        let mut roster = lock(&self.idle.roster);
        roster.benched -= 1;
        roster.parked.push(seat.index);
        self.idle.shift(0, PARKED);
        drop(roster);
        self.keep_searching_if_needed();
        if seat.has_mail() {
            self.summon(seat);
        }
    }

    fn keep_searching_if_needed(&self) {
        // Pairs with the fence in `announce`.
        fence(SeqCst);
        if self.idle.counts().wants_searcher() && self.has_work() {
            self.raise_searchers_to(1);
        }
    }

    /// Parks a searcher. It comes back as a searcher, or with `false` when the pool has ended.
    pub(super) fn park(&self, seat: &Seat) -> bool {
        seat.parks.bump();
        let mut roster = lock(&self.idle.roster);
        roster.parked.push(seat.index);
        self.idle.shift(SEARCHER, PARKED);
        self.end_if_done(roster);
        self.keep_searching_if_needed();
        if seat.has_mail() {
            self.summon(seat);
        }
        // Acquire: pairs with the store in `wake`.
        while !seat.summoned.load(Acquire) {
            parking::park();
        }
        // Relaxed: the next summons comes after we have locked the roster again.
        seat.summoned.store(false, Relaxed);
        !lock(&self.idle.roster).closed
    }

    /// Lets the workers, of which there are this many, end once all work is done.
    pub(crate) fn close(&self, workers: usize) {
        self.is_ownerless.store(true, Relaxed);
        let mut roster = lock(&self.idle.roster);
        roster.closing = Some(workers);
        self.end_if_done(roster);
    }

    fn end_if_done(&self, mut roster: MutexGuard<'_, Roster>) {
        // With the owner gone and every worker parked, nothing can make new work.
        let at_rest = roster.closing == Some(roster.parked.len());
        if at_rest && !self.has_work() && !self.seats().iter().any(Seat::has_mail) {
            roster.closed = true;
            let parked = std::mem::take(&mut roster.parked);
            self.idle.shift(PARKED * parked.len() as u64, 0);
            drop(roster);
            parked.iter().for_each(|&index| wake(&self.seats()[index]));
        }
    }

    pub(crate) fn parked_workers(&self) -> usize {
        let roster = lock(&self.idle.roster);
        roster.parked.len() + roster.benched
    }
}

fn wake(seat: &Seat) {
    // Release: pairs with the load in `park`.
    seat.summoned.store(true, Release);
    seat.worker.get().expect("it has parked").unpark();
}
