//! Running a loop for a consumer that streams.
//!
//! The thread that drives the loop cuts batches off its front, and keeps a window of them in a relay.
//! So while the consumer is slow, no job is added, and the pool is free. Only a job that makes more
//! items than a batch should, as under `flat_map`, *stalls* until they have been delivered.

use crate::iter::batch::{BatchSize, WORTH_SHARING};
use crate::iter::plumbing::{Consumer, JobState, SegmentId, Sequencer, Streaming};
use crate::pool::{self, Relay};
use crate::sync::Stamp;
use crate::unwind::{Payload, catch, discard};
use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::time::Duration;

/// How many items a job should make at most. A thread gets two such jobs ahead.
const MOST_MADE: usize = 1024;
/// How many smaller jobs a thread gets ahead, to carry it past a slow item.
const JOBS_AHEAD: usize = 8;

/// Some items from the front of a source, and their part of the consumer.
pub(super) struct Batch<B, C> {
    pub(super) len: usize,
    pub(super) items: B,
    pub(super) consumer: C,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most that is asked for as one batch.
    pub(super) longest: usize,
    /// Whether a batch may have many more items than its length says, or than was asked for.
    pub(super) may_overrun: bool,
    pub(super) threads: usize,
}

/// Runs the batches that `cut` gives, of about the length that it is asked for. It gives at least one.
pub(super) fn run<T, B: Send, C: Consumer<T>>(
    sequencer: &dyn Sequencer,
    limits: Limits,
    mut cut: impl FnMut(usize) -> Option<Batch<B, C>>,
    feed: impl Fn(Batch<B, C>) -> C::Result + Sync,
) -> C::Result {
    let may_stall = limits.may_overrun || matches!(C::TINE_STREAMING, Streaming::Expanding);
    let work = |job: &mut Job<Batch<B, C>, C::Result>| {
        let start = Stamp::now();
        let mut feed = || job.result = job.batch.take().map(&feed);
        (job.state, job.panic) = sequencer.run_job(job.end, job.state, &mut feed);
        job.time = job.time.max(start.elapsed());
    };
    let outcome = pool::relay(&work, &|| sequencer.may_take_job(), |relay| {
        // A caller from outside must hold no seat while it delivers, as it does in a stalled job.
        if may_stall {
            relay.borrow_no_seat();
        }
        let mut window = Window::new(relay, sequencer, limits, may_stall);
        while window.panic.is_none() {
            let start = Stamp::now();
            let batch = match catch(|| cut(window.size.len)) {
                Ok(Some(batch)) => batch,
                Ok(None) => break,
                Err(payload) => {
                    window.empty();
                    window.keep_panic(payload);
                    break;
                }
            };
            let (len, time) = (batch.len, start.elapsed());
            let segment = batch.consumer.tine_place().segment;
            window.add(batch, segment, (len, time), &work);
        }
        window.empty();
        window.panic.map_or(Ok(window.result), Err)
    });
    let result = outcome.unwrap_or_else(|payload| resume_unwind(payload));
    result.expect("a loop has a batch")
}

struct Job<B, R> {
    batch: Option<B>,
    len: usize,
    end: SegmentId,
    state: JobState,
    /// How long it took to cut or to run, whichever is longer.
    time: Duration,
    result: Option<R>,
    panic: Option<Payload>,
}

/// The jobs that are under way. It never unwinds, since those that stall rely on it.
struct Window<'a, 'r, 'scope, B, R> {
    relay: &'a mut Relay<'r, 'scope, Job<B, R>>,
    sequencer: &'a dyn Sequencer,
    limits: Limits,
    may_stall: bool,
    ends: VecDeque<SegmentId>,
    width: usize,
    size: BatchSize,
    /// Whether the items are too cheap to share.
    is_cheap: bool,
    /// Whether this thread has got a seat whenever it wanted one.
    had_seat: bool,
    result: Option<R>,
    panic: Option<Payload>,
}

impl<'a, 'r, 'scope, B: Send, R: Send> Window<'a, 'r, 'scope, B, R> {
    fn new(
        relay: &'a mut Relay<'r, 'scope, Job<B, R>>,
        sequencer: &'a dyn Sequencer,
        limits: Limits,
        may_stall: bool,
    ) -> Self {
        Window {
            width: relay.threads().min(limits.threads),
            is_cheap: false,
            had_seat: true,
            relay,
            sequencer,
            limits,
            may_stall,
            ends: VecDeque::new(),
            size: BatchSize::FIRST,
            result: None,
            panic: None,
        }
    }

    /// Starts a job, and returns when there is room for another.
    fn add(
        &mut self,
        batch: B,
        segment: SegmentId,
        (len, time): (usize, Duration),
        work: &dyn Fn(&mut Job<B, R>),
    ) {
        if self.sequencer.is_crowded() {
            self.empty();
            self.sequencer.wait_for_front(segment);
        }
        let mut job = Job {
            batch: Some(batch),
            len,
            end: self.sequencer.mark_end(segment),
            state: JobState {
                may_stall: self.may_stall,
                is_quick: self.size.len > 1,
                made: 0,
            },
            time,
            result: None,
            panic: None,
        };
        // A lone job runs here, or this thread would sleep while that job's inner loop needs help.
        if (self.is_cheap || self.width == 1 || self.relay.threads() == 1) && self.had_seat {
            self.empty();
            self.had_seat = self.relay.run_here(|| work(&mut job));
            if self.had_seat {
                return self.retire(job);
            }
        }
        self.ends.push_back(job.end);
        self.relay.push(job);
        while self.ends.len() >= self.width || self.relay.is_oldest_done() {
            self.finish_oldest();
        }
    }

    fn empty(&mut self) {
        while !self.ends.is_empty() {
            self.finish_oldest();
        }
    }

    fn finish_oldest(&mut self) {
        let end = self.ends.pop_front().expect("a job is under way");
        // The relay's own wait would not deliver the items of a job that stalls.
        while self.may_stall && !self.sequencer.has_ended(end) {
            if !self.relay.work_or_hire() {
                self.sequencer.sleep_unless_ended(end);
            }
            self.sequencer.deliver();
        }
        let job = self.relay.pop().expect("a job is under way");
        self.retire(job);
    }

    fn retire(&mut self, mut job: Job<B, R>) {
        self.sequencer.deliver();
        JobState::count(job.state.made);
        self.adapt(&job);
        self.result = job.result.take();
        if let Some(payload) = job.panic {
            self.keep_panic(payload);
        }
    }

    fn keep_panic(&mut self, payload: Payload) {
        match self.panic {
            None => self.panic = Some(payload),
            Some(_) => discard(payload),
        }
    }

    /// Chooses the next jobs from how long this one took, and how much it made.
    fn adapt(&mut self, job: &Job<B, R>) {
        let (len, threads) = (job.len.max(1), self.relay.threads());
        let made_each = job.state.made as f32 / len as f32;
        let longest = ((MOST_MADE as f32 / made_each) as usize).min(self.limits.longest);
        self.size = BatchSize::after(len, job.time, longest);
        let next_len = self.size.len as f32;
        let next_time = job.time.as_secs_f32() / len as f32 * next_len;
        self.is_cheap = next_time < WORTH_SHARING.as_secs_f32();
        // Jobs that would only stall are left unstarted, so that threads help the oldest instead.
        let unstalled = ((2 * MOST_MADE * threads) as f32 / (made_each * next_len)) as usize;
        let ahead = if self.size.is_growing { 2 } else { JOBS_AHEAD };
        self.width = unstalled.clamp(1, ahead * threads).min(self.limits.threads);
    }
}
