//! Everything that differs between platforms.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
    #[cfg(all(unix, not(target_os = "emscripten")))]
    {
        use std::sync::atomic::AtomicBool;

        extern "C" fn in_child() {
            GENERATION.fetch_add(1, Relaxed);
        }

        // Not a `Once`, which a fork could leave locked. Registering twice does no harm.
        static WATCHING: AtomicBool = AtomicBool::new(false);
        if !WATCHING.load(Relaxed) {
            // SAFETY: the handler is one atomic addition, which is allowed in a new child.
            unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
            WATCHING.store(true, Relaxed);
        }
    }
}
