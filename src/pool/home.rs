//! The pool that a thread has joined by `use_current_thread`, in a child after `fork()`.
//!
//! The thread's seat belongs to the parent's crew, whose workers are gone. So it leaves the seat at
//! the fork, and is from then on an outside caller, for whom that pool replaces the global one.

use super::shared::SharedPool;
use crate::platform;
use crate::scheduler::leave_adopted_seat;
use std::cell::Cell;
use std::sync::{Arc, Weak};

thread_local! {
    static HOME: Cell<Option<Weak<SharedPool>>> = const { Cell::new(None) };
    /// It has no destructor to register, so a fork handler can use it.
    static STANDING: Cell<Standing> = const { Cell::new(Standing::Homeless) };
}

#[derive(Clone, Copy)]
enum Standing {
    Homeless,
    Seated,
    /// It has forked, and not yet made a call.
    Unseated,
    Visiting(&'static SharedPool),
}

/// Records that this thread has just become thread 0 of `pool`.
pub(super) fn settle_in(pool: &Arc<SharedPool>) {
    extern "C" fn in_child() {
        if matches!(STANDING.get(), Standing::Seated) && leave_adopted_seat() {
            STANDING.set(Standing::Unseated);
        }
    }

    static HANDLER: platform::ForkHandler = platform::ForkHandler::new(in_child);
    HANDLER.register();
    // A thread that is ending has no use for it.
    let _ = HOME.try_with(|home| home.set(Some(Arc::downgrade(pool))));
    STANDING.set(Standing::Seated);
}

/// The pool that this thread was thread 0 of before a fork, unless that had been dropped.
#[inline]
pub(super) fn after_fork() -> Option<&'static SharedPool> {
    (platform::generation() > 0).then(look_up).flatten()
}

#[cold]
fn look_up() -> Option<&'static SharedPool> {
    match STANDING.get() {
        Standing::Homeless | Standing::Seated => None,
        Standing::Visiting(pool) => Some(pool),
        Standing::Unseated => {
            let pool = HOME.try_with(Cell::take).ok()??.upgrade()?;
            // It is this thread's global pool now, and lives as long as that would.
            let pool = &**Box::leak(Box::new(pool));
            STANDING.set(Standing::Visiting(pool));
            Some(pool)
        }
    }
}
