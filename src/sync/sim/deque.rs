//! The part of crossbeam-deque's interface that tine uses, with the cache traffic of its operations.

use super::line::Line;
use super::world;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

pub(crate) use crossbeam_deque::Steal;

/// A steal also fetches the item's slot, and what the item points to.
const UNSEEN_TRANSFERS: u64 = 2;

pub(crate) struct Injector<T> {
    items: Mutex<VecDeque<T>>,
    front: Line,
    back: Line,
}

impl<T> Injector<T> {
    pub(crate) fn new() -> Self {
        Injector {
            items: Mutex::default(),
            front: Line::new(),
            back: Line::new(),
        }
    }

    fn items(&self) -> MutexGuard<'_, VecDeque<T>> {
        self.items.lock().unwrap()
    }

    pub(crate) fn push(&self, item: T) {
        self.back.update();
        self.items().push_back(item);
    }

    fn steal_up_to(&self, limit: usize) -> Steal<Vec<T>> {
        if self.is_empty() {
            return Steal::Empty;
        }
        self.front.update();
        let count = self.items().len().div_ceil(2).min(limit);
        if count == 0 {
            return Steal::Retry;
        }
        // The slots of a batch arrive several at a time.
        world::advance((UNSEEN_TRANSFERS + count as u64 / 8) * world::costs().transfer);
        Steal::Success(self.items().drain(..count).collect())
    }

    pub(crate) fn steal(&self) -> Steal<T> {
        match self.steal_up_to(1) {
            Steal::Success(mut batch) => Steal::Success(batch.remove(0)),
            Steal::Empty => Steal::Empty,
            Steal::Retry => Steal::Retry,
        }
    }

    pub(crate) fn steal_batch_with_limit(&self, into: &Worker<T>, limit: usize) -> Steal<()> {
        let Some(batch) = self.steal_up_to(limit).success() else {
            return Steal::Empty;
        };
        into.back.store();
        into.items().extend(batch);
        Steal::Success(())
    }

    pub(crate) fn len(&self) -> usize {
        self.front.load();
        self.back.load();
        self.items().len()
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

    pub(crate) fn push(&self, item: T) {
        self.front.load();
        self.back.store();
        self.items().push_back(item);
    }

    pub(crate) fn pop(&self) -> Option<T> {
        match self.len() {
            0 => return None,
            1 => self.front.update(),
            _ => {}
        }
        self.back.update();
        self.items().pop_back()
    }
}

impl<T> std::ops::Deref for Worker<T> {
    type Target = Injector<T>;

    fn deref(&self) -> &Injector<T> {
        &self.0
    }
}
