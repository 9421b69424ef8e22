//! Taking work that a search has found, and running it.

use super::fork::ForkRef;
use super::group::Share;
use super::here::Here;
use super::lane::{Lane, Root};
use super::queues::{Errand, pop};
use super::search::{Lead, Search};
use crate::sync::{Stamp, hint, per_thread};
use std::cell::Cell;

per_thread! {
    static YIELDING: Cell<bool> = Cell::new(false);
}

/// Whether this thread's present work runs on top of an explicit yield.
pub(crate) fn is_yielding() -> bool {
    YIELDING.with(Cell::get)
}

/// Work that has been taken, and must be run at once by the `Here` that took it.
pub(super) enum Loot {
    Fork(ForkRef),
    /// Spawns of a group, which already lie in the thief's next lane.
    Batch(Share),
    Errand(Errand),
}

impl Here<'_> {
    pub(super) fn steal(&self, victim: &Lane, search: &Search<'_>) -> Option<Loot> {
        let Some(loot) = self.rob(victim, search) else {
            // The search may have read a stale length, and will try again.
            hint::spin_loop();
            return None;
        };
        self.seat.steals.bump();
        Some(loot)
    }

    fn rob(&self, victim: &Lane, search: &Search<'_>) -> Option<Loot> {
        let steal_fork = || pop(|| victim.forks.steal()).map(Loot::Fork);
        if search.awaited.is_none() && victim.spawns.is_empty() && !victim.has_inbox() {
            return steal_fork();
        }
        // The lock keeps the root, and so the ancestry of everything in the lane, as it is.
        let mut gate = victim.gate();
        if !gate.admits(search.awaited) {
            return None;
        }
        if let Root::Group(group) = gate.root()
            && !victim.spawns.is_empty()
            && let Some(share) = group.try_share()
        {
            // SAFETY: the next lane belongs to our seat.
            let ours = &unsafe { self.lane.above().own.get() }.spawns;
            if pop(|| victim.spawns.steal_batch_with_limit(ours, search.appetite)).is_some() {
                return Some(Loot::Batch(share));
            }
        }
        match victim.take_from_inbox(&mut gate) {
            Some((share, job)) => Some(Loot::Errand(Errand::Spawn(share, job))),
            None => steal_fork(),
        }
    }

    pub(super) fn run(&self, loot: Loot, search: &mut Search<'_>) {
        let (start, is_batch) = (Stamp::now(), matches!(loot, Loot::Batch(_)));
        match loot {
            Loot::Fork(fork) => fork.run(self),
            Loot::Batch(share) => share.work(self, None),
            Loot::Errand(errand) => errand.run(self),
        }
        search.learn(start.elapsed(), is_batch);
    }

    pub(super) fn next_mail(&self) -> Option<Errand> {
        let mail = self.seat.has_mail().then(|| pop(|| self.seat.mail.steal()));
        mail.flatten()
    }

    /// Runs this seat's oldest broadcast, and says whether there was one.
    pub(super) fn run_mail(&self) -> bool {
        self.next_mail().map(|errand| errand.run(self)).is_some()
    }

    /// This seat's newest detached spawn, or else its oldest broadcast.
    fn next_own_errand(&self) -> Option<Errand> {
        let detached = self.detached().pop().map(Errand::from);
        detached.or_else(|| self.next_mail())
    }

    /// The next piece of work that sits in no lane.
    pub(super) fn next_errand(&self) -> Option<Errand> {
        let steal_detached = || {
            let mut victims = self.pool.seats_from(self.index() + 1);
            let job = victims.find_map(|seat| pop(|| seat.detached.steal()))?;
            self.seat.steals.bump();
            Some(Errand::from(job))
        };
        self.next_own_errand()
            .or_else(|| self.pool.queues.next_arrival())
            .or_else(steal_detached)
    }

    fn yield_to(&self, loot: Option<Loot>, search: &mut Search<'_>) -> bool {
        let was_yielding = YIELDING.with(|yielding| yielding.replace(true));
        // Loot catches its own panics.
        let ran = loot.map(|loot| self.run(loot, search)).is_some();
        YIELDING.with(|yielding| yielding.set(was_yielding));
        ran
    }

    /// Runs one piece of the work that this thread has pushed, and says whether there was one.
    pub(crate) fn yield_local(&self) -> bool {
        let mut search = Search::new(self.pool, self.index(), None);
        let lanes: Vec<&Lane> = self.seat.lanes().filter(|lane| lane.has_work()).collect();
        let loot = lanes.iter().rev().find_map(|lane| self.rob(lane, &search));
        let loot = loot.or_else(|| self.next_own_errand().map(Loot::Errand));
        self.yield_to(loot, &mut search)
    }

    /// Runs one piece of the pool's work, and says whether there was one.
    pub(crate) fn yield_now(&self) -> bool {
        if self.yield_local() {
            return true;
        }
        let mut search = Search::new(self.pool, self.index(), None);
        let loot = self.next_errand().map(Loot::Errand);
        let loot = loot.or_else(|| match search.look(None)? {
            Lead::Lane(lane) => self.steal(lane, &search),
            Lead::Elsewhere => self.next_errand().map(Loot::Errand),
        });
        self.yield_to(loot, &mut search)
    }
}
