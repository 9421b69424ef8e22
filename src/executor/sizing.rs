//! Rules of thumb for how many threads a pool should have.

use std::time::Duration;

/// For tasks that only compute: N, the number of cores that this process may use.
///
/// ```
/// # use tine::executor::{ThreadPoolExecutor, sizing};
/// let pool = ThreadPoolExecutor::fixed(sizing::cpu_bound());
/// assert!(pool.max_threads() >= 1);
/// ```
pub fn cpu_bound() -> usize {
    crate::platform::cpu_count()
}

/// N + 1: the spare thread keeps a core busy while another takes a page fault.
///
/// ```
/// # use tine::executor::sizing;
/// assert_eq!(sizing::cpu_bound_with_spare(), sizing::cpu_bound() + 1);
/// ```
pub fn cpu_bound_with_spare() -> usize {
    cpu_bound() + 1
}

/// For tasks that block for `wait` and compute for `service`: N * (1 + wait / service), rounded up.
///
/// ```
/// # use std::time::Duration;
/// # use tine::executor::sizing;
/// let threads = sizing::io_bound(Duration::from_millis(50), Duration::from_millis(5));
/// assert_eq!(threads, 11 * sizing::cpu_bound());
/// ```
///
/// # Panics
///
/// If `service` is zero.
pub fn io_bound(wait: Duration, service: Duration) -> usize {
    assert!(!service.is_zero(), "the service time must not be zero");
    let cores = cpu_bound();
    let waiting = wait.as_nanos().saturating_mul(cores as u128);
    let extra = waiting.div_ceil(service.as_nanos());
    cores.saturating_add(extra.try_into().unwrap_or(usize::MAX))
}
