//! An allocator that counts. A test program gets it by naming this module.

#![allow(dead_code, reason = "each program uses some of it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};

/// What some threads have allocated.
pub struct Meter {
    pub bytes: AtomicIsize,
    pub peak: AtomicIsize,
    /// Calls that asked for more memory.
    pub calls: AtomicIsize,
}

/// Counts every thread that has no other meter.
pub static OTHERS: Meter = Meter::zero();

thread_local!(static METER: Cell<Option<&'static Meter>> = const { Cell::new(None) });

impl Meter {
    const fn zero() -> Meter {
        Meter {
            bytes: AtomicIsize::new(0),
            peak: AtomicIsize::new(0),
            calls: AtomicIsize::new(0),
        }
    }

    pub fn make() -> &'static Meter {
        // Threads use their meter until they end. Listed here, it is no leak to a sanitizer.
        static METERS: Mutex<Vec<&Meter>> = Mutex::new(Vec::new());
        let meter = Box::leak(Box::new(Meter::zero()));
        METERS.lock().unwrap().push(meter);
        meter
    }

    pub fn count_this_thread(&'static self) {
        METER.set(Some(self));
    }

    pub fn measure<R>(&self, work: impl FnOnce() -> R) -> Usage {
        for count in [&self.bytes, &self.peak, &self.calls] {
            count.store(0, SeqCst);
        }
        let _result = work();
        Usage {
            peak: self.peak.load(SeqCst),
            kept: self.bytes.load(SeqCst),
            calls: self.calls.load(SeqCst),
        }
    }
}

pub struct Usage {
    pub peak: isize,
    pub kept: isize,
    pub calls: isize,
}

/// What `work` allocates on this thread.
pub fn usage_here<R>(work: impl FnOnce() -> R) -> Usage {
    let meter = Meter::make();
    let before = METER.replace(Some(meter));
    let usage = meter.measure(work);
    METER.set(before);
    usage
}

fn record(change: isize) {
    let meter = METER.get().unwrap_or(&OTHERS);
    let bytes = meter.bytes.fetch_add(change, SeqCst) + change;
    meter.peak.fetch_max(bytes, SeqCst);
    meter.calls.fetch_add((change > 0).into(), SeqCst);
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

// SAFETY: every call goes on to the system's allocator.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(size as isize - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.realloc(block, layout, size) }
    }
}
