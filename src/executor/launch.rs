//! Where a thread's starter and the new thread meet.

use super::job::Work;
use crate::sync::thread::JoinHandle;
use crate::sync::{Condvar, Mutex, lock};
use crate::task::wait::Deadline;
use std::mem;

/// The whole life of a worker, given its first task, if any, and its own thread's handle.
type Life = dyn Fn(Option<Work>, JoinHandle<()>) + Send + Sync;

pub(super) struct Launch {
    life: Box<Life>,
    orders: Mutex<Orders>,
    changed: Condvar,
}

enum Orders {
    /// The factory has not returned.
    Pending,
    /// The factory has made a thread, which the books are about to count.
    Confirmed,
    Begin(Option<Work>, JoinHandle<()>),
    /// The start failed, or the orders have been taken.
    Void,
}

impl Launch {
    pub(super) fn new(life: Box<Life>) -> Self {
        Launch {
            life,
            orders: Mutex::new(Orders::Pending),
            changed: Condvar::new(),
        }
    }

    /// Waits for the orders, and follows them.
    pub(super) fn run(&self) {
        let given = |orders: &Orders| matches!(orders, Orders::Begin(..) | Orders::Void);
        let mut orders = Deadline::NEVER.wait(&self.changed, lock(&self.orders), given);
        let taken = mem::replace(&mut *orders, Orders::Void);
        drop(orders);
        if let Orders::Begin(first, own_handle) = taken {
            (self.life)(first, own_handle);
        }
    }

    /// Fails the start if it is not too late. Otherwise tasks rely on this worker, so it runs.
    pub(super) fn abandon(&self) {
        self.fail();
        self.run();
    }

    /// Fails the start, unless it has been confirmed.
    pub(super) fn fail(&self) {
        self.decide(Orders::Void);
    }

    /// Returns false if the start has already failed.
    pub(super) fn confirm(&self) -> bool {
        self.decide(Orders::Confirmed)
    }

    /// Returns whether this decision was the first.
    fn decide(&self, decision: Orders) -> bool {
        let mut orders = lock(&self.orders);
        let first = matches!(*orders, Orders::Pending);
        if first {
            *orders = decision;
        }
        first
    }

    /// Gives a confirmed thread its orders, which it may not see before [`wake`](Self::wake).
    pub(super) fn begin(&self, first: Option<Work>, thread: JoinHandle<()>) {
        *lock(&self.orders) = Orders::Begin(first, thread);
    }

    pub(super) fn wake(&self) {
        self.changed.notify_one();
    }
}
