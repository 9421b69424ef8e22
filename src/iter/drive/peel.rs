//! Running a piece block by block from the front, while thieves take parts from the back.
//!
//! The owner offers one *ticket* for its whole backlog. A thief that takes the ticket cuts off the
//! back half, and offers the ticket again, since the owner may be stuck in a slow block. So a block
//! costs one atomic operation, and the consumer is cut only when work really changes threads.
//!
//! A thief never waits: it leaves its result at a seam, and is free for any other work. Only the
//! loop's caller waits, and it may help with all of the loop.

use super::pace::Pace;
use super::part::{Edge, Items, Part, PartRef, Place, Typed};
use super::piece::Piece;
use super::plan::{Plan, Step, finished, run_loop};
use super::seam::{Run, Seam};
use super::source::Source;
use crate::iter::plumbing::{Consumer, End};
use crate::pool::in_place_scope;
use crate::scheduler::{Here, Locked};
use crate::unwind::{catch, discard, then_drop};
use std::panic::resume_unwind;
use std::sync::Arc;

#[inline(never)]
pub(super) fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let (len, mut items) = (piece.len, Typed::new(Some(piece)));
    run_root(&items, len, min, matches!(C::TINE_SEEKS, Some(End::Front)));
    then_drop(finished(items.result.get_mut().take()), items)
}

fn run_root(items: &dyn Items, len: usize, min: usize, seeks_front: bool) {
    let run = |part| run_loop(len, min, &mut Root { part, seeks_front });
    // SAFETY: the loop waits for all its jobs. Only they, and the edges of parts, keep a part.
    unsafe { Part::with_root(items, len, run) };
}

struct Root {
    part: PartRef,
    seeks_front: bool,
}

impl Step for Root {
    #[inline]
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        let (root, seeks_front) = (&self.part, self.seeks_front);
        let peel = Peel { plan, seeks_front };
        if plan.is_queued {
            // As if it were stolen, so that no thread of the pool waits for it.
            return plan.stop_on_panic(|| peel.run_part(root.clone(), plan.len, None));
        }
        let mut pace = Pace::new(plan, false);
        // SAFETY: the root is this thread's until it is finished, and is dropped by it.
        if !unsafe { peel.begin(root, plan.len, &mut pace) } {
            // SAFETY: as above.
            return unsafe { peel.run_blocks(here, root, &mut pace) };
        }
        let own = |was_taken: &mut dyn FnMut() -> bool| {
            plan.stop_on_panic(|| {
                // SAFETY: as above.
                unsafe { peel.run_blocks(here, root, &mut pace) };
                let finish = || peel.finish(root.clone(), None, &pace);
                match (was_taken(), pace.growth.longest_run()) {
                    // What it gives back needs somebody to wait for it.
                    (_, Some(_)) => in_place_scope(|_| finish()),
                    (true, None) => finish(),
                    (false, None) => {}
                }
            });
        };
        here.offer(
            own,
            &mut || plan.stop_on_panic(|| peel.rob(root.clone())),
            None,
        );
    }
}

/// A part that has been cut off, its length, and the seam before it.
type Cut = (PartRef, usize, Arc<Seam<PartRef>>);

#[derive(Clone, Copy)]
struct Peel<'a> {
    plan: &'a Plan,
    /// Whether the loop stops at its first hit.
    seeks_front: bool,
}

