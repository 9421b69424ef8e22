//! Waiting in line for room, on behalf of `reserve` and `Rejection::Block`.
//!
//! `settle` takes waiters off the line and reserves room for each, so a waiter that finds itself
//! off the line holds a reservation.

use super::state::Engine;
use crate::executor::RejectReason;
use crate::task::wait::{Deadline, block_on};
use std::task::{Context, Poll};

/// A place in line, or a reservation not yet collected. Dropping it gives either up.
pub(in crate::executor) struct Place<'a> {
    engine: &'a Engine,
    number: Option<u64>,
}

impl<'a> Place<'a> {
    pub(in crate::executor) fn new(engine: &'a Engine) -> Self {
        Place {
            engine,
            number: None,
        }
    }

    /// After `Ok` the caller holds one unit of `reserved`, to spend or release.
    pub(in crate::executor) fn poll(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<Result<(), RejectReason>> {
        // Cloned and dropped outside the locks.
        let mut waker = Some(context.waker().clone());
        self.engine.update(|books| {
            let granted = match self.number {
                Some(number) => !books.intake.line.contains_key(&number),
                None if books.room() > 0 || !books.is_open() => {
                    books.intake.reserved += 1;
                    true
                }
                None => false,
            };
            if !granted {
                let intake = &mut *books.intake;
                let number = *self.number.get_or_insert_with(|| {
                    intake.next_place += 1;
                    intake.next_place
                });
                waker = waker.take().and_then(|new| intake.line.insert(number, new));
                return Poll::Pending;
            }
            self.number = None;
            if books.is_open() {
                return Poll::Ready(Ok(()));
            }
            books.intake.reserved -= 1;
            Poll::Ready(books.refuse(RejectReason::Shutdown))
        })
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let Some(number) = self.number else { return };
        let _waker = self.engine.update(|books| {
            let waker = books.intake.line.remove(&number);
            books.intake.reserved -= usize::from(waker.is_none());
            waker
        });
    }
}

impl Engine {
    /// `None` if there was no room by the deadline.
    pub(super) fn reserve_blocking(&self, deadline: Deadline) -> Option<Result<(), RejectReason>> {
        let mut place = Place::new(self);
        block_on(deadline, |context| place.poll(context))
    }

    pub(in crate::executor) fn release_reservation(&self) {
        self.update(|books| books.intake.reserved -= 1);
    }
}
