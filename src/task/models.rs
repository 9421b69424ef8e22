//! Loom models of one task, with no executor.

use super::wait::{Deadline, block_on};
use super::*;
use crate::sync::atomic::{AtomicBool, Ordering::Relaxed};
use crate::sync::thread;
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::Context;

struct Nobody;

impl Owner for Nobody {
    fn help(&self, _: &TaskRef) -> Help {
        Help::NotNeeded
    }
}

fn task<B: Body>(body: B) -> (Ticket, Handle<B::Output>) {
    let task = Unqueued::new(body);
    (task.ticket(), task.into_handle(Weak::<Nobody>::new()))
}

fn run(ticket: Ticket) -> Option<Ran> {
    ticket.claim().map(|claimed| claimed.run(None, |_| {}))
}

#[test]
fn a_joiner_is_woken_and_sees_what_preceded_publication() {
    loom::model(|| {
        let (ticket, mut handle) = task(|| 7);
        let counted = Arc::new(AtomicBool::new(false));
        let counter = counted.clone();
        thread::spawn(move || {
            let unpublished = run(ticket);
            counter.store(true, Relaxed);
            drop(unpublished);
        });
        let poll = |context: &mut Context<'_>| Pin::new(&mut handle).poll(context);
        assert_eq!(block_on(Deadline::NEVER, poll).unwrap().unwrap(), 7);
        assert!(counted.load(Relaxed));
    });
}

#[test]
fn cancel_against_run() {
    loom::model(|| {
        let explained = Arc::new(AtomicBool::new(false));
        let explanation = explained.clone();
        let (ticket, handle) = task(move || {
            assert!(!CancelToken::current().is_cancelled() || explanation.load(Relaxed));
        });
        let worker = thread::spawn(|| drop(run(ticket)));
        explained.store(true, Relaxed);
        match (handle.cancel(), handle.join()) {
            (true, Err(JoinError::Cancelled)) | (false, Ok(())) => {}
            mismatch => panic!("{mismatch:?}"),
        }
        worker.join().unwrap();
    });
}

#[test]
fn dropping_the_handle_against_run_drops_the_result() {
    loom::model(|| {
        let value = Arc::new(());
        let copy = value.clone();
        let (ticket, handle) = task(|| copy);
        // Stands for a stale ticket, which must not be left holding the result.
        let _stale = ticket.task().clone();
        let worker = thread::spawn(|| drop(run(ticket)));
        drop(handle);
        worker.join().unwrap();
        assert_eq!(Arc::strong_count(&value), 1);
    });
}
