//! What a handle may ask of whoever queued its task.

use super::TaskRef;
use std::time::Duration;

pub(crate) trait Owner: Send + Sync {
    /// The task has been cancelled while it waited. An owner that keeps books claims and discards
    /// it here. If the task is still unclaimed afterwards, the handle discards it.
    fn withdraw(&self, _task: &TaskRef) {}

    /// This thread is about to block until the task ends. If it is one of the owner's, it should
    /// claim the task and run it, since there may be no other thread to do so.
    fn help(&self, task: &TaskRef) -> Help;
}

pub(crate) enum Help {
    /// This thread has run the task.
    Ran,
    /// This thread will be needed after this long, unless another runs the task first.
    Later(Duration),
    /// Another thread will run the task.
    NotNeeded,
}
