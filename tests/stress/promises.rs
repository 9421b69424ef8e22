//! Watches who runs what. It records a breach instead of panicking, which the program could catch.

use crate::program::{Call, Program};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

static BROKEN: Mutex<Option<&str>> = Mutex::new(None);

thread_local! {
    /// For each call on this thread's stack, the calls that may run on top of it.
    static STACK: RefCell<Vec<Range<u64>>> = const { RefCell::new(Vec::new()) };
}

pub fn broken() -> Option<&'static str> {
    *BROKEN.lock().unwrap()
}

pub fn require(holds: bool, breach: &'static str) {
    if !holds {
        *BROKEN.lock().unwrap() = Some(breach);
    }
}

/// Who has a thread index, and in how many nested calls.
pub type Seat = Mutex<Option<(ThreadId, usize)>>;

pub struct Visit<'a>(Option<&'a Seat>);

impl<'a> Visit<'a> {
    pub fn begin(program: &Program, seat: Option<&'a Seat>) -> Self {
        STACK.with_borrow_mut(|stack| {
            let allowed = stack
                .last()
                .is_none_or(|below| below.contains(&program.ids.start));
            require(allowed, "a waiting thread ran unrelated work");
            stack.push(match program.call {
                Call::Install(_) => 0..u64::MAX,
                _ => program.ids.clone(),
            });
        });
        if let Some(seat) = seat {
            let (mut seat, me) = (seat.lock().unwrap(), thread::current().id());
            let (holder, depth) = seat.get_or_insert((me, 0));
            require(*holder == me, "two threads had one index");
            *depth += 1;
        }
        Visit(seat)
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        STACK.with_borrow_mut(Vec::pop);
        if let Some(seat) = self.0 {
            let mut seat = seat.lock().unwrap();
            *seat = seat.and_then(|(holder, depth)| (depth > 1).then(|| (holder, depth - 1)));
        }
    }
}
