//! Handing a stream's items to the calling thread in order, and holding back those who make too many.
//!
//! A thread may stall only if all that comes earlier is sure to be run and delivered meanwhile. The
//! stream driver sees to that: it starts its jobs in order, and delivers while it waits. Once any
//! other driver has had a part of the consumer, nobody stalls.

use super::segments::{Front, Segments, State};
use crate::iter::adaptors::thread_bound::{ThreadBound, this_thread};
use crate::iter::halt::Halt;
use crate::iter::plumbing::{JobState, SegmentId, Sequencer};
use crate::pool;
use crate::scheduler::{Here, Signal};
use crate::sync::{Mutex, Parker, lock, per_thread};
use crate::unwind::{Payload, catch};
use crossbeam_utils::CachePadded;
use std::cell::Cell;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A segment that has this many items gets no more until they have been taken.
pub(super) const CHUNK: usize = 2048;

/// How many items may wait, for each thread, before inner loops hold back too.
const LOAD_EACH: usize = 4096;

/// A closure stands still if it finishes no item in this many polls: a quarter of a second or more.
const STANDSTILL_POLLS: u32 = 1250;
const POLL: Duration = Duration::from_micros(200);

per_thread! {
    /// Whether this thread is stalled, beneath any work that it has taken up meanwhile.
    static IS_STALLED: Cell<bool> = Cell::new(false);
}

/// Takes the next items, counts each, and says whether it wants more. It must not unwind.
pub(super) type Deliver<'a, T> = &'a mut dyn FnMut(Vec<T>, &AtomicUsize) -> bool;

pub(super) struct InOrder<'a, T> {
    shared: Mutex<Shared<T>>,
    /// Taken out while it runs.
    deliver: ThreadBound<Deliver<'a, T>>,
    /// How many items have been delivered. Relaxed: only the caller writes it, and it guards no data.
    progress: CachePadded<AtomicUsize>,
    stopped: Halt,
    threads: usize,
}

struct Shared<T> {
    segments: Segments<T>,
    /// A thread is listed for each job that it is in, and while it delivers.
    busy: Vec<usize>,
    sleepers: Vec<Sleeper>,
    is_order_promised: bool,
}

/// What a thread waits for.
#[derive(Clone, Copy)]
enum Wish {
    Room(SegmentId),
    Front(SegmentId),
    End(SegmentId),
}

struct Sleeper {
    wish: Wish,
    is_caller: bool,
    is_seated: bool,
    signal: Signal,
}

