//! Loom models of the sequencer. A lost wake-up shows as a deadlock.

use super::segments::{Segments, State};
use super::sequencer::{CHUNK, InOrder};
use crate::iter::plumbing::{JobState, Sequencer};
use crate::scheduler::models::{model, new_pool, spawn};

/// A job stalls behind an earlier segment, which the caller ends. The closure takes `wanted` chunks.
fn stall_and_deliver(wanted: usize) {
    model(2, move || {
        let pool = new_pool(2, true);
        let (sender, given) = std::sync::mpsc::channel();
        let mut taken = 0;
        let deliver = Box::leak(Box::new(move |items: Vec<u8>, _: &_| {
            sender.send(items[0]).unwrap();
            taken += 1;
            taken < wanted
        }));
        let sequencer = &*Box::leak(Box::new(InOrder::new(deliver, 2)));
        let first = Segments::<u8>::FIRST;
        let second = sequencer.cut(first, true);
        let end = sequencer.mark_end(second);
        let [ours, theirs] = [(); 2].map(|()| pool.clone());
        let helper = spawn(move || {
            let mut job = || {
                sequencer.append_more(second, vec![2; CHUNK]);
                sequencer.append(second, vec![3], State::Ended);
            };
            let seat = theirs.borrow_seat().unwrap();
            seat.work(|_| sequencer.run_job(end, JobState::OUTSIDE, &mut job));
        });
        ours.borrow_seat().unwrap().work(|_| {
            sequencer.append(first, vec![1], State::Ended);
            while !sequencer.has_ended(end) {
                sequencer.sleep_unless_ended(end);
                sequencer.deliver();
            }
            sequencer.deliver();
        });
        helper.join().unwrap();
        assert_eq!(Vec::from_iter(given.try_iter()), [1, 2, 3][..wanted]);
    });
}

#[test]
fn a_stalled_job_goes_on_when_its_items_are_taken() {
    stall_and_deliver(3);
}

#[test]
fn a_stalled_job_goes_on_when_the_closure_stops() {
    stall_and_deliver(1);
}
