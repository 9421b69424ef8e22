//! Running a piece block by block from the front, while thieves take halves from the back.
//!
//! The owner offers one *ticket* for its whole backlog. A thief that takes the ticket cuts off the
//! back half, and offers the ticket again, since the owner may be stuck in a slow block. So a block
//! costs one atomic operation, and the consumer is cut only when work really changes threads.

use super::pace::Pace;
use super::plan::{Plan, Step, finished, run_loop};
use super::{Piece, Source};
use crate::iter::plumbing::{Consumer, Folder, Reducer, merge};
use crate::pool::{Backlog, Here};
use crate::unwind::then_drop;

#[inline(never)]
pub(super) fn run<S: Source, C: Consumer<S::Item>>(piece: Piece<S, C>, min: usize) -> C::Result {
    let len = piece.len;
    let mut root = Peel::new(piece, false);
    run_loop(len, min, &mut root);
    finished(root.result)
}

/// One thread's piece. Its result, like all here, is `None` if a panic has stopped the loop.
struct Peel<S: Source, C: Consumer<S::Item>> {
    piece: Option<Piece<S, C>>,
    stolen: bool,
    result: Option<C::Result>,
}

impl<S: Source, C: Consumer<S::Item>> Peel<S, C> {
    #[inline]
    fn new(piece: Piece<S, C>, stolen: bool) -> Self {
        Peel {
            piece: Some(piece),
            stolen,
            result: None,
        }
    }
}

impl<S: Source, C: Consumer<S::Item>> Step for Peel<S, C> {
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        let Some(piece) = self.piece.take() else {
            return;
        };
        let mut pace = Pace::new(plan, piece.len, self.stolen);
        let (head, tail) = piece.cut_unless_whole(pace.first());
        let (backlog, reducer) = match tail {
            Some((tail, reducer)) => (
                Backlog::new(Some((tail.source, tail.consumer)), tail.len),
                Some(reducer),
            ),
            None => (Backlog::new(None, 0), None),
        };
        let mut own = Blocks {
            head: Some(head),
            pace: &mut pace,
            backlog: &backlog,
            result: &mut self.result,
        };
        let mut ticket = Ticket {
            backlog: &backlog,
            result: None,
        };
        let Some(reducer) = reducer else {
            return own.run(here, plan);
        };
        if plan.offer(here, &mut own, &mut ticket) {
            append(plan, reducer, &mut self.result, ticket.result);
        }
    }
}

/// The owner's side of a piece.
struct Blocks<'a, S: Source, C: Consumer<S::Item>> {
    head: Option<Piece<S, C>>,
    pace: &'a mut Pace,
    backlog: &'a Backlog<(S, C)>,
    result: &'a mut Option<C::Result>,
}

impl<S: Source, C: Consumer<S::Item>> Step for Blocks<'_, S, C> {
    #[inline(never)]
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        let Some(head) = self.head.take() else { return };
        let (backlog, pace) = (self.backlog, &mut *self.pace);
        *self.result = backlog.serve(here, || {
            let mut folder = head.consumer.into_folder();
            let mut block = head.source;
            loop {
                if folder.full() {
                    drop((block, backlog.take(|rest, _| (None, rest))));
                    break;
                }
                folder = block.feed(folder);
                if plan.is_stopped() {
                    return None;
                }
                let next = backlog.take(|(source, mut consumer), left| {
                    let len = pace.next(plan, left);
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
        });
    }
}

/// The thieves' side of a piece. Its result is that of all that they take from now on, if anything.
struct Ticket<'a, S: Source, C: Consumer<S::Item>> {
    backlog: &'a Backlog<(S, C)>,
    result: Option<C::Result>,
}

impl<S: Source, C: Consumer<S::Item>> Step for Ticket<'_, S, C> {
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        let taken = self.backlog.steal(|(source, consumer), len| {
            let all = Piece {
                len,
                source,
                consumer,
            };
            match all.cut_unless_whole(if len / 2 < plan.min { len } else { len / 2 }) {
                (all, None) => (None, (all, None)),
                (kept, Some((taken, reducer))) => (
                    Some(((kept.source, kept.consumer), kept.len)),
                    (taken, Some(reducer)),
                ),
            }
        });
        let Some((piece, reducer)) = taken else {
            return;
        };
        let mut own = Peel::new(piece, true);
        // What later thieves take lies before our half.
        plan.run_both(here, &mut own, reducer.is_some().then_some(self));
        match reducer {
            Some(reducer) => append(plan, reducer, &mut self.result, own.result),
            None => self.result = own.result,
        }
    }
}

#[inline(never)]
fn append<R>(plan: &Plan, reducer: impl Reducer<R>, front: &mut Option<R>, back: Option<R>) {
    // After a panic, results are partial, and user code should not see them.
    *front = match plan.is_stopped() {
        true => None,
        false => merge(reducer, front.take(), back),
    };
}
