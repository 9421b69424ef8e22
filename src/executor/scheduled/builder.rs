//! Configuring a `ScheduledExecutor`.

use super::executor::ScheduledExecutor;
use crate::executor::clock::{Clock, ManualClock};
use crate::executor::common::builder_methods;
use crate::executor::engine::Engine;
use crate::executor::limits::Limits;
use crate::executor::settings::Settings;
use crate::executor::{BuildError, Growth, Queue};
use std::sync::Arc;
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

impl ScheduledExecutor {
    /// Starts an executor with this many threads.
    ///
    /// ```
    /// let timers = tine::executor::ScheduledExecutor::new(2).unwrap();
    /// assert_eq!(timers.stats().pool_size, 2);
    /// ```
    pub fn new(threads: usize) -> Result<Self, BuildError> {
        Self::builder().threads(threads).build()
    }

    /// Starts to configure an executor.
    ///
    /// ```
    /// assert!(tine::executor::ScheduledExecutor::builder().threads(2).build().is_ok());
    /// ```
    pub fn builder() -> ScheduledBuilder {
        ScheduledBuilder::default()
    }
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
            clock.add_user(Arc::<Engine>::downgrade(&engine));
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
