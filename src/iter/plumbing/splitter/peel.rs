//! Running a piece block by block from the front, while thieves take halves from the back.
//!
//! The owner offers one *ticket* for its whole backlog. A thief that takes the ticket cuts off the
//! back half, and offers the ticket again, since the owner may be stuck in a slow block. So a block
//! costs one atomic operation, and the consumer is cut only when work really changes threads.

use super::pace::Pace;
use super::plan::Plan;
use super::{Piece, Source};
use crate::iter::plumbing::{Consumer, Folder, merge};
use crate::pool::{Backlog, Here};

#[inline]
pub(super) fn start<S: Source, C: Consumer<S::Item>>(
    here: &Here<'_>,
    plan: &Plan,
    piece: Piece<S, C>,
) -> Option<C::Result> {
    peel(here, plan, piece, false)
}

fn peel<S: Source, C: Consumer<S::Item>>(
    here: &Here<'_>,
    plan: &Plan,
    piece: Piece<S, C>,
    stolen: bool,
) -> Option<C::Result> {
    let mut pace = Pace::new(plan, piece.len, stolen);
    let first = pace.next(plan, piece.len);
    // One block on one thread also makes float results repeat.
    if first == piece.len || plan.is_alone || piece.consumer.full() {
        return Some(piece.run_whole());
    }
    let (head, tail, reducer) = piece.cut_at(first);
    let backlog = Backlog::new((tail.source, tail.consumer), tail.len);
    let (mut head, mut front, mut back) = (Some((head, pace)), None, None);
    let mut own = || {
        if let Some((head, pace)) = head.take() {
            front = backlog.serve(here, || run_blocks(plan, head, pace, &backlog));
        }
    };
    plan.offer(here, &mut own, &mut |here| back = rob(here, plan, &backlog));
    plan.unless_stopped(|| merge(reducer, front, back))
}

#[inline]
fn run_blocks<S: Source, C: Consumer<S::Item>>(
    plan: &Plan,
    head: Piece<S, C>,
    mut pace: Pace,
    backlog: &Backlog<(S, C)>,
) -> Option<C::Result> {
    let mut folder = head.consumer.into_folder();
    let mut block = head.source;
    loop {
        folder = block.feed(folder);
        if plan.is_stopped() {
            return None;
        }
        if folder.full() {
            drop(backlog.take(|rest, _| (None, rest)));
            break;
        }
        let next = backlog.take(|(source, mut consumer), left| {
            let len = pace.next(plan, left);
            consumer.hand_over(len, &mut folder);
            if len == left {
                return (None, source);
            }
            let (block, rest) = source.cut_at(len);
            (Some(((rest, consumer), left - len)), block)
        });
        let Some(next) = next else { break };
        block = next;
    }
    Some(folder.complete())
}

/// Uses a ticket. Gives the result of everything that thieves take from here on, if they take any.
fn rob<S: Source, C: Consumer<S::Item>>(
    here: &Here<'_>,
    plan: &Plan,
    backlog: &Backlog<(S, C)>,
) -> Option<C::Result> {
    if plan.is_stopped() {
        return None;
    }
    let (piece, reducer) = backlog.steal(|(source, consumer), len| {
        let all = Piece {
            len,
            source,
            consumer,
        };
        if !all.can_halve(plan.min) {
            return (None, (all, None));
        }
        let (kept, taken, reducer) = all.halve();
        let kept = ((kept.source, kept.consumer), kept.len);
        (Some(kept), (taken, Some(reducer)))
    })?;
    let Some(reducer) = reducer else {
        return Some(piece.run_whole());
    };
    let (mut piece, mut earlier, mut ours) = (Some(piece), None, None);
    let mut own = || ours = piece.take().and_then(|piece| peel(here, plan, piece, true));
    let mut again = |here: &Here<'_>| earlier = rob(here, plan, backlog);
    if !plan.offer(here, &mut own, &mut again) {
        again(here);
    }
    plan.unless_stopped(|| merge(reducer, earlier, ours))
}
