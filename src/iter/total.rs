//! Carrying a fold's total from item to item.

use super::fallible::Try;
use std::mem::{ManuallyDrop, MaybeUninit, needs_drop};
use std::ops::ControlFlow::{Break, Continue};

/// `Iterator::fold`, but fast with a total like a `Vec`, and safe from an iterator whose drop panics.
#[inline(always)]
pub(super) fn fold<I: Iterator, B>(items: I, mut total: B, step: &impl Fn(B, I::Item) -> B) -> B {
    // Std's drops the iterator after it has its result, which a panic would then leak.
    if const { !needs_drop::<B>() || !needs_drop::<I>() } {
        return items.fold(total, |total, item| carry(step(total, item)));
    }
    for item in items {
        total = carry(step(total, item));
    }
    total
}

/// Folds up to the first failure, which may be `start`.
#[inline(always)]
pub(super) fn try_fold<T, R: Try>(
    items: &mut impl Iterator<Item = T>,
    start: R,
    step: impl Fn(R::Output, T) -> R,
) -> R {
    start.then(|mut total| {
        for item in items {
            match step(total, item).branch() {
                Continue(next) => total = carry(next),
                Break(failure) => return failure,
            }
        }
        R::from_output(total)
    })
}

/// Plain data stays in registers unless it is moved by words, which need not match its fields.
#[inline(always)]
fn carry<B>(total: B) -> B {
    match needs_drop::<B>() {
        true => by_words(total),
        false => total,
    }
}

/// Moves `value` one word at a time, if it has a few.
///
/// A closure that takes a `Vec`, pushes and returns it has it copied on each call. The compiler
/// copies with wide loads, which stall on the length that was just stored, for several times as long
/// as the push takes.
#[inline(always)]
pub(super) fn by_words<B>(value: B) -> B {
    type Word = MaybeUninit<*const ()>;
    const WORD: usize = size_of::<Word>();
    if const { align_of::<B>() != WORD || size_of::<B>() <= 2 * WORD || size_of::<B>() > 12 * WORD }
    {
        return value;
    }
    let (source, mut target) = (ManuallyDrop::new(value), MaybeUninit::<B>::uninit());
    let (from, to) = (
        (&raw const source).cast::<Word>(),
        target.as_mut_ptr().cast::<Word>(),
    );
    // Written out, as the compiler would turn a loop back into a copy.
    macro_rules! move_words {
        ($($index:literal)*) => {$(
            if const { $index < size_of::<B>() / WORD } {
                // SAFETY: both hold this aligned word, which may have any bytes.
                unsafe { to.add($index).write(from.add($index).read()) };
            }
        )*};
    }
    move_words!(0 1 2 3 4 5 6 7 8 9 10 11);
    // SAFETY: a size is a multiple of the alignment, so all of it has moved, and `source` is not dropped.
    unsafe { target.assume_init() }
}
