//! Running a piece block by block from the front, while thieves take parts from the back.
//!
//! The owner offers one *ticket* for its whole backlog. A thief that takes the ticket cuts off the
//! back half, and offers the ticket again, since the owner may be stuck in a slow block. So a block
//! costs one atomic operation, and the consumer is cut only when work really changes threads.
//!
//! A thief never waits: it leaves its result at a seam, and is free for any other work. Only the
//! loop's caller waits, and it may help with all of the loop.

use super::pace::Pace;
use super::piece::Piece;
use super::plan::{Plan, Step, finished, run_loop};
use super::seam::{Merge, Run, Seam};
use super::source::Source;
use crate::iter::plumbing::{Consumer, End, Folder, Reducer};
use crate::scheduler::{Backlog, Here};
use crate::sync::{Mutex, lock};
use crate::unwind::{catch, discard, then_drop};
use std::panic::resume_unwind;
use std::sync::Arc;

#[inline(never)]
pub(super) fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let (len, merged) = (piece.len, Mutex::new(None));
    let mut root = Root {
        piece: Some(piece),
        unshared: None,
        merged: &merged,
    };
    run_loop(len, min, &mut root);
    finished(root.unshared.or_else(|| lock(&merged).take()))
}

/// Where a backlog ends.
struct Edge<'a, R> {
    position: usize,
    seam: Option<Arc<Seam<'a, R>>>,
    /// How many items its owner runs between two readings of the clock, or zero.
    speed: usize,
}

impl<R> Default for Edge<'_, R> {
    fn default() -> Self {
        Edge::at(0)
    }
}

impl<'a, R> Edge<'a, R> {
    fn at(position: usize) -> Self {
        Edge {
            position,
            seam: None,
            speed: 0,
        }
    }

    /// Moves the edge `len` items forward, and gives the bounds of what lies beyond it.
    fn cut_off(&mut self, len: usize, is_halving: bool) -> Bounds<'a, R> {
        let position = self.position - len;
        // Halves merge as a balanced tree, and windows from the left.
        let seam = Seam::new(if is_halving { len } else { position }, position);
        let ours = Edge {
            position,
            seam: Some(seam.clone()),
            speed: self.speed,
        };
        (Some(seam), std::mem::replace(self, ours))
    }
}

type Bounds<'a, R> = (Option<Arc<Seam<'a, R>>>, Edge<'a, R>);
type Rest<'a, S, C, R> = Backlog<(S, C), Edge<'a, R>>;

/// The whole loop. A result, here as below, is missing if a panic has stopped the loop.
struct Root<'a, S: Source, C: Consumer<S::Item>> {
    piece: Option<Piece<S, C>>,
    unshared: Option<C::Result>,
    merged: &'a Mutex<Option<C::Result>>,
}

impl<S: Source, C: Consumer<S::Item>> Step for Root<'_, S, C> {
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        let merged = self.merged;
        let shared = Shared { plan, merged };
        if plan.is_queued {
            return shared.run_whole(&mut self.piece);
        }
        let mut pace = Pace::new(plan, false);
        // SAFETY: this thread drops it.
        let mut backlog = unsafe { Backlog::new(Edge::at(plan.len)) };
        begin(&mut self.piece, &mut pace, plan, &mut backlog);
        let backlog = &backlog;
        if backlog.is_empty() {
            self.unshared = blocks(here, plan, &mut pace, &mut self.piece, backlog);
            return;
        }
        let mut own = |was_taken: &mut dyn FnMut() -> bool| {
            self.unshared = blocks(here, plan, &mut pace, &mut self.piece, backlog);
            if was_taken() {
                shared.finish(None, None, &mut self.unshared, backlog);
            }
        };
        plan.offer(
            here,
            &mut own,
            &mut || shared.rob(Victim::Root(backlog)),
            None,
        );
    }
}

/// Moves all but the first block of `piece` to the backlog.
#[inline(never)]
fn begin<S: Source, C: Consumer<S::Item>>(
    piece: &mut Option<Piece<S, C>>,
    pace: &mut Pace,
    plan: &Plan,
    backlog: &mut Rest<'_, S, C, C::Result>,
) {
    let Some(whole) = piece.take() else { return };
    let first = pace.first(plan, whole.len);
    let (head, tail) = whole.cut_unless_whole(first);
    *piece = Some(head);
    if let Some(tail) = tail {
        backlog.fill((tail.source, tail.consumer), tail.len);
    }
}

/// The owner's side of a part. A thief may stop before the backlog is empty.
#[inline(never)]
fn blocks<S: Source, C: Consumer<S::Item>>(
    here: &Here<'_>,
    plan: &Plan,
    pace: &mut Pace,
    head: &mut Option<Piece<S, C>>,
    backlog: &Rest<'_, S, C, C::Result>,
) -> Option<C::Result> {
    let head = head.take()?;
    backlog.serve(here, || {
        let mut folder = head.consumer.into_folder();
        let mut block = head.source;
        loop {
            if folder.full() {
                drop((block, backlog.take(|rest, _, _| (None, rest))));
                break;
            }
            folder = block.feed(folder);
            if plan.is_stopped() {
                return None;
            }
            if pace.is_thiefs && here.should_give_back() && !folder.full() {
                break;
            }
            let next = backlog.take(|(source, mut consumer), left, edge| {
                let len = pace.next(plan, left);
                if const { matches!(C::TINE_SEEKS, Some(End::Front)) } {
                    edge.speed = pace.speed.map_or(edge.speed, |speed| speed as usize);
                }
                consumer.tine_hand_over(len, &mut folder);
                if len == left {
                    return then_drop((None, source), consumer);
                }
                let (block, rest) = source.cut_at(len);
                (Some(((rest, consumer), left - len)), block)
            });
            let Some(next) = next else { break };
            block = next;
        }
        Some(folder.complete())
    })
}

