//! A thread of the user's that holds seat 0 for the rest of its life, in place of a worker.

use super::here::{Here, settle};
use super::state::Pool;
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

thread_local!(static ADOPTED: Cell<Option<Adopted>> = const { Cell::new(None) });

thread_local! {
    /// The thread's position. It has no destructor, so it lasts through those that may call the pool.
    static BASE: UnsafeCell<MaybeUninit<Here<'static>>> = const { UnsafeCell::new(MaybeUninit::uninit()) };
}

/// Owns the count of the pool that the thread's position borrows.
struct Adopted {
    here: *mut Here<'static>,
    pool: *const Pool,
}

impl Pool {
    /// For a thread that is in no pool.
    pub(crate) fn adopt_current_thread(self: &Arc<Self>) {
        // A child after `fork()` may have left an earlier seat.
        drop(ADOPTED.try_with(Cell::take));
        let owned = Arc::into_raw(self.clone());
        // SAFETY: `Adopted` gives the count back only after the `Here` is gone.
        let pool: &'static Pool = unsafe { &*owned };
        let seat = &pool.seats()[0];
        assert!(seat.try_take(false), "the pool is new");
        pool.counts.add(0, 1);
        // SAFETY: the seat is never left.
        let here = unsafe { Here::at_base(pool, pool.sit_down(seat, true)) };
        // Which it therefore never gives up.
        here.index();
        // SAFETY: the thread is in no pool, so nothing points to it.
        let here = BASE.with(|base| ptr::from_mut(unsafe { &mut *base.get() }.write(here)));
        // SAFETY: `Adopted` resets it before it gives the pool up, and the thread has entered no other.
        unsafe { settle(here) };
        // Too late for a destructor, it all stays.
        let _ = ADOPTED.try_with(|slot| slot.set(Some(Adopted { here, pool: owned })));
    }
}

/// Makes an adopted thread an outsider, unless it is inside pool work, and says whether it did. Its
/// seat is not touched, and the pool is never freed: this is for a child after `fork()`.
pub(crate) fn leave_adopted_seat() -> bool {
    let base = ADOPTED.try_with(|slot| {
        let adopted = slot.take();
        let base = adopted.as_ref().map(|adopted| adopted.here);
        slot.set(adopted);
        base
    });
    let is_base =
        |here: &Here<'_>| base.is_ok_and(|base| base.is_some_and(|base| ptr::addr_eq(here, base)));
    let is_at_base = Here::with(|here| here.is_some_and(is_base));
    if is_at_base {
        // SAFETY: at its base, the thread has entered no other position.
        unsafe { settle(ptr::null()) };
    }
    is_at_base
}

impl Drop for Adopted {
    fn drop(&mut self) {
        // SAFETY: we own a count.
        let pool = unsafe { &*self.pool };
        // `process::exit` runs destructors inside a scope, which other threads may still spawn in.
        let is_at_base = Here::with(|here| here.is_some_and(|here| ptr::addr_eq(here, self.here)));
        // While the pool has an owner, later destructors may call it, and need this seat.
        if is_at_base && pool.is_ownerless.load(Relaxed) {
            // SAFETY: the thread is ending, so nothing on its stack goes on.
            unsafe { settle(ptr::null()) };
            // SAFETY: it came from `Arc::into_raw`.
            drop(unsafe { Arc::from_raw(self.pool) });
        }
    }
}
