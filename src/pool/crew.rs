//! Starting a pool's threads, and starting them again after `fork()`.

use super::error::ThreadPoolBuildError;
use super::roll::{Roll, Worker};
use super::settings::Settings;
use super::spares::SpareThreads;
use super::thread_builder::{OsThreads, StartWorker, ThreadBuilder};
use crate::platform;
use crate::scheduler::{Here, Pool};
use std::io;
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

/// Gives the user's name for a worker, just before it starts.
type Namer<'a> = &'a mut dyn FnMut(usize) -> Option<String>;

/// A pool and its threads, in one process.
pub(super) struct Crew {
    pub(super) pool: Arc<Pool>,
    pub(super) roll: Arc<Roll>,
    threads: Vec<JoinHandle<()>>,
    spares: SpareThreads,
    generation: usize,
    /// The crew that replaces this one in a child process, where its threads do not exist.
    successor: OnceLock<Box<Crew>>,
}

impl Crew {
    fn without_threads(settings: &Settings) -> Crew {
        platform::watch_forks();
        platform::wide::detect();
        let handler = settings.panic_handler.clone();
        let pool = Pool::new(
            settings.size(),
            platform::cpu_count(),
            settings.lends_seats(),
            handler,
        );
        Crew {
            spares: SpareThreads::default(),
            pool,
            roll: Arc::default(),
            threads: Vec::new(),
            generation: platform::generation(),
            successor: OnceLock::new(),
        }
    }

    /// Starts every thread, or fails and ends those that it started.
    pub(super) fn complete(
        settings: &Settings,
        name: Namer<'_>,
        starter: &mut dyn StartWorker,
    ) -> Result<Crew, ThreadPoolBuildError> {
        if settings.use_current_thread && Here::with(|here| here.is_some()) {
            return Err(ThreadPoolBuildError::thread_is_in_pool());
        }
        let mut crew = Crew::without_threads(settings);
        let first = usize::from(settings.use_current_thread);
        crew.hire(first, settings, name, starter)
            .map_err(ThreadPoolBuildError::spawn)?;
        #[cfg(feature = "broadcast")]
        if settings.has_spawn_handler {
            let roll = Arc::downgrade(&crew.roll);
            let note =
                move |pool: &Pool| roll.upgrade().map_or((), |roll| roll.note_broadcast(pool));
            crew.pool.before_broadcast.get_or_init(|| Box::new(note));
        }
        if settings.use_current_thread {
            crew.pool.adopt_current_thread();
        }
        Ok(crew)
    }

    /// Starts as many threads as the OS allows, which may be none.
    pub(super) fn best_effort(settings: &Settings) -> Crew {
        let mut crew = Crew::without_threads(settings);
        let name = &mut |index: usize| Some(settings.names.as_ref()?[index].clone());
        if crew.hire(0, settings, name, &mut OsThreads).is_err() {
            crew.pool.make_do_with(crew.roll.expected());
        }
        crew.allow_spares(settings);
        crew
    }

    /// For settings that have the workers' names.
    pub(super) fn allow_spares(&self, settings: &Settings) {
        self.spares.serve(&self.pool, settings);
    }

    fn hire(
        &mut self,
        first: usize,
        settings: &Settings,
        name: Namer<'_>,
        starter: &mut dyn StartWorker,
    ) -> io::Result<()> {
        for index in first..self.pool.size() {
            let worker = Worker {
                pool: self.pool.clone(),
                index,
                name: name(index),
                stack_size: settings.stack_size,
                start_handler: settings.start_handler.clone(),
                exit_handler: settings.exit_handler.clone(),
            };
            let worker = ThreadBuilder::new(worker, self.roll.clone());
            self.threads.extend(starter.start(worker)?);
        }
        self.roll.complete(&self.pool);
        Ok(())
    }

    fn is_of_this_process(&self) -> bool {
        self.generation == platform::generation()
    }

    /// This crew, or its replacement if the process has forked since it started.
    #[inline]
    pub(super) fn current(&self, settings: &Settings) -> &Crew {
        if self.is_of_this_process() {
            self
        } else {
            self.replacement(settings)
        }
    }

    #[cold]
    fn replacement(&self, settings: &Settings) -> &Crew {
        assert!(
            !settings.has_spawn_handler,
            "a pool with a spawn handler cannot be used in a child after fork()"
        );
        let start = || Box::new(Crew::best_effort(settings));
        self.successor.get_or_init(start).current(settings)
    }

    /// Ends the threads once their work is done, and waits for that.
    pub(super) fn dismiss_and_wait(&mut self) {
        if let Some(successor) = self.successor.get_mut() {
            successor.dismiss_and_wait();
        } else if self.is_of_this_process() {
            self.roll.close(&self.pool);
            self.roll.wait_for_ends();
            for thread in self.threads.drain(..).chain(self.spares.take_handles()) {
                // A worker catches every panic, so there is nothing to report.
                drop(thread.join());
            }
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        if self.is_of_this_process() {
            self.roll.close(&self.pool);
        } else {
            // The parent's threads may have held any lock at the fork, so nothing is touched.
            std::mem::forget((
                self.pool.clone(),
                std::mem::take(&mut self.threads),
                self.roll.clone(),
                self.spares.clone(),
            ));
        }
    }
}