impl<'a, T> InOrder<'a, T> {
    pub(super) fn new(deliver: Deliver<'a, T>, threads: usize) -> Self {
        let mut bound = ThreadBound::new();
        *bound.get_mut() = Some(deliver);
        InOrder {
            shared: Mutex::new(Shared {
                segments: Segments::new(),
                busy: Vec::new(),
                sleepers: Vec::new(),
                is_order_promised: true,
            }),
            deliver: bound,
            progress: CachePadded::default(),
            stopped: Halt::default(),
            threads,
        }
    }

    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.is_set()
    }

    fn is_caller(&self) -> bool {
        self.deliver.access().is_some()
    }

    /// Makes a change that sleepers may be waiting for.
    fn change<R>(&self, change: impl FnOnce(&mut Shared<T>) -> R) -> R {
        let mut shared = lock(&self.shared);
        let result = change(&mut shared);
        let mut sleepers = mem::take(&mut shared.sleepers);
        let is_due = |it: &mut Sleeper| self.should_wake(&shared, it.wish, it.is_caller);
        let due = Vec::from_iter(sleepers.extract_if(.., is_due));
        shared.sleepers = sleepers;
        drop(shared);
        due.into_iter().for_each(|sleeper| sleeper.signal.raise());
        result
    }

    fn is_granted(&self, shared: &Shared<T>, wish: Wish) -> bool {
        let may_go_on = !shared.is_order_promised || self.is_stopped();
        match wish {
            Wish::Room(segment) => may_go_on || shared.segments.len_of(segment) < CHUNK,
            Wish::Front(segment) => may_go_on || shared.segments.is_front(segment),
            Wish::End(segment) => !shared.segments.is_open(segment),
        }
    }

    fn should_wake(&self, shared: &Shared<T>, wish: Wish, is_caller: bool) -> bool {
        self.is_granted(shared, wish)
            || (is_caller && shared.segments.can_advance() && !self.is_stopped())
    }

    /// Gives the segment that follows a cut.
    pub(super) fn cut(&self, segment: SegmentId, is_order_promised: bool) -> SegmentId {
        if !is_order_promised {
            self.end_stalling();
        }
        lock(&self.shared).segments.insert_after(segment)
    }

    fn end_stalling(&self) {
        self.change(|shared| shared.is_order_promised = false);
    }

    /// Notices a part that some other driver has moved to this thread.
    pub(super) fn check_thread(&self) {
        if !self.is_caller() && self.is_idle_here() {
            self.end_stalling();
        }
    }

    fn is_idle_here(&self) -> bool {
        !lock(&self.shared).busy.contains(&this_thread().addr())
    }

    /// Lists this thread as busy during `work`, which must not unwind.
    fn while_busy<R>(&self, work: impl FnOnce() -> R) -> R {
        let thread = this_thread().addr();
        lock(&self.shared).busy.push(thread);
        let result = work();
        let busy = &mut lock(&self.shared).busy;
        let at = busy.iter().position(|&listed| listed == thread);
        busy.swap_remove(at.expect("the thread is listed"));
        result
    }

    pub(super) fn append(&self, segment: SegmentId, items: Vec<T>, state: State) {
        JobState::count(items.len());
        self.change(|shared| shared.segments.append(segment, items, state));
    }

    /// Adds to a segment that goes on, and returns when that has room for more.
    pub(super) fn append_more(&self, segment: SegmentId, items: Vec<T>) {
        self.append(segment, items, State::Open);
        self.stall_until(Wish::Room(segment));
    }

    fn stall_until(&self, wish: Wish) {
        while JobState::current().may_stall {
            self.deliver_ready();
            if self.is_granted(&lock(&self.shared), wish) {
                return;
            }
            match IS_STALLED.with(Cell::get) {
                true => self.stall_warily(wish),
                false => self.sleep(wish),
            }
        }
    }

    /// Stalls on top of another stream's job, as a pool with no thread to spare may have to. In a
    /// pipeline, our closure may be waiting for that job. So if it stands still, ours runs to its end.
    #[cold]
    fn stall_warily(&self, wish: Wish) {
        let progress = self.progress.load(Relaxed);
        for _ in 0..STANDSTILL_POLLS {
            if self.should_wake(&lock(&self.shared), wish, self.is_caller()) {
                return;
            }
            Parker::default().park(Some(POLL));
        }
        let may_stall = self.progress.load(Relaxed) != progress;
        JobState {
            may_stall,
            ..JobState::current()
        }
        .install();
    }

    /// Sleeps until the wish is granted, or this thread has items to deliver.
    fn sleep(&self, wish: Wish) {
        let (is_caller, is_seated) = (self.is_caller(), Here::with(|here| here.is_some()));
        let mut shared = lock(&self.shared);
        if self.should_wake(&shared, wish, is_caller) {
            return;
        }
        let (signal, awaited) = Signal::new();
        shared.sleepers.push(Sleeper {
            wish,
            is_caller,
            is_seated,
            signal,
        });
        let seated = shared.sleepers.iter().filter(|sleeper| sleeper.is_seated);
        // The closure may make a parallel call, which some thread must then run.
        let was_last_awake = seated.count() >= self.threads;
        drop(shared);
        let was_stalled = IS_STALLED.with(|flag| flag.replace(is_seated));
        pool::with_pool(|pool| awaited.wait(pool, was_last_awake));
        IS_STALLED.with(|flag| flag.set(was_stalled));
    }

    pub(super) fn deliver_ready(&self) {
        let Some(home) = self.deliver.access() else {
            return;
        };
        let Some(deliver) = home.take() else { return };
        while !self.is_stopped() && lock(&self.shared).segments.can_advance() {
            let wants_more = match self.change(|shared| shared.segments.take_front()) {
                Front::Items(items) => self.while_busy(|| deliver(items, &self.progress)),
                Front::Nothing => true,
                Front::Broken => false,
            };
            if !wants_more {
                // Under the lock, so that no thread misses it and falls asleep.
                self.change(|_| self.stopped.set());
            }
        }
        home.set(Some(deliver));
    }
}

impl<T: Send> Sequencer for InOrder<'_, T> {
    fn mark_end(&self, segment: SegmentId) -> SegmentId {
        self.cut(segment, true)
    }

    fn run_job(
        &self,
        end: SegmentId,
        state: JobState,
        job: &mut dyn FnMut(),
    ) -> (JobState, Option<Payload>) {
        let outer = state.install();
        let panic = self.while_busy(|| catch(job)).err();
        let ending = panic.as_ref().map_or(State::Ended, |_| State::Broken);
        self.append(end, Vec::new(), ending);
        (outer.install(), panic)
    }

    fn may_take_job(&self) -> bool {
        self.is_idle_here()
    }

    fn has_ended(&self, end: SegmentId) -> bool {
        !lock(&self.shared).segments.is_open(end)
    }

    fn sleep_unless_ended(&self, end: SegmentId) {
        self.sleep(Wish::End(end));
    }

    fn deliver(&self) {
        self.deliver_ready();
    }

    fn is_crowded(&self) -> bool {
        lock(&self.shared).segments.load() > LOAD_EACH * self.threads
    }

    fn wait_for_front(&self, segment: SegmentId) {
        self.stall_until(Wish::Front(segment));
    }
}
