//! The global pool, and choosing between it and the current thread's.

use super::crew::Crew;
use super::error::ThreadPoolBuildError;
use super::home;
use super::settings::Settings;
use super::shared::SharedPool;
use crate::platform;
use crate::scheduler::{Here, Pool};
use crate::sync::Parker;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

static GLOBAL: OnceLock<Arc<SharedPool>> = OnceLock::new();

/// The right to start the global pool. Unlike a mutex, `fork()` cannot leave it locked: it records
/// the generation of its holder, and a child belongs to the next.
struct Starting;

static STARTER: AtomicUsize = AtomicUsize::new(0);

impl Starting {
    fn begin() -> Starting {
        platform::watch_forks();
        let us = platform::generation() + 1;
        // Acquire: pairs with the store in `drop`.
        while STARTER.swap(us, Acquire) == us {
            // Not `sleep`, which a browser's main thread may not call.
            Parker::default().park(Some(Duration::from_micros(100)));
        }
        Starting
    }
}

impl Drop for Starting {
    fn drop(&mut self) {
        // Release: pairs with the swap in `begin`.
        STARTER.store(0, Release);
    }
}

/// Makes the result of `build` the global pool, unless there is one.
pub(super) fn install(
    build: impl FnOnce() -> Result<Arc<SharedPool>, ThreadPoolBuildError>,
) -> Result<&'static SharedPool, ThreadPoolBuildError> {
    let _starting = Starting::begin();
    if GLOBAL.get().is_some() {
        return Err(ThreadPoolBuildError::global_exists());
    }
    let pool = build()?;
    Ok(GLOBAL.get_or_init(|| pool))
}

#[inline]
pub(super) fn global_if_started() -> Option<&'static SharedPool> {
    home::after_fork().or_else(|| GLOBAL.get().map(Arc::as_ref))
}

/// The pool for this thread's calls from outside.
#[inline]
pub(super) fn global() -> &'static SharedPool {
    global_if_started().unwrap_or_else(start_default)
}

#[inline]
pub(crate) fn global_pool() -> &'static Pool {
    global().pool()
}

#[cold]
fn start_default() -> &'static SharedPool {
    let started = install(|| {
        let settings = Settings::default();
        let crew = Crew::best_effort(&settings);
        Ok(Arc::new(SharedPool { crew, settings }))
    });
    started.unwrap_or_else(|_| global())
}

/// Lends `work` the pool that this thread is working for, or else the global one.
#[inline]
pub(crate) fn with_pool<R>(work: impl FnOnce(&Pool) -> R) -> R {
    Here::with(|here| {
        work(match here {
            Some(here) => here.pool,
            None => global_pool(),
        })
    })
}

/// Runs `work` on a seat, and tells it whether the global pool had to be entered for that.
#[inline]
pub(crate) fn with_seat(mut work: impl FnMut(&Here<'_>) + Send) {
    Here::with(|here| match here {
        Some(here) => work(here),
        None => global_pool().call(&mut work),
    });
}

/// Runs `work` on a seat of `pool`, and returns its result.
#[inline]
pub(super) fn run_in<R: Send>(pool: &Pool, work: impl FnOnce() -> R + Send) -> R {
    let (mut work, mut result) = (Some(work), None);
    enter(pool, &mut |_| result = work.take().map(|work| work()));
    result.expect("the call has run")
}

fn enter(pool: &Pool, work: &mut (dyn FnMut(&Here<'_>) + Send)) {
    Here::within(pool, |here| match here {
        Some(here) => work(here),
        None => pool.call(work),
    });
}
