//! What a pool is built from, and its defaults.

use crate::platform::{self, Variable};
use crate::scheduler::PanicHandler;
use std::sync::Arc;

pub(super) type Hook = Arc<dyn Fn(usize) + Send + Sync>;

/// What the main thread usually has, so that code which runs on a caller also runs on a worker.
const DEFAULT_STACK: usize = 8 << 20;

const DEFAULT_SPARES: usize = 256;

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
    /// `None` for the default.
    pub(super) caller_runs: Option<bool>,
    /// `None` for the default.
    pub(super) max_spares: Option<usize>,
}

impl Settings {
    pub(super) fn size(&self) -> usize {
        let count = |variable: &Variable| {
            let count = variable.read("a number of threads", |text| text.parse().ok());
            count.filter(|&count| count > 0)
        };
        let chosen = (self.num_threads > 0).then_some(self.num_threads);
        let size = chosen.or_else(|| SIZES.iter().find_map(count));
        (size.unwrap_or_else(platform::cpu_count)).min(max_num_threads())
    }

    pub(super) fn max_spares(&self) -> usize {
        // A spawn handler prepares each thread, and is gone once the pool is built.
        let default = if self.has_spawn_handler {
            0
        } else {
            DEFAULT_SPARES
        };
        self.max_spares.unwrap_or(default).min(max_num_threads())
    }

    /// Whether the pool is open, so that callers run its work too.
    pub(super) fn lends_seats(&self) -> bool {
        // A handler prepares the threads that run closures, and would miss a caller.
        if self.has_spawn_handler || self.start_handler.is_some() || self.exit_handler.is_some() {
            return false;
        }
        let describes_threads = self.names.is_some() || self.stack_size.is_some();
        self.caller_runs
            .unwrap_or_else(|| !describes_threads && caller_runs_by_default())
    }
}

fn caller_runs_by_default() -> bool {
    let asked = CALLER_RUNS.is_on();
    asked.unwrap_or_else(|| !cfg!(feature = "broadcast") && default_stack_size() == DEFAULT_STACK)
}

/// The stack of a pool's thread. A size that was chosen for rayon gets more, as a nested loop's
/// frames are up to three times as large here.
pub(super) fn stack_size(asked: Option<usize>) -> usize {
    let with_margin = |size: usize| size.saturating_add(size.min(DEFAULT_STACK / 2) * 2);
    asked.map_or_else(default_stack_size, with_margin)
}

/// `RUST_MIN_STACK` can raise it, as it does for any other thread.
fn default_stack_size() -> usize {
    let asked = std::env::var("RUST_MIN_STACK").ok();
    let asked = asked.and_then(|bytes| bytes.parse().ok());
    asked.unwrap_or(0).max(DEFAULT_STACK)
}

static CALLER_RUNS: Variable = Variable::new("TINE_CALLER_RUNS");

/// The first of these that holds a count above zero gives a pool's default size.
static SIZES: [Variable; 2 + cfg!(feature = "deprecated") as usize] = [
    Variable::new("TINE_NUM_THREADS"),
    Variable::new("RAYON_NUM_THREADS"),
    #[cfg(feature = "deprecated")]
    Variable::new("RAYON_RS_NUM_CPUS"),
];
