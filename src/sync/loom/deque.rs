//! The part of crossbeam-deque's interface that tine uses, for loom.
//!
//! A queue's length is published by a release store and read by an acquire load, and no more, so
//! a model notices when a fence that tine needs is missing.

use loom::sync::atomic::{AtomicUsize, Ordering};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

pub(crate) use crossbeam_deque::Steal;

pub(crate) struct Injector<T> {
    /// Never contended: loom switches threads only at its own operations.
    items: Mutex<VecDeque<T>>,
    len: AtomicUsize,
    turn: loom::sync::Mutex<()>,
}

impl<T> Injector<T> {
    pub(crate) fn new() -> Self {
        Injector {
            items: Mutex::default(),
            len: AtomicUsize::new(0),
            turn: loom::sync::Mutex::new(()),
        }
    }

    fn change<R>(&self, edit: impl FnOnce(&mut VecDeque<T>) -> R) -> R {
        let _turn = self.turn.lock().unwrap();
        let mut items = self.items.lock().unwrap();
        let (result, len) = (edit(&mut items), items.len());
        drop(items);
        self.len.store(len, Ordering::Release);
        result
    }

    pub(crate) fn push(&self, item: T) {
        self.change(|items| items.push_back(item));
    }

    pub(crate) fn steal(&self) -> Steal<T> {
        if self.is_empty() {
            return Steal::Empty;
        }
        let oldest = self.change(VecDeque::pop_front);
        oldest.map_or(Steal::Empty, Steal::Success)
    }

    pub(crate) fn steal_batch_with_limit(&self, into: &Worker<T>, _limit: usize) -> Steal<()> {
        let moved = self.steal().success().map(|item| into.push(item));
        moved.map_or(Steal::Empty, Steal::Success)
    }

    pub(crate) fn len(&self) -> usize {
        self.len.load(Ordering::Acquire)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

pub(crate) type Stealer<T> = Arc<Injector<T>>;

pub(crate) struct Worker<T>(Stealer<T>);

impl<T> Worker<T> {
    pub(crate) fn new_lifo() -> Self {
        Worker(Arc::new(Injector::new()))
    }

    pub(crate) fn stealer(&self) -> Stealer<T> {
        self.0.clone()
    }

    pub(crate) fn pop(&self) -> Option<T> {
        (!self.is_empty()).then(|| self.change(VecDeque::pop_back))?
    }
}

impl<T> std::ops::Deref for Worker<T> {
    type Target = Injector<T>;

    fn deref(&self) -> &Injector<T> {
        &self.0
    }
}