impl Peel<'_> {
    /// Makes this thread the owner of the `len` items of `part`, and says whether that has a backlog.
    ///
    /// # Safety
    /// The part is new. This thread drops it or empties its backlog before it ends.
    #[inline]
    unsafe fn begin(self, part: &Part, len: usize, pace: &mut Pace) -> bool {
        let items = &*part.items;
        let first = pace.first(self.plan, len);
        // SAFETY: the caller's promise.
        unsafe {
            let has_rest = first < len && items.wants_items();
            if has_rest {
                items.cut(Place::Head, first, items, Place::Rest);
                part.backlog.open(len - first);
            }
            has_rest
        }
    }

    /// # Safety
    /// This thread has begun the part, and has not finished it.
    #[inline]
    unsafe fn run_blocks(self, here: &Here<'_>, part: &Part, pace: &mut Pace) {
        // SAFETY: the caller's promise.
        let run = || unsafe { part.items.run(&part.backlog, here, self.plan, pace) };
        part.backlog.serve(here, run);
    }

    /// Offers `work` to any thread that may help with the loop.
    fn spawn(self, is_proven: bool, work: impl FnOnce() + Send) {
        let work = move || self.plan.stop_on_panic(work);
        // SAFETY: this runs only under the root's ticket, or in its queued call. The root waits for
        // either, and what parts borrow is the root's or older.
        Here::in_job(|here| unsafe { here.spawn_sibling(is_proven, work) });
    }

    /// Cuts off all of a backlog but its first `kept` items.
    /// The results of cuts merge as a tree if it `is_balanced`, and otherwise from the left.
    fn cut(
        part: &Part,
        locked: &mut Locked<'_, Edge>,
        kept: usize,
        is_balanced: bool,
    ) -> Option<Cut> {
        let taken = Some(locked.len() - kept).filter(|&taken| taken > 0)?;
        // A panic in the cut leaves nothing.
        locked.set_len(0);
        let new = part.sibling();
        // SAFETY: we hold the lock, and nobody else has the new part.
        unsafe { (part.items).cut(Place::Rest, kept, &*new.items, Place::Spare) };
        locked.set_len(kept);
        let edge = locked.note();
        let position = edge.position - taken;
        let seam = Seam::new(if is_balanced { taken } else { position }, position);
        let ours = Edge {
            position,
            seam: Some(seam.clone()),
            speed: edge.speed,
        };
        *new.backlog.lock().note() = std::mem::replace(edge, ours);
        Some((PartRef::Stolen(Arc::new(new)), taken, seam))
    }

    #[inline(never)]
    fn rob(self, victim: PartRef) {
        let steal = |locked: &mut Locked<'_, Edge>| {
            let (len, edge) = (locked.len(), locked.note());
            let kept = match self.seeks_front {
                true => (len / 2).min(self.plan.window(edge.position - len, edge.speed)),
                false => len / 2,
            };
            let kept = if kept < self.plan.min { 0 } else { kept };
            let cut = Peel::cut(&victim, locked, kept, kept == len / 2);
            Some((cut?, locked.len() > 0))
        };
        let stolen = (!self.plan.is_stopped()).then(|| victim.backlog.steal(steal));
        let Some(((part, len, seam), is_more)) = stolen.flatten() else {
            return;
        };
        if is_more {
            self.spawn(true, move || self.rob(victim));
        }
        self.run_part(part, len, Some(seam));
    }

    /// Runs a new part as a job of its own.
    #[inline(never)]
    fn run_part(self, part: PartRef, len: usize, left: Option<Arc<Seam<PartRef>>>) {
        let mut pace = Pace::new(self.plan, left.is_some());
        pace.may_give_back = true;
        // SAFETY: the part is new, and `finish` empties its backlog, also after a panic.
        let outcome = catch(|| unsafe {
            if left.is_some() {
                part.items.cut(Place::Spare, 0, &*part.items, Place::Head);
            }
            if self.begin(&part, len, &mut pace) {
                let victim = part.clone();
                self.spawn(left.is_some(), move || self.rob(victim));
            }
            Here::in_job(|here| self.run_blocks(here, &part, &mut pace));
        });
        if let Err(payload) = outcome {
            self.plan.stop();
            discard(catch(|| self.finish(part, left, &pace)));
            resume_unwind(payload);
        }
        self.finish(part, left, &pace);
    }

    /// Hands in the result of a part that this thread has run, and gives back what it has left.
    #[inline(never)]
    fn finish(self, first: PartRef, left: Option<Arc<Seam<PartRef>>>, pace: &Pace) {
        let mut locked = first.backlog.lock();
        let longest = pace.growth.longest_run();
        let cut = || {
            let half = locked.len() / 2;
            let is_long = longest.is_some_and(|longest| half >= self.plan.min.max(longest / 2));
            Peel::cut(
                &first,
                &mut locked,
                if is_long { half } else { 0 },
                longest.is_some(),
            )
        };
        let rest: Vec<Cut> = std::iter::from_fn(cut).collect();
        let right = locked.note().seam.take();
        drop(locked);
        // After a panic, results are partial, and user code should not see them.
        if self.plan.is_stopped() {
            return;
        }
        for (part, len, seam) in rest {
            self.spawn(true, move || self.run_part(part, len, Some(seam)));
        }
        // SAFETY: both parts are done, and the seam has handed their runs to this thread.
        let merge =
            |left: &PartRef, right: &PartRef| unsafe { right.items.merge_into(&*left.items) };
        Run { left, first, right }.settle(merge);
    }
}
