//! Collecting into a `String`, as runs of bytes.

use super::all_or_none;
use super::gather::{Pushed, Store, gather};
use super::push::{push, push_bytes};
use crate::iter::ParallelIterator;
use std::borrow::Cow;

/// What can be appended to a `String`.
///
/// # Safety
/// `push_onto` adds valid UTF-8, all at once.
pub(crate) unsafe trait TextPiece: Send {
    const FEWEST_BYTES: usize = 0;

    fn push_onto(self, bytes: &mut Vec<u8>);
}

// SAFETY: it adds one whole character.
unsafe impl TextPiece for char {
    const FEWEST_BYTES: usize = 1;

    #[inline(always)]
    fn push_onto(self, bytes: &mut Vec<u8>) {
        match self.is_ascii() {
            true => push(bytes, self as u8),
            false => push_wide(bytes, self),
        }
    }
}

#[inline(always)]
fn push_wide(bytes: &mut Vec<u8>, letter: char) {
    let mut encoded = [0; 4];
    // A copy of constant length needs no call.
    match letter.encode_utf8(&mut encoded).len() {
        2 => push_bytes(bytes, &encoded[..2]),
        3 => push_bytes(bytes, &encoded[..3]),
        _ => push_bytes(bytes, &encoded),
    }
}

// SAFETY: as for `char`.
unsafe impl TextPiece for &char {
    const FEWEST_BYTES: usize = 1;

    #[inline(always)]
    fn push_onto(self, bytes: &mut Vec<u8>) {
        (*self).push_onto(bytes)
    }
}

macro_rules! strings {
    ($($string:ty),*) => {$(
        // SAFETY: it adds one whole `str`.
        unsafe impl TextPiece for $string {
            #[inline]
            fn push_onto(self, bytes: &mut Vec<u8>) {
                push_bytes(bytes, self.as_bytes())
            }
        }
    )*};
}

strings!(&str, String, Box<str>, Cow<'_, str>);

struct Encoded;

impl<T: TextPiece> Store<T> for Encoded {
    type Target = Vec<u8>;
    type Unit = u8;
    const FEWEST_UNITS: usize = T::FEWEST_BYTES;

    #[inline]
    fn as_buffer(target: &mut Vec<u8>) -> Option<Vec<u8>> {
        Pushed::as_buffer(target)
    }

    #[inline(always)]
    fn store(front: Option<&mut Vec<u8>>, buffer: &mut Vec<u8>, piece: T) {
        match front {
            Some(bytes) => push_apart(piece, bytes),
            None => piece.push_onto(buffer),
        }
    }
}

/// Out of line, or both arms become one that goes through memory.
#[inline(never)]
fn push_apart(piece: impl TextPiece, bytes: &mut Vec<u8>) {
    piece.push_onto(bytes);
}

#[inline]
pub(crate) fn append_text<T: TextPiece>(
    target: &mut String,
    pieces: impl ParallelIterator<Item = T>,
) {
    target.reserve(pieces.opt_len().unwrap_or(0) * T::FEWEST_BYTES);
    // SAFETY: it gets only whole pieces and runs of them, and a panic cuts it back to its old end.
    let bytes = unsafe { target.as_mut_vec() };
    all_or_none(bytes, |bytes| {
        gather::<Encoded, _>(Some(bytes), pieces).append_to(bytes);
    });
}
