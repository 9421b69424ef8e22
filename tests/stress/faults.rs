//! Injected panics, and values that count their lives.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicIsize, AtomicU64, Ordering::SeqCst};

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Site {
    Closure,
    Clone,
    Drop,
    Compare,
    SizeHint,
    Hook,
}

pub struct Faults {
    seed: u64,
    /// Zero for never.
    one_in: u64,
    passes: AtomicU64,
    fired: AtomicU64,
    alive: AtomicIsize,
}

/// An injected panic's payload. It may panic again when dropped.
struct Injected {
    explodes: bool,
}

impl Drop for Injected {
    fn drop(&mut self) {
        if self.explodes && !std::thread::panicking() {
            resume_unwind(Box::new(Injected { explodes: false }));
        }
    }
}

/// Drops a payload, and says whether it was an injected one.
pub fn defuse(payload: Box<dyn Any + Send>) -> bool {
    let injected = payload.is::<Injected>();
    drop(catch_unwind(AssertUnwindSafe(|| drop(payload))));
    injected
}

impl Faults {
    pub fn new(seed: u64, one_in: u64) -> Faults {
        Faults {
            seed,
            one_in,
            passes: AtomicU64::new(0),
            fired: AtomicU64::new(0),
            alive: AtomicIsize::new(0),
        }
    }

    /// Perhaps panics. Never during another panic, which would abort any Rust program.
    pub fn pass(&self, site: Site) {
        if self.one_in == 0 || std::thread::panicking() {
            return;
        }
        let mut hasher = DefaultHasher::new();
        (self.seed, site, self.passes.fetch_add(1, SeqCst)).hash(&mut hasher);
        let roll = hasher.finish();
        if roll.is_multiple_of(self.one_in) {
            self.fired.fetch_add(1, SeqCst);
            resume_unwind(Box::new(Injected {
                explodes: roll >> 62 == 0,
            }));
        }
    }

    pub fn fired(&self) -> u64 {
        self.fired.load(SeqCst)
    }

    pub fn value(&self, number: u64) -> Value<'_> {
        self.alive.fetch_add(1, SeqCst);
        Value(number, self)
    }

    pub fn assert_every_value_dropped_once(&self) {
        let alive = self.alive.load(SeqCst);
        assert!(alive >= 0, "values were dropped twice");
        assert!(alive == 0, "{alive} values leaked");
    }
}

pub struct Value<'a>(pub u64, &'a Faults);

impl Clone for Value<'_> {
    fn clone(&self) -> Self {
        self.1.pass(Site::Clone);
        self.1.value(self.0)
    }
}

impl Drop for Value<'_> {
    fn drop(&mut self) {
        self.1.alive.fetch_sub(1, SeqCst);
        self.1.pass(Site::Drop);
    }
}

/// An iterator whose `next` and `size_hint` may panic.
pub struct Shaky<'a, I>(pub I, pub &'a Faults);

impl<I: Iterator> Iterator for Shaky<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.1.pass(Site::Closure);
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.1.pass(Site::SizeHint);
        self.0.size_hint()
    }
}
