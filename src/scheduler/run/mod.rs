//! What threads do with the pool. Each file uses only those listed before it:
//! `state`, `wake`, `here`, `guest`, `execute`, `search`, `steal`, `yields`, `wait`, and then the rest.

mod adopt;
mod backlog;
mod call;
mod detached;
mod execute;
mod fork;
mod group;
mod guest;
mod here;
mod search;
mod signal;
mod state;
mod steal;
mod substitute;
mod subtask;
mod wait;
mod wake;
mod worker;
mod yields;

pub(crate) use adopt::leave_adopted_seat;
pub(crate) use backlog::{Backlog, Locked};
pub(crate) use fork::{Family, resume_first_panic};
pub(crate) use group::Group;
pub(crate) use here::Here;
pub(crate) use signal::Signal;
pub(crate) use state::{PanicHandler, Pool};
pub(crate) use subtask::Completion;
pub(crate) use yields::is_yielding;
