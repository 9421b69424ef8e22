//! When a join or a short loop may skip the scheduler and run as *plain* code.
//!
//! Two things must hold. Recorded joins have been *ending* in quick succession, which shows that
//! the leaves are short; a quick descent shows nothing. And enough older work waits to be stolen:
//! `Pool::reserve` pieces. Within one recursion, that drops by one for each further quick sample,
//! down to one.
//!
//! The answer is cached in one thread-local flag. A thief that takes any of the older work clears
//! the flag, so the owner's next join is recorded and decides again.

use super::here::Here;
use super::tuning::{QUICK_JOIN, QUICK_LOOP, SAMPLE};
use crate::sync::{Stamp, per_thread};
use std::cell::Cell;
use std::ptr;
// Std's atomics even in a model: the flag decides who runs a closure, never what it may see.
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize, fence};

per_thread! {
    static PLAIN: AtomicBool = AtomicBool::new(false);
}

const NEVER: usize = usize::MAX;

/// Whether the current thread, which then holds a seat, should keep new work to itself.
#[inline(always)]
pub(crate) fn is_plain() -> bool {
    PLAIN.with(|plain| plain.load(Relaxed))
}

#[inline]
pub(super) fn end_plain() {
    PLAIN.with(|plain| plain.store(false, Relaxed));
}

/// A thread's flag, for thieves to clear.
#[derive(Clone, Copy)]
pub(super) struct PlainFlag(*const AtomicBool);

impl PlainFlag {
    #[inline]
    pub(super) fn of_this_thread() -> PlainFlag {
        PlainFlag(PLAIN.with(ptr::from_ref))
    }

    /// # Safety
    /// The flag's thread is still running.
    pub(super) unsafe fn clear(self) {
        // Pairs with the fence in `allow_plain_if`: it sees the theft, or we clear what it set.
        fence(SeqCst);
        // SAFETY: a thread-local without a destructor lives as long as its thread.
        unsafe { &*self.0 }.store(false, Relaxed);
    }
}

/// The kind of recorded work that has ended.
#[derive(Clone, Copy)]
pub(crate) enum Grain {
    Join,
    Loop,
}

/// What one lane has seen of the pace of its work.
pub(super) struct Tempo {
    /// How much older work must wait before new work is plain.
    needed: Cell<usize>,
    /// Whether the last event was the end of a join or loop.
    has_ended: Cell<bool>,
    until_sample: Cell<u32>,
    /// The nanoseconds within which the current sample counts as quick.
    allowance: Cell<u32>,
    sampled: Cell<Stamp>,
    /// The number of unstarted items of the innermost loop, or null.
    pub(super) backlog: Cell<*const AtomicUsize>,
}

impl Tempo {
    #[inline]
    pub(super) fn new() -> Tempo {
        Tempo {
            needed: Cell::new(NEVER),
            has_ended: Cell::new(false),
            // A lone join or loop never reads the clock.
            until_sample: Cell::new(2),
            allowance: Cell::new(0),
            sampled: Cell::new(Stamp::LONG_AGO),
            backlog: Cell::new(ptr::null()),
        }
    }
}

impl Here<'_> {
    /// Whether the work in this lane has been quick lately.
    #[inline]
    pub(super) fn is_quick(&self) -> bool {
        self.tempo.needed.get() != NEVER
    }

    /// Starts a thief off as if it had seen one quick sample, as its victim had.
    pub(super) fn assume_quick(&self) {
        self.tempo.needed.set(self.pool.reserve());
        self.tempo.sampled.set(Stamp::now());
    }

    /// Notes that a fork is about to be recorded.
    #[inline]
    pub(super) fn forking(&self) {
        let tempo = &self.tempo;
        // A computation that follows another, instead of being part of it, may be quite unlike it.
        if tempo.has_ended.take() {
            let reserve = if self.waiting() == 0 {
                NEVER
            } else {
                self.pool.reserve()
            };
            tempo.needed.update(|needed| needed.max(reserve));
        }
    }

    /// Decides about the arm of a recorded join that starts next.
    #[inline]
    pub(crate) fn reconsider_plain(&self) {
        self.tempo.has_ended.set(false);
        self.allow_plain_if(self.tempo.needed.get());
    }

    /// Notes that a recorded join or loop has ended, and decides about the work that follows it.
    #[inline]
    pub(crate) fn finished(&self, grain: Grain) {
        let tempo = &self.tempo;
        let quick = match grain {
            Grain::Join => QUICK_JOIN,
            Grain::Loop => QUICK_LOOP,
        };
        tempo.allowance.update(|sum| sum + quick.as_nanos() as u32);
        tempo.until_sample.update(|count| count - 1);
        if tempo.until_sample.get() == 0 {
            self.sample();
        }
        tempo.has_ended.set(true);
        self.allow_plain_if(tempo.needed.get().max(self.pool.reserve()));
    }

    fn sample(&self) {
        let tempo = &self.tempo;
        let now = Stamp::now();
        let spent = now.since(tempo.sampled.replace(now));
        let quick = spent.as_nanos() < tempo.allowance.take().into();
        let reserve = self.pool.reserve();
        tempo.needed.update(|needed| match quick {
            true => (needed - 1).clamp(1, reserve),
            // The sample may have been slow only because it spanned a long plain stretch.
            false if needed < reserve => reserve,
            false => NEVER,
        });
        tempo.until_sample.set(SAMPLE);
    }

    #[inline]
    fn allow_plain_if(&self, needed: usize) {
        if needed == NEVER || self.waiting() < needed {
            end_plain();
        } else if !is_plain() {
            PLAIN.with(|plain| plain.store(true, Relaxed));
            // Pairs with the fence in `PlainFlag::clear`.
            fence(SeqCst);
            if self.waiting() < needed {
                end_plain();
            }
        }
    }

    #[inline]
    fn waiting(&self) -> usize {
        // SAFETY: `Backlog::serve` resets the pointer before its target goes away.
        let backlog = unsafe { self.tempo.backlog.get().as_ref() };
        let items = backlog.map_or(0, |items| items.load(Relaxed));
        items.saturating_add(self.deques().forks.len())
    }
}
