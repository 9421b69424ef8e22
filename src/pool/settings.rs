//! What a pool is built from, and its defaults.

use crate::scheduler::PanicHandler;
use std::sync::{Arc, Once};

pub(super) type Hook = Arc<dyn Fn(usize) + Send + Sync>;

/// What the main thread usually has, so that code which runs on a caller also runs on a worker.
const DEFAULT_STACK: usize = 8 << 20;

/// The most threads that a pool can have. A larger request is cut down to this.
///
/// ```
/// assert!(tine::current_num_threads() <= tine::max_num_threads());
/// ```
pub fn max_num_threads() -> usize {
    4096
}

/// Kept for the life of the pool, to start it again in a child process.
#[derive(Clone, Default)]
pub(super) struct Settings {
    /// Zero for the default.
    pub(super) num_threads: usize,
    /// By index. `Some` if the user names the workers.
    pub(super) names: Option<Vec<String>>,
    pub(super) stack_size: Option<usize>,
    pub(super) panic_handler: Option<PanicHandler>,
    pub(super) start_handler: Option<Hook>,
    pub(super) exit_handler: Option<Hook>,
    pub(super) has_spawn_handler: bool,
    pub(super) use_current_thread: bool,
    pub(super) workers_only: bool,
}

impl Settings {
    pub(super) fn size(&self) -> usize {
        let chosen = (self.num_threads > 0).then_some(self.num_threads);
        let size = chosen
            .or_else(|| threads_from("TINE_NUM_THREADS"))
            .or_else(|| threads_from("RAYON_NUM_THREADS"));
        size.unwrap_or_else(num_cpus::get).min(max_num_threads())
    }

    /// A program that cares which threads run its work gets workers alone.
    pub(super) fn lends_seats(&self) -> bool {
        let picky = cfg!(feature = "broadcast")
            || self.workers_only
            || self.has_spawn_handler
            || self.names.is_some()
            || self.stack_size.is_some()
            || self.start_handler.is_some()
            || self.exit_handler.is_some()
            || default_stack_size() > DEFAULT_STACK;
        !picky
    }
}

/// `RUST_MIN_STACK` can raise it, as it does for any other thread.
pub(super) fn default_stack_size() -> usize {
    let asked = std::env::var("RUST_MIN_STACK").ok();
    let asked = asked.and_then(|bytes| bytes.parse().ok());
    asked.unwrap_or(0).max(DEFAULT_STACK)
}

/// The count in an environment variable. Unset, empty and zero all mean that there is none.
fn threads_from(variable: &str) -> Option<usize> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty())?;
    match value.to_string_lossy().trim().parse() {
        Ok(threads) => (threads > 0).then_some(threads),
        Err(_) => {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                eprintln!("tine: ignoring {variable}={value:?}, which is not a number of threads");
            });
            None
        }
    }
}
