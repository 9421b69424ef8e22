//! Starting spare threads: those that take the seats of an open pool's waiters, and the substitutes
//! for threads that block.

use super::settings::{Hook, Settings, stack_size};
use crate::scheduler::Pool;
use crate::sync::{Mutex, lock};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

#[derive(Clone, Default)]
pub(super) struct SpareThreads(Arc<Mutex<Vec<JoinHandle<()>>>>);

impl SpareThreads {
    /// Tells `pool` how to start them.
    pub(super) fn serve(&self, pool: &Pool, settings: &Settings) {
        let starter = |life: Life| {
            let (threads, settings) = (self.clone(), Arc::new(settings.clone()));
            Box::new(move |pool, number| threads.start(pool, number, &settings, life))
        };
        pool.start_spare
            .get_or_init(|| starter(|pool, number, _| pool.work(number)));
        pool.start_substitute
            .get_or_init(|| (settings.max_spares(), starter(substitute)));
    }

    /// Says whether the OS allowed it.
    fn start(&self, pool: Arc<Pool>, number: usize, settings: &Arc<Settings>, life: Life) -> bool {
        let name = (settings.names.as_ref()).and_then(|names| names.get(number % pool.size()));
        let builder = thread::Builder::new()
            .name(name.map_or("tine-spare", String::as_str).to_owned())
            .stack_size(stack_size(settings.stack_size));
        let (all, settings) = (self.0.clone(), settings.clone());
        let run = move || {
            life(&pool, number, &settings);
            // A handle that nobody is about to join would keep the thread's stack.
            if !pool.is_closed() {
                lock(&all).retain(|handle| handle.thread().id() != thread::current().id());
            }
        };
        let mut handles = lock(&self.0);
        builder
            .spawn(run)
            .map(|handle| handles.push(handle))
            .is_ok()
    }

    pub(super) fn take_handles(&self) -> Vec<JoinHandle<()>> {
        std::mem::take(&mut lock(&self.0))
    }
}

/// What a spare thread with this number does.
type Life = fn(&Pool, usize, &Settings);

fn substitute(pool: &Pool, number: usize, settings: &Settings) {
    let call = |hook: &Option<Hook>, index| hook.iter().for_each(|hook| hook(index));
    let on_start = |index| call(&settings.start_handler, index);
    pool.substitute(number, &on_start, &|index| {
        call(&settings.exit_handler, index)
    });
}
