//! A block on its way to `Sum::sum`.
//!
//! That function has the loop, and is compiled apart from its callers, so a wide copy of them would
//! not cover it. But it calls `fold`, and this iterator's `fold` chooses the copy.
//!
//! It also adds floats in *lanes*. Each addition to one sum waits for the one before it. Here each
//! item of a round goes to a sum of its own, so the compiler may use vectors, whatever the adaptors
//! in between. The grouping depends on the block's length alone.

use crate::iter::float::Float;
use crate::iter::plumbing::{Folder, Producer};
use crate::platform::wide;
use std::marker::PhantomData;

const LANES: usize = 64;

/// A shorter block is added up before its lanes could be.
const SHORTEST: usize = LANES;

/// The items for a folder of type `F`.
pub(super) struct Summed<P, F> {
    rest: Option<P>,
    len: usize,
    is_brief: bool,
    _folder: PhantomData<fn(F)>,
}

impl<P: Producer, F: Folder<P::Item>> Summed<P, F> {
    #[inline]
    pub(super) fn new(producer: P, len: usize, is_brief: bool) -> Self {
        Summed {
            rest: Some(producer),
            len,
            is_brief,
            _folder: PhantomData,
        }
    }

    /// The next few items, unless none is left.
    #[inline]
    fn take_up_to(&mut self, most: usize) -> Option<P> {
        let len = Some(self.len.min(most)).filter(|&len| len > 0)?;
        let (front, rest) = self.rest.take()?.split_at(len);
        (self.rest, self.len) = (Some(rest), self.len - len);
        Some(front)
    }

    /// One loop serves totals of any type, and what only `X` needs is compiled away for the others.
    /// A second loop would give the chain's closures two callers, and keep long ones from being inlined.
    #[inline]
    fn fold_in_lanes<X: Float, B>(
        mut self,
        mut total: B,
        mut step: impl FnMut(B, P::Item) -> B,
    ) -> B {
        let is_additive =
            !P::TINE_CUTTING.exact && F::TINE_SUM.is_some_and(|adds_floats| adds_floats());
        let is_long = !self.is_brief && self.len >= SHORTEST;
        let before = X::recognise(&mut total)
            .filter(|_| is_additive && is_long)
            .copied();
        let mut lanes = before.map(|_| [X::NEUTRAL; LANES]);
        while let Some(round) = if before.is_some() {
            self.take_up_to(LANES)
        } else {
            self.rest.take()
        } {
            let mut next = 0;
            total = round.into_iter().fold(total, |mut total, item| {
                let mut lane = lanes.as_mut().map(|lanes| &mut lanes[next % LANES]);
                if let Some((total, lane)) = X::recognise(&mut total).zip(lane.as_mut()) {
                    *total = **lane;
                }
                total = step(total, item);
                if let Some((total, lane)) = X::recognise(&mut total).zip(lane) {
                    *lane = *total;
                }
                next += 1;
                total
            });
        }
        if let (Some(total), Some(before), Some(lanes)) =
            (X::recognise(&mut total), before, &mut lanes)
        {
            *total = before + X::add_in_pairs(lanes);
        }
        total
    }
}

impl<P: Producer, F: Folder<P::Item>> Iterator for Summed<P, F> {
    type Item = P::Item;

    #[inline]
    fn next(&mut self) -> Option<P::Item> {
        self.take_up_to(1)?.into_iter().next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    #[inline]
    fn fold<B, S: FnMut(B, P::Item) -> B>(mut self, total: B, step: S) -> B {
        // Lent, as a move would stall on the stores that have just made it.
        let (rest, len) = (&mut self.rest, &self.len);
        wide::run(self.is_brief, move |is_brief| {
            let items = Summed::<P, F> {
                rest: rest.take(),
                len: *len,
                is_brief,
                _folder: PhantomData,
            };
            if const { size_of::<B>() == size_of::<f32>() } {
                items.fold_in_lanes::<f32, B>(total, step)
            } else {
                items.fold_in_lanes::<f64, B>(total, step)
            }
        })
    }
}
