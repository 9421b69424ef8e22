//! Std's thread parking, for loom, whose own forgets an `unpark` when the thread next blocks on a lock.

use loom::sync::Notify;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct Thread(Arc<Notify>);

loom::thread_local!(static CURRENT: Thread = Thread::default());

impl Thread {
    pub(crate) fn unpark(&self) {
        self.0.notify();
    }

    pub(crate) fn id(&self) -> *const Notify {
        Arc::as_ptr(&self.0)
    }
}

pub(crate) fn current() -> Thread {
    CURRENT.with(Thread::clone)
}

pub(crate) fn park() {
    current().0.wait();
}
