//! The lock around a bridged iterator, at which threads take turns.

use super::traffic::{STUCK, Traffic};
use crate::sync::Stamp;
use crossbeam_utils::CachePadded;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// A thread that has seen this many turns go to others is one too many, and watches for a while.
const LOST_TURNS: u32 = 16;

/// An iterator that threads pull from in turn.
pub(super) struct Gate<I> {
    /// Nobody blocks on it: a thread that did could not take the items that the holder has pulled.
    source: CachePadded<Mutex<I>>,
    pub(super) traffic: Traffic,
}

/// The right to pull. It should be given up by [`end`](Self::end).
pub(super) struct Turn<'a, I> {
    source: MutexGuard<'a, I>,
    traffic: &'a Traffic,
}

impl<I: Iterator> Gate<I> {
    #[inline]
    pub(super) fn new(source: I) -> Self {
        Gate {
            source: CachePadded::new(Mutex::new(source)),
            traffic: Traffic::default(),
        }
    }

    /// `None` if pulling is over, or if another thread's turn is taking long.
    #[inline]
    pub(super) fn turn(&self) -> Option<Turn<'_, I>> {
        self.try_turn(false).or_else(|| self.queue())
    }

    /// The same for a thread that others may count on. One that `cannot_batch` leaves quick items
    /// to the thread that has the lock.
    #[inline]
    pub(super) fn member_turn(&self, cannot_batch: bool) -> Option<Turn<'_, I>> {
        self.try_turn(false).or_else(|| {
            if cannot_batch {
                self.traffic.watch(Duration::MAX);
            }
            self.traffic.while_queued(|| self.queue())
        })
    }

    /// A poisoned lock means that `next` has panicked, which is about to close the gate.
    #[inline]
    fn try_turn(&self, has_waited: bool) -> Option<Turn<'_, I>> {
        let (source, traffic) = (self.source.try_lock().ok()?, &self.traffic);
        // Under the lock, since the holder that saw the last item closed the gate under it.
        if traffic.is_closed() {
            return None;
        }
        traffic.begin_turn(has_waited);
        Some(Turn { source, traffic })
    }

    #[cold]
    fn queue(&self) -> Option<Turn<'_, I>> {
        let traffic = &self.traffic;
        let (mut seen, mut since, mut lost) = (traffic.phase(), Stamp::now(), 0);
        while !traffic.is_closed() {
            let phase = traffic.phase();
            if !phase.is_held()
                && let Some(turn) = self.try_turn(true)
            {
                return Some(turn);
            }
            if phase != seen {
                lost = (lost + 1) % LOST_TURNS;
                if lost == 0 {
                    traffic.watch(Duration::ZERO);
                }
                (seen, since) = (phase, Stamp::now());
            } else if since.elapsed() > STUCK {
                break;
            }
            std::hint::spin_loop();
        }
        None
    }
}

impl<I: Iterator> Turn<'_, I> {
    #[inline]
    pub(super) fn pull(&mut self) -> Option<I::Item> {
        let item = self.source.next();
        if item.is_none() {
            self.traffic.close();
        }
        item
    }

    /// Pulls up to `most` items, each of which `store` gets before the next is asked for.
    #[inline]
    pub(super) fn pull_batch(&mut self, most: usize, mut store: impl FnMut(I::Item)) {
        for _ in 0..most {
            let Some(item) = self.pull() else { return };
            store(item);
            if self.traffic.has_sleepers() || self.traffic.is_closed() {
                return;
            }
        }
    }

    /// `has_stored` says that there may be work for several sleepers.
    #[inline]
    pub(super) fn end(self, has_stored: bool) {
        self.traffic.end_turn();
        drop(self.source);
        if self.traffic.has_sleepers() {
            self.traffic.wake_sleepers(has_stored);
        }
    }
}
