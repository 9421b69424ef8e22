//! What a consumer that passes its items on in order, while the loop runs, asks of the drivers.

use crate::sync::per_thread;
use crate::unwind::Payload;
use std::cell::Cell;

/// Whether a consumer streams. One that does has a result that says nothing, and may be dropped.
#[derive(Clone, Copy, Debug)]
pub enum Streaming {
    No,
    /// An item of the source leads to one item at most.
    Bounded,
    /// An item of the source may lead to any number.
    Expanding,
}

impl Streaming {
    pub(crate) const fn is_on(self) -> bool {
        !matches!(self, Streaming::No)
    }

    /// What it is ahead of an adaptor that `expands`, or does not.
    pub(crate) const fn before(self, expands: bool) -> Streaming {
        match self {
            Streaming::Bounded if expands => Streaming::Expanding,
            other => other,
        }
    }
}

/// Names a stretch of a stream's items. No two have the same.
pub type SegmentId = u64;

/// Where a part of a streaming consumer stands.
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Place<'a> {
    pub(crate) sequencer: &'a dyn Sequencer,
    pub(crate) segment: SegmentId,
}

/// What a job may do, and what it has done.
#[derive(Clone, Copy, Debug)]
pub struct JobState {
    /// Whether its thread may wait for the items so far to be delivered.
    pub(crate) may_stall: bool,
    /// Whether its items have proved quick, so that a short inner loop is not worth sharing.
    pub(crate) is_quick: bool,
    /// How many items it has given to the consumer.
    pub(crate) made: usize,
}

/// Puts a stream's items back in order. It is behind a pointer, as drivers do not know their type.
pub trait Sequencer: Sync {
    /// Adds an empty segment after this one and all its future parts, for a job to end with.
    fn mark_end(&self, segment: SegmentId) -> SegmentId;

    /// Runs the job that `end` was made for. After its panic, no later item is delivered.
    fn run_job(
        &self,
        end: SegmentId,
        state: JobState,
        job: &mut dyn FnMut(),
    ) -> (JobState, Option<Payload>);

    /// False if this thread is amid earlier items, which a job on top of them might wait for.
    fn may_take_job(&self) -> bool;

    fn has_ended(&self, end: SegmentId) -> bool;

    /// Sleeps until the job has ended, or this thread has items to deliver.
    fn sleep_unless_ended(&self, end: SegmentId);

    /// On the calling thread, passes on the items whose turn has come. Elsewhere it does nothing.
    fn deliver(&self);

    /// Whether so many items wait that only the first segment should get more.
    fn is_crowded(&self) -> bool;

    /// Stalls, if it may, until all that comes before this segment has been delivered.
    fn wait_for_front(&self, segment: SegmentId);
}

per_thread! {
    static JOB_STATE: Cell<JobState> = Cell::new(JobState::OUTSIDE);
}

impl JobState {
    /// That of the calling thread, outside any job.
    pub(crate) const OUTSIDE: JobState = JobState {
        may_stall: true,
        is_quick: false,
        made: 0,
    };

    pub(crate) fn current() -> JobState {
        JOB_STATE.with(Cell::get)
    }

    /// Makes this the thread's state, and returns the one before.
    pub(crate) fn install(self) -> JobState {
        JOB_STATE.with(|state| state.replace(self))
    }

    pub(crate) fn count(items: usize) {
        let state = JobState::current();
        let made = state.made.saturating_add(items);
        JobState { made, ..state }.install();
    }
}

/// The hidden items of a `Consumer` that wraps a `$base`, in this field.
macro_rules! streams_through {
    ($field:tt: $base:ty, expands: $expands:expr) => {
        const TINE_STREAMING: $crate::iter::plumbing::Streaming =
            <$base>::TINE_STREAMING.before($expands);

        fn tine_place<'place>(&self) -> $crate::iter::plumbing::Place<'place>
        where
            Self: 'place,
        {
            self.$field.tine_place()
        }
    };
}
pub(crate) use streams_through;
