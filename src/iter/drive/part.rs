//! One thread's part of a peeled loop. Only what must know the loop's types is here, behind a
//! pointer, so that the rest of peeling is compiled once.

use super::pace::Pace;
use super::piece::Piece;
use super::plan::Plan;
use super::seam::Seam;
use super::source::Source;
use crate::iter::plumbing::{Consumer, End, Folder, Reducer};
use crate::scheduler::{Backlog, Here};
use crate::unwind::then_drop;
use std::cell::UnsafeCell;
use std::mem::transmute;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::Arc;

pub(super) struct Part<T: ?Sized = dyn Items> {
    pub(super) backlog: Backlog<Edge>,
    pub(super) items: T,
}

/// Where a backlog ends.
#[derive(Default)]
pub(super) struct Edge {
    pub(super) position: usize,
    pub(super) seam: Option<Arc<Seam<PartRef>>>,
    /// How many items its owner runs between two readings of the clock, or zero.
    pub(super) speed: usize,
}

/// A part whose borrows have been erased. None outlasts its loop.
#[derive(Clone)]
pub(super) enum PartRef {
    /// The first part, on the stack of the loop's caller.
    Root(NonNull<Part>),
    Stolen(Arc<Part>),
}

// SAFETY: it stands for a `&Part`, which is `Sync`, or for an `Arc` of one.
unsafe impl Send for PartRef {}
// SAFETY: as above.
unsafe impl Sync for PartRef {}