enum Victim<'a, B> {
    Root(&'a B),
    Thief(Arc<B>),
}

/// What outlives all the parts.
struct Shared<'a, R> {
    plan: &'a Plan,
    merged: &'a Mutex<Option<R>>,
}

impl<R> Copy for Shared<'_, R> {}

impl<R> Clone for Shared<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, R: Send> Shared<'a, R> {
    /// Offers `work` to any thread that may help with the loop.
    fn spawn(self, is_proven: bool, work: impl FnOnce() + Send) {
        let work = move || self.plan.stop_on_panic(work);
        // SAFETY: this runs only under the root's ticket, or in its queued call. The root waits for
        // either, and what parts borrow is the root's or older.
        Here::in_job(|here| unsafe { here.spawn_sibling(is_proven, work) });
    }

    /// Runs a queued loop as if it were stolen, so that no thread of the pool waits for it.
    #[inline(never)]
    fn run_whole<S: Source, C: Consumer<S::Item, Result = R>>(
        self,
        piece: &mut Option<Piece<S, C>>,
    ) {
        (self.plan).stop_on_panic(|| self.run_part(piece, None));
    }

    #[inline(never)]
    fn rob<'s, S: Source, C: Consumer<S::Item, Result = R> + 's>(
        self,
        victim: Victim<'_, Rest<'s, S, C, R>>,
    ) {
        let backlog = match &victim {
            _ if self.plan.is_stopped() => return,
            Victim::Root(backlog) => *backlog,
            Victim::Thief(backlog) => backlog,
        };
        let taken = backlog.steal(|(source, consumer), len, edge| {
            let all = Piece {
                len,
                source,
                consumer,
            };
            let most = match C::TINE_SEEKS {
                Some(End::Front) => self.plan.window(edge.position - len, edge.speed),
                _ => usize::MAX,
            };
            let kept = (len / 2).min(most);
            let (kept, taken) =
                match all.cut_unless_whole(if kept < self.plan.min { len } else { kept }) {
                    (all, None) => (None, all),
                    (kept, Some(taken)) => (Some(((kept.source, kept.consumer), kept.len)), taken),
                };
            let (bounds, is_more) = (edge.cut_off(taken.len, len / 2 <= most), kept.is_some());
            (kept, (taken, bounds, is_more))
        });
        let Some((piece, bounds, is_more)) = taken else {
            return;
        };
        if is_more {
            self.spawn(true, move || self.rob(victim));
        }
        self.run_part(&mut Some(piece), Some(bounds));
    }

    #[inline(never)]
    fn run_part<'s, S: Source, C: Consumer<S::Item, Result = R> + 's>(
        self,
        piece: &mut Option<Piece<S, C>>,
        bounds: Option<Bounds<'s, R>>,
    ) {
        let (left, edge) = bounds.unwrap_or((None, Edge::at(self.plan.len)));
        let merge = left.as_ref().and_then(|_| spare_reducer(piece));
        let mut pace = Pace::new(self.plan, left.is_some());
        pace.is_thiefs = true;
        // SAFETY: this thread closes it, also after a panic.
        let mut backlog = unsafe { Backlog::new(edge) };
        begin(piece, &mut pace, self.plan, &mut backlog);
        let backlog = Arc::new(backlog);
        if !backlog.is_empty() {
            let victim = Victim::Thief(backlog.clone());
            self.spawn(left.is_some(), move || self.rob(victim));
        }
        let run = |here: &Here<'_>| blocks(here, self.plan, &mut pace, piece, &backlog);
        match catch(|| Here::in_job(run)) {
            Ok(mut result) => self.finish(left, merge, &mut result, &backlog),
            Err(payload) => {
                self.plan.stop();
                discard(backlog.close());
                resume_unwind(payload);
            }
        }
    }

    /// Hands in a part's result, and gives back any of its backlog that is left.
    #[inline(never)]
    fn finish<'s, S: Source, C: Consumer<S::Item, Result = R> + 's>(
        self,
        left: Option<Arc<Seam<'s, R>>>,
        merge: Option<Merge<'s, R>>,
        result: &mut Option<R>,
        backlog: &Rest<'s, S, C, R>,
    ) {
        let (rest, mut edge) = backlog.close();
        // After a panic, results are partial, and user code should not see them.
        let Some(result) = result.take().filter(|_| !self.plan.is_stopped()) else {
            return;
        };
        if let Some(((source, consumer), len)) = rest {
            let bounds = Some(edge.cut_off(len, false));
            let piece = Piece {
                len,
                source,
                consumer,
            };
            self.spawn(true, move || self.run_part(&mut Some(piece), bounds));
        }
        let run = Run {
            left,
            merge,
            result,
            right: edge.seam,
        };
        if let Some(whole) = run.settle() {
            *lock(self.merged) = Some(whole);
        }
    }
}

/// A reducer cannot be sent, but an empty part of the consumer can, and makes one where it is used.
fn spare_reducer<'s, S: Source, C: Consumer<S::Item> + 's>(
    piece: &mut Option<Piece<S, C>>,
) -> Option<Merge<'s, C::Result>> {
    let whole = piece.take()?;
    let (spare, consumer, _) = whole.consumer.split_at(0);
    *piece = Some(Piece { consumer, ..whole });
    Some(Box::new(move |left, right| {
        let reducer = spare.split_at(0).2;
        reducer.reduce(left, right)
    }))
}
