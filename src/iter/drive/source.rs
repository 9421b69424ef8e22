//! What the splitter cuts.

use crate::iter::plumbing::{Cutting, Folder, Producer};

/// What the splitter needs of a producer. Its positions need not be items: a text is cut by bytes.
pub(crate) trait Source: Send + Sized {
    type Item;
    const CUTS: Cutting = Cutting::CHEAP;

    fn cut_at(self, position: usize) -> (Self, Self);

    fn feed<F: Folder<Self::Item>>(self, folder: F) -> F;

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
    fn feed<F: Folder<P::Item>>(self, folder: F) -> F {
        self.fold_with(folder)
    }

    #[inline]
    fn limits(&self) -> (usize, usize) {
        (self.min_len().max(1), self.max_len())
    }

    fn thread_limit(&self) -> usize {
        self.tine_max_threads()
    }
}
