//! The side that items come from.

use super::Folder;

/// A run of items that can be cut at any index. Its length is kept by whoever holds it.
pub trait Producer: Send + Sized {
    /// What it yields.
    type Item;

    /// The sequential iterator over its items.
    type IntoIter: Iterator<Item = Self::Item> + DoubleEndedIterator + ExactSizeIterator;

    #[doc(hidden)]
    const TINE_CUTTING: Cutting = Cutting::FOREIGN;

    /// Whether it has `tine_copy`: its items are cheap to make again, with no side effects.
    #[doc(hidden)]
    const TINE_COPIES: bool = false;

    /// Turns the run into a sequential iterator.
    fn into_iter(self) -> Self::IntoIter;

    /// No cut leaves a part shorter than this.
    fn min_len(&self) -> usize {
        1
    }

    /// A longer part is always halved, unless that goes against [`min_len`](Self::min_len).
    fn max_len(&self) -> usize {
        usize::MAX
    }

    /// How many threads may be in the items at once. Asked only if `TINE_CUTTING` says so.
    #[doc(hidden)]
    fn tine_max_threads(&self) -> usize {
        usize::MAX
    }

    /// Another producer of the same items.
    #[doc(hidden)]
    fn tine_copy(&self) -> Self {
        unreachable!("`TINE_COPIES` is false")
    }

    /// The first `index` items, and the others. `index` may be anything from zero to the length.
    fn split_at(self, index: usize) -> (Self, Self);

    /// Feeds the items to `folder` in order, until it is full.
    #[inline]
    fn fold_with<F>(self, folder: F) -> F
    where
        F: Folder<Self::Item>,
    {
        folder.consume_iter(self.into_iter())
    }
}

/// What the splitter may assume about a producer. It is known at compile time, so each chain
/// contains only the ways of cutting that it can use. A wrapper passes on what it wraps.
#[derive(Clone, Copy, Debug)]
pub struct Cutting {
    /// Cutting off a block and starting it takes constant time, so there may be any number.
    pub(crate) cheap: bool,
    /// `max_len` may be finite.
    pub(crate) capped: bool,
    /// Only `max_len` causes cuts, so that they do not depend on timing.
    pub(crate) exact: bool,
    /// `tine_max_threads` may be finite.
    pub(crate) rationed: bool,
    /// Its iterator is much faster by `fold` than by `next`.
    pub(crate) folds: bool,
}

impl Cutting {
    pub(crate) const CHEAP: Cutting = Cutting {
        cheap: true,
        capped: false,
        exact: false,
        rationed: false,
        folds: false,
    };
    pub(crate) const COSTLY: Cutting = Cutting {
        cheap: false,
        ..Cutting::CHEAP
    };
    pub(crate) const CAPPED: Cutting = Cutting {
        capped: true,
        ..Cutting::CHEAP
    };
    pub(crate) const EXACT: Cutting = Cutting {
        exact: true,
        ..Cutting::CAPPED
    };
    pub(crate) const RATIONED: Cutting = Cutting {
        rationed: true,
        ..Cutting::CHEAP
    };
    pub(crate) const FOLDS: Cutting = Cutting {
        folds: true,
        ..Cutting::CHEAP
    };
    pub(crate) const STATEFUL: Cutting = Cutting::COSTLY.and(Cutting::FOLDS);
    const FOREIGN: Cutting = Cutting::COSTLY.and(Cutting::CAPPED);

    pub(crate) const fn and(self, other: Cutting) -> Cutting {
        Cutting {
            cheap: self.cheap && other.cheap,
            capped: self.capped || other.capped,
            exact: self.exact || other.exact,
            rationed: self.rationed || other.rationed,
            folds: self.folds || other.folds,
        }
    }
}

/// A closure that is generic over the producer that it is given. It lets an iterator keep its
/// producer's type to itself, and lets that producer borrow from the iterator's stack frame.
pub trait ProducerCallback<T> {
    /// What the callback returns.
    type Output;

    /// Receives the producer.
    fn callback<P>(self, producer: P) -> Self::Output
    where
        P: Producer<Item = T>;
}

/// Items of unknown number, which choose for themselves where they are cut.
pub trait UnindexedProducer: Send + Sized {
    /// What it yields.
    type Item;

    /// The earlier and the later items, about half each; or all of them and `None`.
    fn split(self) -> (Self, Option<Self>);

    /// Feeds the items to `folder` in order, until it is full.
    fn fold_with<F>(self, folder: F) -> F
    where
        F: Folder<Self::Item>;
}
