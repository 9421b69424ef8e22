//! What a `ThreadPool` and the global pool both are.

use super::crew::Crew;
use super::settings::Settings;
use crate::scheduler::Pool;

/// A running pool, with what it takes to start it again after `fork()`.
///
/// Its owner shares it only with a thread that has joined the pool and then forked.
pub(super) struct SharedPool {
    pub(super) crew: Crew,
    pub(super) settings: Settings,
}

impl SharedPool {
    #[inline]
    pub(super) fn pool(&self) -> &Pool {
        &self.crew.current(&self.settings).pool
    }
}
