//! Configuring a `ScheduledExecutor`.

use super::{Clock, ManualClock, ScheduledExecutor};
use crate::executor::common::builder_methods;
use crate::executor::engine::{Engine, Settings};
use crate::executor::limits::Limits;
use crate::executor::{BuildError, Growth, Queue};
use std::time::Instant;
use std::{fmt, io};

/// Configures a [`ScheduledExecutor`].
#[derive(Default)]
#[must_use]
pub struct ScheduledBuilder {
    threads: Option<usize>,
    clock: Option<ManualClock>,
    settings: Settings,
}

impl ScheduledBuilder {
    /// How many tasks can run at once. The default is one.
    ///
    /// ```
    /// let timers = tine::executor::ScheduledExecutor::builder().threads(3).build().unwrap();
    /// assert_eq!(timers.stats().pool_size, 3);
    /// ```
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Measures delays on `clock` rather than in real time.
    ///
    /// ```
    /// # use tine::executor::{ManualClock, ScheduledExecutor};
    /// let clock = ManualClock::new();
    /// assert!(ScheduledExecutor::builder().clock(&clock).build().is_ok());
    /// ```
    pub fn clock(mut self, clock: &ManualClock) -> Self {
        self.clock = Some(clock.clone());
        self
    }

    builder_methods!("ScheduledExecutor");

    /// Makes the executor and starts its threads, so that no timer can find itself without one.
    ///
    /// ```
    /// assert!(tine::executor::ScheduledExecutor::builder().threads(0).build().is_err());
    /// ```
    pub fn build(self) -> Result<ScheduledExecutor, BuildError> {
        let threads = self.threads.unwrap_or(1);
        let limits = Limits::new(threads, threads, Queue::Unbounded, Growth::QueueFirst)?;
        if !crate::platform::HAS_CLOCK {
            // Reading the clock would panic, before a thread had the chance to fail.
            return Err(BuildError::ThreadStart(io::ErrorKind::Unsupported.into()));
        }
        let system = || Clock::System(Instant::now());
        let clock = self.clock.map_or_else(system, Clock::Manual);
        let engine = Engine::new(limits, self.settings, Some(clock.clone()));
        if let Clock::Manual(clock) = &clock {
            clock.add_user(&engine);
        }
        let executor = ScheduledExecutor { engine, clock };
        let started = executor.engine.prestart();
        started.map(|_| executor).map_err(BuildError::ThreadStart)
    }
}

impl fmt::Debug for ScheduledBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScheduledBuilder")
            .field("threads", &self.threads)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
