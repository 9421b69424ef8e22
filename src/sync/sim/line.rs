//! What it costs to touch a cache line.

use super::world;
use std::sync::Mutex;

/// A line serves this many readers in the time of one transfer, but only one writer.
const READS_AT_ONCE: u64 = 8;

#[derive(Debug, Default)]
pub(super) struct Line(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The threads that have a copy. Nobody has one of a new line, whose first use is free.
    holders: Vec<usize>,
    /// When it can next be moved.
    free_at: u64,
}

impl Line {
    pub(super) const fn new() -> Line {
        Line(Mutex::new(State {
            holders: Vec::new(),
            free_at: 0,
        }))
    }

    /// Takes this thread's turn, and gives the time at which it has the line.
    fn fetch(&self, is_write: bool) -> u64 {
        world::advance(world::costs().access);
        world::await_turn();
        let (mut line, id, now) = (self.0.lock().unwrap(), world::id(), world::now());
        let is_held = line.holders.contains(&id);
        let is_alone = line.holders.len() == usize::from(is_held);
        if is_write {
            line.holders.clear();
        }
        if is_write || !is_held {
            line.holders.push(id);
        }
        if is_alone || (is_held && !is_write) {
            return now;
        }
        let (start, transfer) = (now.max(line.free_at), world::about(world::costs().transfer));
        line.free_at = start + transfer / if is_write { 1 } else { READS_AT_ONCE };
        start + transfer
    }

    pub(super) fn load(&self) {
        let time = self.fetch(false);
        world::advance(time - world::now());
    }

    pub(super) fn store(&self) {
        world::buffer_store(self.fetch(true));
    }

    /// A read-modify-write, which is also a fence.
    pub(super) fn update(&self) {
        world::await_stores();
        self.store();
        world::await_stores();
    }
}
