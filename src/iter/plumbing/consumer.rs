//! The side that items go to.

use super::order::{Place, Streaming};
use crate::iter::call::present;
use crate::unwind::then_drop;

/// Where the items of a run go. It is cut wherever its producer is.
pub trait Consumer<Item>: Send + Sized {
    /// What a part that is not cut further turns into.
    type Folder: Folder<Item, Result = Self::Result>;

    /// What merges the results of two neighbouring parts.
    type Reducer: Reducer<Self::Result>;

    /// What a part's items come to.
    type Result: Send;

    /// Whether a folder may go on with the items of the next part, after `tine_hand_over`, so that a
    /// thread needs one folder for all its blocks. Reducers must then be interchangeable, and a
    /// part that has handed over all its items is dropped.
    #[doc(hidden)]
    const TINE_HANDS_OVER: bool = false;

    /// Whether `full` can be true.
    #[doc(hidden)]
    const TINE_STOPS_EARLY: bool = true;

    /// The end that a search wants its hit to be nearest to. The splitter starts there.
    #[doc(hidden)]
    const TINE_SEEKS: Option<End> = None;

    /// Whether its result owns memory that the user's operation works on, so that each item may cost
    /// more than the one before.
    #[doc(hidden)]
    const TINE_MAY_GROW: bool = false;

    /// Whether it passes its items on in order while the loop runs. It then has `tine_place`.
    #[doc(hidden)]
    const TINE_STREAMING: Streaming = Streaming::No;

    /// The consumers of the first `index` items and of the others, and their reducer.
    fn split_at(self, index: usize) -> (Self, Self, Self::Reducer);

    /// Gets ready to take items.
    fn into_folder(self) -> Self::Folder;

    /// Whether further items can make no difference.
    fn full(&self) -> bool;

    /// Gives this part's first `len` items to `folder`, which has had those just before them.
    #[doc(hidden)]
    #[inline]
    fn tine_hand_over(&mut self, _len: usize, _folder: &mut Self::Folder) {}

    /// Where this part stands in its stream. The caller promises to run the left side of its next cut
    /// before the right, or both by the stream driver.
    #[doc(hidden)]
    fn tine_place<'place>(&self) -> Place<'place>
    where
        Self: 'place,
    {
        unreachable!("it does not stream")
    }
}

/// An end of the items.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Front,
    Back,
}

/// A consumer that can be cut without knowing how many items go to each side.
pub trait UnindexedConsumer<I>: Consumer<I> {
    /// A consumer for items that come before all that `self` has yet to get.
    fn split_off_left(&self) -> Self;

    /// The reducer for a consumer from [`split_off_left`](Self::split_off_left), and `self`.
    fn to_reducer(&self) -> Self::Reducer;
}

/// Tells a streaming consumer that the left side of its next cut will be run first.
#[inline]
pub(crate) fn promise_order<T, C: Consumer<T>>(consumer: &C) {
    if const { C::TINE_STREAMING.is_on() } {
        consumer.tine_place();
    }
}

/// `split_off_left`, for a part that is run before the rest.
#[inline]
pub(crate) fn split_off_first<T, C: UnindexedConsumer<T>>(consumer: &C) -> C {
    promise_order(consumer);
    consumer.split_off_left()
}

/// Takes the items of one part, in order, on one thread.
pub trait Folder<Item>: Sized {
    /// What the items come to.
    type Result;

    /// Set if `consume_iter` hands its items, by way of `fold`, to `Sum::sum` or `Product::product`.
    /// The function says whether that is the sum of plain floats.
    #[doc(hidden)]
    const TINE_SUM: Option<fn() -> bool> = None;

    /// Takes one item.
    fn consume(self, item: Item) -> Self;

    /// Takes items until they run out or it is full.
    #[inline]
    fn consume_iter<I>(self, iter: I) -> Self
    where
        I: IntoIterator<Item = Item>,
    {
        consume_until_full(self, iter)
    }

    /// `consume_iter` for what a filter gives, with `None` for each item that it has dropped.
    #[doc(hidden)]
    #[inline]
    fn tine_consume_some(self, items: impl Iterator<Item = Option<Item>>) -> Self {
        self.consume_iter(present(items))
    }

    /// Gives the result.
    fn complete(self) -> Self::Result;

    /// Whether further items can make no difference.
    fn full(&self) -> bool;
}

#[inline]
fn consume_until_full<T, F: Folder<T>>(mut folder: F, items: impl IntoIterator<Item = T>) -> F {
    for item in items {
        folder = folder.consume(item);
        if folder.full() {
            break;
        }
    }
    folder
}

/// How many cheap items run between two looks at whether a folder is full.
pub(crate) const STRIDE: usize = 16;

/// The next few items. The loops of std's `Take` unroll only now and then.
pub(crate) struct Stride<'a, I>(&'a mut I, usize);

impl<I: Iterator> Iterator for Stride<'_, I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        self.1 = self.1.checked_sub(1)?;
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.size_hint().0.min(self.1), Some(self.1))
    }
}

/// Like `consume_iter`, but a long run goes through `stride`, which takes up to [`STRIDE`] items.
/// The splitter makes long blocks of cheap items only, so stopping that late costs little.
#[inline]
pub(crate) fn consume_in_strides<T, F: Folder<T>, I: IntoIterator<Item = T>>(
    mut folder: F,
    items: I,
    stride: impl Fn(F, Stride<'_, std::iter::Fuse<I::IntoIter>>) -> F,
) -> F {
    let mut items = items.into_iter().fuse();
    // Without an upper bound it is no block, and its items may be slow.
    let strides = match items.size_hint() {
        (len, Some(_)) if len >= 2 * STRIDE => len / STRIDE,
        _ => 0,
    };
    for _ in 0..strides {
        folder = stride(folder, Stride(&mut items, STRIDE));
        if folder.full() {
            return then_drop(folder, items);
        }
    }
    consume_until_full(folder, items)
}

/// Merges the results of two neighbouring parts.
pub trait Reducer<Result> {
    /// `left` comes from the earlier items.
    fn reduce(self, left: Result, right: Result) -> Result;
}

/// Merges two results, of which either may be missing.
pub(crate) fn merge<R>(reducer: impl Reducer<R>, left: Option<R>, right: Option<R>) -> Option<R> {
    match (left, right) {
        (Some(left), Some(right)) => Some(reducer.reduce(left, right)),
        (only, None) | (None, only) => then_drop(only, reducer),
    }
}

/// For a consumer that is given only to iterators with an `opt_len`.
#[cold]
pub(crate) fn cut_without_position() -> ! {
    panic!("a parallel iterator whose `opt_len` is `Some` must cut its consumer by `split_at`")
}
