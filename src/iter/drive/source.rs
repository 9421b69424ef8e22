//! What the splitter cuts.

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
    fn run_block<F: Folder<Self::Item>>(self, len: usize, folder: F) -> F;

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
    fn run_block<F: Folder<P::Item>>(self, len: usize, folder: F) -> F {
        if const { F::TINE_SUM.is_some() && Self::CUTS.cheap && !Self::CUTS.folds } {
            folder.consume_iter(Summed::<P, F>::new(self, len))
        } else {
            wide::run(move || self.fold_with(folder))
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
