//! The choices that both builders share.

use super::hooks::Hooks;
use super::{Rejection, Worker};
use crate::sync::thread::JoinHandle;
use std::io;
use std::time::Duration;

type Factory = dyn Fn(Worker) -> io::Result<JoinHandle<()>> + Send + Sync;

/// What is fixed once an executor is built.
pub(super) struct Settings {
    pub(super) keep_alive: Duration,
    pub(super) core_threads_expire: bool,
    pub(super) rejection: Rejection,
    pub(super) factory: Box<Factory>,
    pub(super) hooks: Hooks,
    pub(super) time_tasks: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            keep_alive: Duration::from_secs(60),
            core_threads_expire: false,
            rejection: Rejection::default(),
            factory: Box::new(Worker::spawn),
            hooks: Hooks::default(),
            time_tasks: false,
        }
    }
}
