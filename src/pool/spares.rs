//! Starting the spare threads of an open pool, which take the seats of workers that only wait.

use super::settings::{Settings, stack_size};
use crate::scheduler::Pool;
use crate::sync::{Mutex, lock};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

#[derive(Clone, Default)]
pub(super) struct SpareThreads(Arc<Mutex<Vec<JoinHandle<()>>>>);

impl SpareThreads {
    /// Lets `pool` start threads that are like its workers.
    pub(super) fn of(pool: &Pool, settings: &Settings) -> SpareThreads {
        let (threads, names) = (SpareThreads::default(), settings.names.clone());
        let (handles, stack) = (threads.0.clone(), stack_size(settings.stack_size));
        let start = move |pool: Arc<Pool>, number: usize| {
            let name = names
                .as_ref()
                .and_then(|names| names.get(number % pool.size()));
            let builder = thread::Builder::new()
                .name(name.map_or("tine-spare", String::as_str).to_owned())
                .stack_size(stack);
            let all = handles.clone();
            let run = move || {
                pool.work(number);
                // A handle that nobody is about to join would keep the thread's stack.
                if !pool.is_closed() {
                    lock(&all).retain(|handle| handle.thread().id() != thread::current().id());
                }
            };
            let mut handles = lock(&handles);
            builder
                .spawn(run)
                .map(|handle| handles.push(handle))
                .is_ok()
        };
        pool.start_spare.get_or_init(|| Box::new(start));
        threads
    }

    pub(super) fn take_handles(&self) -> Vec<JoinHandle<()>> {
        std::mem::take(&mut lock(&self.0))
    }
}
