//! The work-stealing scheduler. Almost nothing here is generic.
//!
//! A [`Pool`] has one *seat* for each of its threads: the right to run its work, under one index. A
//! thread in a seat has a stack of *lanes*, and whatever it steals runs in a fresh one. A lane holds
//! the forks and spawns of that work, and its root is the *node* that they descend from.
//!
//! An idle worker steals from any lane. A thread that waits for a node steals only from lanes below
//! that node, so it never runs unrelated work on top of the locks that it holds.
//!
//! Each layer imports only those before it:
//!
//! - `unit`: jobs, and the nodes that are waited for;
//! - `queue`: where work lies until it is taken;
//! - `sleep`: seats, and the threads that have none;
//! - `policy`: decisions that affect only speed, as functions of counts and durations;
//! - `run`: forking, stealing, waiting and entering from outside.

#[cfg(all(test, tine_loom))]
pub(crate) mod models;
mod policy;
mod queue;
mod run;
mod sleep;
mod unit;

pub(crate) use policy::{Grain, LONG_PATIENCE, reserve};
pub(crate) use run::{
    Backlog, Completion, Family, Group, Here, Locked, PanicHandler, Pool, Signal, is_yielding,
    leave_adopted_seat, resume_first_panic,
};
pub(crate) use unit::{Job, Order, are_loops_plain, is_plain};
