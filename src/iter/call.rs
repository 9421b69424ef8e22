//! Calling closures in ways that the compiler can see through.

/// Does what `&call` does. That goes through a function of std's that is not always inlined, which
/// then costs a call for each item.
#[inline(always)]
pub(crate) fn lent<T, R>(call: &impl Fn(T) -> R) -> impl Fn(T) -> R {
    move |item| call(item)
}

/// Std's `Map`, whose `fold` is compiled apart from its callers, and so would stay out of a wide loop.
pub(crate) struct Mapped<I, F>(pub(crate) I, pub(crate) F);

impl<I: Iterator, R, F: FnMut(I::Item) -> R> Iterator for Mapped<I, F> {
    type Item = R;

    #[inline]
    fn next(&mut self) -> Option<R> {
        Some(self.1(self.0.next()?))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn fold<B, S: FnMut(B, R) -> B>(self, total: B, step: S) -> B {
        self.0.fold(total, after(self.1, step))
    }
}

/// Made here, so that the closure's type does not depend on the iterator's.
#[inline]
fn after<T, R, B>(
    mut map: impl FnMut(T) -> R,
    mut step: impl FnMut(B, R) -> B,
) -> impl FnMut(B, T) -> B {
    move |total, item| step(total, map(item))
}

/// The items that are there. Std's `flatten` keeps an inner iterator between steps.
#[inline(always)]
#[expect(clippy::filter_map_identity, reason = "see above")]
pub(crate) fn present<T>(items: impl Iterator<Item = Option<T>>) -> impl Iterator<Item = T> {
    items.filter_map(std::convert::identity)
}
