//! Running a piece by recursive halving, with each right half on offer while the left one runs.

use super::piece::Piece;
use super::plan::{Plan, finished, run_loop};
use super::source::Source;
use crate::iter::plumbing::{Consumer, Folder, Reducer, UnindexedConsumer, UnindexedProducer};
use crate::platform::wide;
use crate::scheduler::{Family, Here, reserve};
use crate::unwind::then_drop;

/// A source and its consumer, with a rule for when to stop halving them.
trait Halving<T, C: Consumer<T>>: Send + Sized {
    fn halve(self, plan: &Plan) -> Result<(Self, Self, C::Reducer), Self>;

    /// Called when a thread starts on the piece, which is the whole loop or was `stolen`.
    fn begin(&mut self, plan: &Plan, stolen: bool);

    /// Runs the piece as one block, in the folder of the block before it if there is one.
    fn run(self, running: Option<C::Folder>) -> C::Folder;
}

/// How a piece has ended.
enum Partial<F, R> {
    /// It ran in one folder on this thread, which the next block can go on with.
    Open(F),
    Done(R),
}

impl<F, R> Partial<F, R> {
    fn close<T>(self) -> R
    where
        F: Folder<T, Result = R>,
    {
        match self {
            Partial::Open(folder) => folder.complete(),
            Partial::Done(result) => result,
        }
    }
}

fn walk<T, C: Consumer<T>, H: Halving<T, C>>(
    here: &Here<'_>,
    (plan, family): (&Plan, Option<&Family>),
    piece: H,
    running: Option<C::Folder>,
) -> Option<Partial<C::Folder, C::Result>> {
    if plan.is_stopped() {
        return None;
    }
    if running.as_ref().is_some_and(Folder::full) {
        return then_drop(running.map(Partial::Open), piece);
    }
    let (left, right, reducer) = match piece.halve(plan) {
        Ok(halves) => halves,
        Err(piece) if C::TINE_HANDS_OVER => return Some(Partial::Open(piece.run(running))),
        Err(piece) => return Some(Partial::Done(piece.run(None).complete())),
    };
    let (mut left, mut right) = (Some((left, running)), Some(right));
    let (mut first, mut second) = (None, None);
    let mut own = |was_taken: &mut dyn FnMut() -> bool| {
        if let Some((left, running)) = left.take() {
            first = walk(here, (plan, family), left, running);
        }
        // Its state may hold a lock that the rest of the loop wants.
        if was_taken() {
            first = first.take().map(|first| Partial::Done(first.close()));
        }
    };
    let mut offered =
        || second = Here::in_job(|here| start(here, (plan, family), &mut right, true));
    plan.offer(here, &mut own, &mut offered, family);
    let (first, second) = match (first?, right) {
        (Partial::Open(folder), Some(kept)) => {
            drop(reducer);
            return walk(here, (plan, family), kept, Some(folder));
        }
        (Partial::Done(first), Some(kept)) => {
            (first, walk(here, (plan, family), kept, None)?.close())
        }
        (first, None) => (first.close(), second?),
    };
    Some(Partial::Done(reducer.reduce(first, second)))
}

/// Walks a piece that this thread has begun or stolen.
fn start<T, C: Consumer<T>, H: Halving<T, C>>(
    here: &Here<'_>,
    (plan, family): (&Plan, Option<&Family>),
    piece: &mut Option<H>,
    stolen: bool,
) -> Option<C::Result> {
    let mut piece = piece.take()?;
    piece.begin(plan, stolen);
    walk(here, (plan, family), piece, None).map(Partial::close)
}

fn run<T, C: Consumer<T>>(len: usize, min: usize, piece: impl Halving<T, C>) -> C::Result {
    let (mut piece, mut result) = (Some(piece), None);
    let mut root = |here: &Here<'_>, plan: &Plan| {
        here.in_family(&mut |here, family| result = start(here, (plan, family), &mut piece, false));
    };
    run_loop(len, min, &mut root);
    finished(result)
}

fn open_folder<T, C: Consumer<T>>(
    mut consumer: C,
    len: usize,
    running: Option<C::Folder>,
) -> C::Folder {
    match running {
        Some(mut folder) => {
            consumer.tine_hand_over(len, &mut folder);
            then_drop(folder, consumer)
        }
        None => consumer.into_folder(),
    }
}

/// A block is no longer than what its thread has run before it, so blocks double from one item.
struct Indexed<S, C> {
    piece: Piece<S, C>,
    before: usize,
}

pub(super) fn indexed<S: Source, C: Consumer<S::Item>>(
    piece: Piece<S, C>,
    min: usize,
) -> C::Result {
    run(piece.len, min, Indexed { piece, before: 0 })
}

impl<S: Source, C: Consumer<S::Item>> Halving<S::Item, C> for Indexed<S, C> {
    fn halve(self, plan: &Plan) -> Result<(Self, Self, C::Reducer), Self> {
        let Indexed { piece, before } = self;
        let is_block = piece.len <= (before.saturating_add(1)).min(plan.longest_block);
        if is_block || !piece.can_halve(plan.min) {
            return Err(Indexed { piece, before });
        }
        let (left, right, reducer) = piece.halve();
        let middle = left.len;
        let after = |piece, before| Indexed { piece, before };
        Ok((after(left, before), after(right, before + middle), reducer))
    }

    fn begin(&mut self, plan: &Plan, stolen: bool) {
        // A thief does not start from one item again, as each block may be costly to start.
        self.before = if stolen { plan.longest_block } else { 0 };
    }

    fn run(self, running: Option<C::Folder>) -> C::Folder {
        let folder = open_folder(self.piece.consumer, self.piece.len, running);
        match folder.full() {
            true => then_drop(folder, self.piece.source),
            false => self.piece.source.run_block(self.piece.len, false, folder),
        }
    }
}

/// A producer without a length may split for ever, so the depth is rationed.
struct Unindexed<P, C> {
    producer: P,
    consumer: C,
    depth_left: usize,
}

pub(super) fn unindexed<P: UnindexedProducer, C: UnindexedConsumer<P::Item>>(
    producer: P,
    consumer: C,
) -> C::Result {
    run(
        0,
        1,
        Unindexed {
            producer,
            consumer,
            depth_left: 0,
        },
    )
}

impl<P: UnindexedProducer, C: UnindexedConsumer<P::Item>> Halving<P::Item, C> for Unindexed<P, C> {
    fn halve(self, _: &Plan) -> Result<(Self, Self, C::Reducer), Self> {
        if self.depth_left == 0 || self.consumer.full() {
            return Err(self);
        }
        let part = |producer, consumer| Unindexed {
            producer,
            consumer,
            depth_left: self.depth_left - 1,
        };
        match self.producer.split() {
            (whole, None) => Err(part(whole, self.consumer)),
            (left, Some(right)) => {
                let reducer = self.consumer.to_reducer();
                let left = part(left, self.consumer.split_off_left());
                Ok((left, part(right, self.consumer), reducer))
            }
        }
    }

    fn begin(&mut self, plan: &Plan, _: bool) {
        // A steal shows that threads are idle, so it renews the ration.
        self.depth_left = usize::from(reserve(plan.threads)) + 1;
    }

    fn run(self, running: Option<C::Folder>) -> C::Folder {
        let folder = open_folder(self.consumer, 0, running);
        match folder.full() {
            true => then_drop(folder, self.producer),
            false => wide::run(false, move |_| self.producer.fold_with(folder)),
        }
    }
}
