//! The clock, the CPUs and `fork()`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Whether `Instant::now` works.
pub(crate) const HAS_CLOCK: bool = cfg!(not(all(target_family = "wasm", target_os = "unknown")));

/// How many threads the process can run at once, given its affinity mask and CPU quota.
pub(crate) fn cpu_count() -> usize {
    // Each sees quotas that the other misses: std those of parent control groups, and num_cpus
    // those of a hierarchy that is mounted in an unusual place.
    let by_std = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    num_cpus::get().min(by_std)
}

/// Relaxed is enough: it changes only in a new child process, which has one thread.
static GENERATION: AtomicUsize = AtomicUsize::new(0);

/// A number that changes whenever `fork()` makes this process a child, once [`watch_forks`] has run.
#[inline]
pub(crate) fn generation() -> usize {
    GENERATION.load(Relaxed)
}

/// Starts counting forks.
pub(crate) fn watch_forks() {
    extern "C" fn in_child() {
        GENERATION.fetch_add(1, Relaxed);
    }

    static HANDLER: ForkHandler = ForkHandler::new(in_child);
    HANDLER.register();
}

/// A function for a new child process to run, maybe twice. It must not lock or allocate.
pub(crate) struct ForkHandler {
    in_child: extern "C" fn(),
    /// Not a `Once`, which a fork could leave locked.
    is_registered: AtomicBool,
}

impl ForkHandler {
    pub(crate) const fn new(in_child: extern "C" fn()) -> ForkHandler {
        ForkHandler {
            in_child,
            is_registered: AtomicBool::new(false),
        }
    }

    pub(crate) fn register(&self) {
        if !self.is_registered.load(Relaxed) {
            at_fork(self.in_child);
            self.is_registered.store(true, Relaxed);
        }
    }
}

#[cfg(all(unix, not(target_os = "emscripten")))]
fn at_fork(in_child: extern "C" fn()) {
    // SAFETY: the function is safe to call, and lasts as long as the program.
    unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
}

/// There is no `fork()` here.
#[cfg(not(all(unix, not(target_os = "emscripten"))))]
fn at_fork(_: extern "C" fn()) {}