impl PartRef {
    /// # Safety
    /// It is not dereferenced once `root` has moved or gone.
    pub(super) unsafe fn root(root: &Part<dyn Items + '_>) -> PartRef {
        // SAFETY: the caller's promise.
        PartRef::Root(unsafe { transmute::<&Part<dyn Items + '_>, &Part>(root) }.into())
    }
}

impl Deref for PartRef {
    type Target = Part;

    fn deref(&self) -> &Part {
        match self {
            // SAFETY: the contract of `root`.
            PartRef::Root(part) => unsafe { part.as_ref() },
            PartRef::Stolen(part) => part,
        }
    }
}

/// The items and the result of a part.
///
/// A part belongs to the thread that runs it, and then to whoever has its run. Only that thread
/// may call these methods, except `cut`.
pub(super) trait Items: Send + Sync {
    /// Keeps the first block, and gives the length of the rest.
    ///
    /// # Safety
    /// See above. No thief has the part yet.
    unsafe fn begin(&self, plan: &Plan, pace: &mut Pace, has_left_seam: bool) -> usize;

    /// Runs blocks until `backlog` is empty, or a thief should give the rest back.
    ///
    /// # Safety
    /// See above. `backlog` is this part's.
    unsafe fn run(&self, backlog: &Backlog<Edge>, here: &Here<'_>, plan: &Plan, pace: &mut Pace);

    /// Makes a part of the `len` items in the backlog, less the first `kept`, and gives its length.
    ///
    /// # Safety
    /// The caller holds the backlog's lock, and drops the new part before the loop ends.
    unsafe fn cut(&self, kept: usize, len: usize) -> Option<(Arc<Part>, usize)>;

    /// # Safety
    /// See above, for both. `left` is of the same loop.
    unsafe fn merge_into(&self, left: &dyn Items);
}

pub(super) struct Typed<S: Source, C: Consumer<S::Item>> {
    /// All the items at first, and then the first block.
    head: UnsafeCell<Option<Piece<S, C>>>,
    /// Guarded by the backlog's lock.
    rest: UnsafeCell<Option<(S, C)>>,
    /// A reducer cannot be sent, but an empty consumer can, and makes one where it is used.
    spare: UnsafeCell<Option<C>>,
    /// Missing if a panic has stopped the loop.
    pub(super) result: UnsafeCell<Option<C::Result>>,
}

// SAFETY: one thread at a time has each field, by the contracts of `Items`, and all are `Send`.
unsafe impl<S: Source, C: Consumer<S::Item>> Sync for Typed<S, C> {}

impl<S: Source, C: Consumer<S::Item>> Part<Typed<S, C>> {
    #[inline]
    pub(super) fn new(piece: Piece<S, C>) -> Self {
        let edge = Edge {
            position: piece.len,
            ..Edge::default()
        };
        Part {
            backlog: Backlog::new(edge),
            items: Typed {
                head: UnsafeCell::new(Some(piece)),
                rest: UnsafeCell::new(None),
                spare: UnsafeCell::new(None),
                result: UnsafeCell::new(None),
            },
        }
    }
}

impl<S: Source, C: Consumer<S::Item>> Items for Typed<S, C> {
    unsafe fn begin(&self, plan: &Plan, pace: &mut Pace, has_left_seam: bool) -> usize {
        // SAFETY: the caller's promise.
        let (head, rest, spare) = unsafe {
            (
                &mut *self.head.get(),
                &mut *self.rest.get(),
                &mut *self.spare.get(),
            )
        };
        let Some(mut whole) = head.take() else {
            return 0;
        };
        if has_left_seam {
            let empty;
            (empty, whole.consumer, _) = split_at_start::<S, C>(whole.consumer);
            *spare = Some(empty);
        }
        let len = pace.first(plan, whole.len);
        let (first, later) = whole.cut_unless_whole(len);
        *head = Some(first);
        let Some(later) = later else { return 0 };
        *rest = Some((later.source, later.consumer));
        later.len
    }

    unsafe fn run(&self, backlog: &Backlog<Edge>, here: &Here<'_>, plan: &Plan, pace: &mut Pace) {
        // SAFETY: the caller's promise.
        let (head, result) = unsafe { (&mut *self.head.get(), &mut *self.result.get()) };
        let Some(head) = head.take() else { return };
        let mut folder = head.consumer.into_folder();
        let mut block = head.source;
        loop {
            let is_full = folder.full();
            if is_full {
                drop(block);
            } else {
                folder = block.feed(folder);
                if plan.is_stopped() {
                    return;
                }
                if pace.may_give_back && here.should_give_back() && !folder.full() {
                    break;
                }
            }
            let mut locked = backlog.lock();
            // SAFETY: we hold the lock.
            let rest = unsafe { &mut *self.rest.get() };
            let Some((source, mut consumer)) = rest.take() else {
                break;
            };
            let left = locked.len();
            if is_full {
                locked.set_len(0);
                drop((locked, source, consumer));
                break;
            }
            let len = pace.next(plan, left);
            if const { matches!(C::TINE_SEEKS, Some(End::Front)) }
                && let Some(speed) = pace.speed
            {
                locked.note().speed = speed as usize;
            }
            consumer.tine_hand_over(len, &mut folder);
            locked.set_len(left - len);
            block = if len == left {
                then_drop(source, consumer)
            } else {
                let (block, source) = source.cut_at(len);
                *rest = Some((source, consumer));
                block
            };
        }
        *result = Some(folder.complete());
    }

    unsafe fn cut(&self, kept: usize, len: usize) -> Option<(Arc<Part>, usize)> {
        // SAFETY: the caller holds the lock.
        let rest = unsafe { &mut *self.rest.get() };
        let (source, consumer) = rest.take()?;
        let all = Piece {
            len,
            source,
            consumer,
        };
        let taken = match all.cut_unless_whole(if kept == 0 { len } else { kept }) {
            (all, None) => all,
            (kept, Some(taken)) => {
                *rest = Some((kept.source, kept.consumer));
                taken
            }
        };
        let (len, part) = (taken.len, Arc::new(Part::new(taken)));
        // SAFETY: the caller drops it while the loop's borrows last.
        Some((
            unsafe { transmute::<Arc<Part<dyn Items + '_>>, Arc<Part>>(part) },
            len,
        ))
    }

    unsafe fn merge_into(&self, left: &dyn Items) {
        // SAFETY: all the parts of a loop have one type, and these two are the caller's.
        let (left, right, spare) = unsafe {
            let left = &*std::ptr::from_ref(left).cast::<Self>();
            (
                &mut *left.result.get(),
                &mut *self.result.get(),
                &mut *self.spare.get(),
            )
        };
        let Some(spare) = spare.take() else { return };
        let (_, _, reducer) = split_at_start::<S, C>(spare);
        if let (Some(first), Some(second)) = (left.take(), right.take()) {
            *left = Some(reducer.reduce(first, second));
        }
    }
}

#[inline(never)]
fn split_at_start<S: Source, C: Consumer<S::Item>>(consumer: C) -> (C, C, C::Reducer) {
    consumer.split_at(0)
}
