//! What the splitter cuts.

use super::plan::finished;
use super::summed::Summed;
use crate::iter::plumbing::{Cutting, Folder, Producer};
use crate::platform::wide;

/// What the splitter needs of a producer. Its positions need not be items: a text is cut by bytes.
pub(crate) trait Source: Send + Sized {
    type Item;
    const CUTS: Cutting = Cutting::CHEAP;

    fn cut_at(self, position: usize) -> (Self, Self);

    /// Feeds its `len` positions to `folder`, in the widest copy of the loop that the CPU can run.
    /// Every driver comes here, so that a chain's closures have one caller.
    ///
    /// A block that `is_brief` is a few items amid quick work, and is run in place.
    fn run_block<F: Folder<Self::Item>>(self, len: usize, is_brief: bool, folder: F) -> F;

    /// The shortest part, which is at least one, and the longest.
    #[inline]
    fn limits(&self) -> (usize, usize) {
        (1, usize::MAX)
    }

    fn thread_limit(&self) -> usize {
        usize::MAX
    }
}

impl<P: Producer> Source for P {
    type Item = P::Item;
    const CUTS: Cutting = P::TINE_CUTTING;

    #[inline]
    fn cut_at(self, position: usize) -> (P, P) {
        self.split_at(position)
    }

    #[inline]
    fn run_block<F: Folder<P::Item>>(self, len: usize, is_brief: bool, folder: F) -> F {
        if const { F::TINE_SUM.is_some() && Self::CUTS.cheap && !Self::CUTS.folds } {
            folder.consume_iter(Summed::<P, F>::new(self, len, is_brief))
        } else {
            // The folder stays in place: moving it in and out would stall on its latest stores.
            let mut place = Some(folder);
            let lent = &mut place;
            wide::run(is_brief, move |_| {
                if let Some(folder) = lent.take() {
                    fill(lent, self.fold_with(folder))
                }
            });
            finished(place)
        }
    }

    #[inline]
    fn limits(&self) -> (usize, usize) {
        (self.min_len().max(1), self.max_len())
    }

    fn thread_limit(&self) -> usize {
        self.tine_max_threads()
    }
}

/// Assigns to a place that is empty, without the code to drop what it holds.
#[inline(always)]
pub(super) fn fill<T>(place: &mut Option<T>, value: T) {
    debug_assert!(place.is_none());
    std::mem::forget(place.replace(value));
}
