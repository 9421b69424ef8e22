//! The methods that both executors have, and those that both builders have.

/// For a builder with a `settings` field. `$executor` is the type that the examples build.
macro_rules! builder_methods {
    ($executor:literal) => {
        /// Makes the pool's threads with `factory`, which moves the `Worker` to a
        /// new thread and runs it there. A panic in `factory` counts as an error.
        ///
        /// ```
        #[doc = concat!("let pool = tine::executor::", $executor, "::builder()")]
        ///     .thread_factory(|worker| {
        ///         std::thread::Builder::new().stack_size(16 << 20).spawn(|| worker.run())
        ///     })
        ///     .build();
        /// assert!(pool.is_ok());
        /// ```
        pub fn thread_factory(
            mut self,
            factory: impl Fn(
                $crate::executor::Worker,
            ) -> std::io::Result<$crate::sync::thread::JoinHandle<()>>
            + Send
            + Sync
            + 'static,
        ) -> Self {
            self.settings.factory = Box::new(factory);
            self
        }

        /// Calls `hook` before each task, on the thread that runs it. If the hook panics, the task
        /// still runs. Here, in `after_task` and in `on_discard`,
        /// [`Identity::current`](crate::task::Identity::current) says which task it is.
        ///
        /// ```
        #[doc = concat!("let builder = tine::executor::", $executor, "::builder()")]
        ///     .before_task(|| println!("starting on {:?}", std::thread::current().name()));
        /// ```
        pub fn before_task(mut self, hook: impl Fn() + Send + Sync + 'static) -> Self {
            self.settings.hooks.before_task = Some(Box::new(hook));
            self
        }

        /// Calls `hook` after each task, with how it ended and how long it ran. The call is on the
        /// thread that ran the task, and comes before the handle settles.
        ///
        /// ```
        #[doc = concat!("let builder = tine::executor::", $executor, "::builder()")]
        ///     .after_task(|outcome, time| println!("{outcome:?} after {time:?}"));
        /// ```
        pub fn after_task(
            mut self,
            hook: impl Fn($crate::task::Outcome<'_>, std::time::Duration) + Send + Sync + 'static,
        ) -> Self {
            self.settings.hooks.after_task = Some(Box::new(hook));
            self
        }

        /// Calls `hook` for each task that the executor drops without running it, cancelled ones
        /// included. The call is on the thread that caused the drop, before the handle settles.
        ///
        /// ```
        #[doc = concat!("let builder = tine::executor::", $executor, "::builder()")]
        ///     .on_discard(|reason| eprintln!("dropped a task: {reason}"));
        /// ```
        pub fn on_discard(
            mut self,
            hook: impl Fn($crate::task::DiscardReason) + Send + Sync + 'static,
        ) -> Self {
            self.settings.hooks.on_discard = Some(Box::new(hook));
            self
        }

        /// Calls `hook` once, after shutdown and the last task, and before `await_termination`
        /// returns true.
        ///
        /// ```
        #[doc = concat!("let builder = tine::executor::", $executor, "::builder()")]
        ///     .on_terminate(|| println!("all done"));
        /// ```
        pub fn on_terminate(mut self, hook: impl FnOnce() + Send + 'static) -> Self {
            self.settings.hooks.on_terminate = std::sync::Mutex::new(Some(Box::new(hook)));
            self
        }

        /// Whether to fill in [`Stats::task_times`](crate::executor::Stats::task_times). It is off
        /// by default, as it reads the clock twice a task.
        ///
        /// ```
        #[doc = concat!("let builder = tine::executor::", $executor, "::builder().time_tasks(true);")]
        /// ```
        pub fn time_tasks(mut self, enabled: bool) -> Self {
            self.settings.time_tasks = enabled;
            self
        }
    };
}
pub(super) use builder_methods;

/// For an executor with an `engine` field.
macro_rules! lifecycle {
    ($executor:ident) => {
        impl $executor {
            /// The counters, as they stand.
            ///
            /// ```
            #[doc = $crate::executor::common::example_pool!($executor)]
            /// assert_eq!(pool.stats().queued, 0);
            /// ```
            pub fn stats(&self) -> $crate::executor::Stats {
                self.engine.stats()
            }

            /// Refuses new tasks, and returns at once. Queued tasks and timers that are due still
            /// run. Other timers are cancelled.
            ///
            /// ```
            #[doc = $crate::executor::common::example_pool!($executor)]
            /// pool.shutdown();
            /// assert!(pool.is_shutdown());
            /// ```
            pub fn shutdown(&self) {
                self.engine.shutdown();
            }

            /// Like [`shutdown`](Self::shutdown), but returns the tasks that were waiting for a
            /// thread, oldest first, and cancels the tokens of those that are running.
            ///
            /// A running task that never hears of this from its token still gives its result.
            ///
            /// ```
            #[doc = $crate::executor::common::example_pool!($executor)]
            /// let unfinished = pool.shutdown_now();
            /// assert!(unfinished.is_empty());
            /// ```
            pub fn shutdown_now(&self) -> Vec<$crate::executor::Task> {
                self.engine.shutdown_now()
            }

            /// Blocks until the executor has terminated, and returns whether it did within
            /// `timeout`. [`Duration::MAX`](std::time::Duration::MAX) means no limit.
            ///
            /// ```
            #[doc = $crate::executor::common::example_pool!($executor)]
            /// pool.shutdown();
            /// assert!(pool.await_termination(std::time::Duration::MAX));
            /// ```
            pub fn await_termination(&self, timeout: std::time::Duration) -> bool {
                let deadline = $crate::task::wait::Deadline::after(timeout);
                self.engine.await_termination(deadline)
            }

            /// Whether either kind of shutdown has been called.
            ///
            /// ```
            #[doc = $crate::executor::common::example_pool!($executor)]
            /// assert!(!pool.is_shutdown());
            /// ```
            pub fn is_shutdown(&self) -> bool {
                self.engine.is_shutdown()
            }

            /// Whether the executor is shut down, its tasks have ended and its last hook has run.
            ///
            /// ```
            #[doc = $crate::executor::common::example_pool!($executor)]
            /// assert!(!pool.is_terminated());
            /// ```
            pub fn is_terminated(&self) -> bool {
                self.engine.is_terminated()
            }
        }

        impl Drop for $executor {
            fn drop(&mut self) {
                self.engine.shutdown_and_join();
            }
        }

        // No user code runs while the books are open, so a panic cannot leave them half changed.
        impl std::panic::UnwindSafe for $executor {}
        impl std::panic::RefUnwindSafe for $executor {}

        impl std::fmt::Debug for $executor {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($executor))
                    .field("is_shutdown", &self.is_shutdown())
                    .field("stats", &self.stats())
                    .finish_non_exhaustive()
            }
        }
    };
}
pub(super) use lifecycle;

macro_rules! example_pool {
    ($executor:ident) => {
        concat!(
            "let pool = tine::executor::",
            stringify!($executor),
            "::builder().build().unwrap();"
        )
    };
}
pub(super) use example_pool;
