//! One thread's part of a peeled loop. Only what must know the loop's types is behind `Items`, so
//! that the rest of peeling is compiled once.

use super::pace::Pace;
use super::piece::Piece;
use super::plan::Plan;
use super::seam::Seam;
use super::source::{Source, fill};
use crate::iter::plumbing::{Consumer, End, Folder, Reducer};
use crate::scheduler::{Backlog, Here};
use crate::unwind::then_drop;
use std::cell::UnsafeCell;
use std::mem::transmute;
use std::ops::Deref;
use std::sync::Arc;

/// A pointer whose borrows have been erased. None outlasts its loop.
pub(super) enum Erased<T: ?Sized + 'static, Owner> {
    /// To the first part, on the stack of the loop's caller.
    Root(*const T),
    Stolen(Owner),
}

// SAFETY: it stands for a `&T`, or for an owner of one.
unsafe impl<T: ?Sized + Sync, Owner: Send> Send for Erased<T, Owner> {}
// SAFETY: as above.
unsafe impl<T: ?Sized + Sync, Owner: Sync> Sync for Erased<T, Owner> {}

impl<T: ?Sized, Owner: Deref<Target = T>> Deref for Erased<T, Owner> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            // SAFETY: the contract of `Part::with_root`.
            Erased::Root(root) => unsafe { &**root },
            Erased::Stolen(owner) => owner,
        }
    }
}

pub(super) type PartRef = Erased<Part, Arc<Part>>;

impl Clone for PartRef {
    fn clone(&self) -> PartRef {
        match self {
            Erased::Root(part) => Erased::Root(*part),
            Erased::Stolen(part) => Erased::Stolen(part.clone()),
        }
    }
}

pub(super) struct Part {
    pub(super) backlog: Backlog<Edge>,
    pub(super) items: Erased<dyn Items, Box<dyn Items>>,
}

/// Where a backlog ends.
#[derive(Default)]
pub(super) struct Edge {
    pub(super) position: usize,
    pub(super) seam: Option<Arc<Seam<PartRef>>>,
    /// How many items its owner runs between two readings of the clock, or zero.
    pub(super) speed: usize,
}

