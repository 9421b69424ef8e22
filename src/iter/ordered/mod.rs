//! Ending a loop in a closure that gets the items in order, on the calling thread.
//!
//! Each part of the consumer (`consumer`) fills a segment of a list (`segments`), and the calling
//! thread delivers from the front of that (`sequencer`). This gives the right order under any driver.
//! The drivers' `stream` also keeps the list short.

mod consumer;
#[cfg(all(test, tine_loom))]
mod models;
mod segments;
mod sequencer;

use super::ParallelIterator;
use super::plumbing::JobState;
use crate::pool;
use crate::unwind::{catch, discard};
use consumer::Part;
use sequencer::InOrder;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Gives `each` the items in order, until it returns false.
pub(super) fn feed<I: ParallelIterator>(items: I, mut each: impl FnMut(I::Item) -> bool) {
    let (mut outer, mut panic) = (JobState::OUTSIDE.install(), None);
    let mut deliver = |items: Vec<I::Item>, progress: &AtomicUsize| {
        // If `each` feeds another stream, its items count there, by that stream's rules.
        let own = outer.install();
        let counted = items.into_iter().zip(progress.load(Relaxed) as u64 + 1..);
        let wants_more = catch(|| {
            { counted }.all(|(item, count)| {
                progress.store(count as usize, Relaxed);
                each(item)
            })
        });
        outer = own.install();
        wants_more.map_err(|payload| panic = Some(payload)) == Ok(true)
    };
    let sequencer = InOrder::new(&mut deliver, pool::current_num_threads());
    let driven = catch(|| items.drive_unindexed(Part::whole(&sequencer)));
    sequencer.deliver_ready();
    let dropped = catch(|| drop(sequencer));
    outer.install();
    let mut panics = [panic, driven.err(), dropped.err()].into_iter().flatten();
    if let Some(first) = panics.next() {
        panics.for_each(discard);
        resume_unwind(first);
    }
}