impl Part {
    /// Lends `run` a part for all the `len` items of a loop.
    ///
    /// # Safety
    /// No part of the loop is used once `run` has ended, and only that one is still alive.
    #[inline]
    pub(super) unsafe fn with_root(
        items: &(dyn Items + '_),
        len: usize,
        run: impl FnOnce(PartRef),
    ) {
        let edge = Edge {
            position: len,
            ..Edge::default()
        };
        let root = Part {
            backlog: Backlog::new(edge),
            // SAFETY: the caller's promise.
            items: Erased::Root(unsafe { transmute::<&(dyn Items + '_), &dyn Items>(items) }),
        };
        run(Erased::Root(&root));
    }

    /// A part with no items yet, of the same loop.
    pub(super) fn sibling(&self) -> Part {
        Part {
            backlog: Backlog::new(Edge::default()),
            // SAFETY: the contract of `with_root`.
            items: Erased::Stolen(unsafe { self.items.empty() }),
        }
    }
}

/// The places for a part's pieces, in the order of their items.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// All of a stolen part at first, and then an empty piece. A reducer cannot be sent, but this can,
    /// and makes one where it is used.
    Spare,
    /// All of the loop at first. In a part that has begun, the first block.
    Head,
    /// The backlog, guarded by its lock.
    Rest,
}

/// The items and the result of a part.
///
/// A part belongs to the thread that runs it, and then to whoever has its run. Only that thread may
/// use it, apart from its `Rest`.
pub(super) trait Items: Send + Sync {
    /// # Safety
    /// It is dropped before the loop ends.
    unsafe fn empty(&self) -> Box<dyn Items>;

    /// Whether the `Head` is worth cutting.
    ///
    /// # Safety
    /// See above.
    unsafe fn wants_items(&self) -> bool;

    /// Moves all but the first `kept` positions of a piece to a place in `target`.
    ///
    /// # Safety
    /// See above, for both. `target` is of the same loop.
    unsafe fn cut(&self, from: Place, kept: usize, target: &dyn Items, to: Place);

    /// Runs blocks until `backlog` is empty, or the rest should be given back.
    ///
    /// # Safety
    /// See above. `backlog` is this part's.
    unsafe fn run(&self, backlog: &Backlog<Edge>, here: &Here<'_>, plan: &Plan, pace: &mut Pace);

    /// # Safety
    /// See above, for both. `left` is of the same loop.
    unsafe fn merge_into(&self, left: &dyn Items);
}

pub(super) struct Typed<S: Source, C: Consumer<S::Item>> {
    /// By `Place`.
    pieces: [UnsafeCell<Option<Piece<S, C>>>; 3],
    /// Missing if a panic has stopped the loop.
    pub(super) result: UnsafeCell<Option<C::Result>>,
}

// SAFETY: one thread at a time has each field, by the contracts of `Items`, and all are `Send`.
unsafe impl<S: Source, C: Consumer<S::Item>> Sync for Typed<S, C> {}

impl<S: Source, C: Consumer<S::Item>> Typed<S, C> {
    #[inline]
    pub(super) fn new(head: Option<Piece<S, C>>) -> Self {
        Typed {
            pieces: [
                UnsafeCell::new(None),
                UnsafeCell::new(head),
                UnsafeCell::new(None),
            ],
            result: UnsafeCell::new(None),
        }
    }
}

impl<S: Source, C: Consumer<S::Item>> Items for Typed<S, C> {
    unsafe fn empty(&self) -> Box<dyn Items> {
        // SAFETY: the caller drops it while the loop's borrows last.
        unsafe { transmute::<Box<dyn Items + '_>, Box<dyn Items>>(Box::new(Self::new(None))) }
    }

    unsafe fn wants_items(&self) -> bool {
        // SAFETY: the caller's promise.
        let piece = unsafe { &*self.pieces[Place::Head as usize].get() };
        matches!(piece, Some(piece) if !piece.consumer.full())
    }

    unsafe fn cut(&self, from: Place, kept: usize, target: &dyn Items, to: Place) {
        // SAFETY: all the parts of a loop have one type, and these two places are the caller's.
        let (from, to) = unsafe {
            let target = &*std::ptr::from_ref(target).cast::<Self>();
            (
                &mut *self.pieces[from as usize].get(),
                &mut *target.pieces[to as usize].get(),
            )
        };
        let Some(whole) = from.take() else { return };
        let (front, back, _) = whole.cut_at(kept);
        fill(from, front);
        fill(to, back);
    }

    unsafe fn run(&self, backlog: &Backlog<Edge>, here: &Here<'_>, plan: &Plan, pace: &mut Pace) {
        let [_, head, rest] = &self.pieces;
        // SAFETY: the caller's promise.
        let (head, result) = unsafe { (&mut *head.get(), &mut *self.result.get()) };
        let Some(Piece {
            mut len,
            source: mut block,
            consumer,
        }) = head.take()
        else {
            return;
        };
        let mut folder = consumer.into_folder();
        loop {
            let is_full = folder.full();
            if is_full {
                drop(block);
            } else {
                folder = block.run_block(len, false, folder);
                if plan.is_stopped() {
                    return;
                }
                if const { C::TINE_MAY_GROW } && pace.growth.is_steep_after(len) {
                    break;
                }
                if pace.may_give_back && should_give_back(here) && !folder.full() {
                    break;
                }
            }
            let mut locked = backlog.lock();
            // SAFETY: we hold the lock.
            let rest = unsafe { &mut *rest.get() };
            let Some(Piece {
                len: left,
                source,
                mut consumer,
            }) = rest.take()
            else {
                break;
            };
            if is_full || left == 0 {
                locked.set_len(0);
                drop((locked, source, consumer));
                break;
            }
            len = pace.next(plan, left);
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
                fill(
                    rest,
                    Piece {
                        len: left - len,
                        source,
                        consumer,
                    },
                );
                block
            };
        }
        fill(result, folder.complete());
    }

    unsafe fn merge_into(&self, left: &dyn Items) {
        // SAFETY: all the parts of a loop have one type, and these two are the caller's.
        let (left, right, spare) = unsafe {
            let left = &*std::ptr::from_ref(left).cast::<Self>();
            (
                &mut *left.result.get(),
                &mut *self.result.get(),
                &mut *self.pieces[Place::Spare as usize].get(),
            )
        };
        let Some(spare) = spare.take() else { return };
        let (_, _, reducer) = spare.consumer.split_at(0);
        let (Some(first), Some(second)) = (left.take(), right.take()) else {
            return;
        };
        fill(left, reducer.reduce(first, second));
    }
}

#[inline(never)]
fn should_give_back(here: &Here<'_>) -> bool {
    here.should_give_back()
}
