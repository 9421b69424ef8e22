//! Collecting into a `String`, as runs of bytes.

use super::gather::{Store, gather};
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

    #[inline]
    fn push_onto(self, bytes: &mut Vec<u8>) {
        match self.is_ascii() {
            true => bytes.push(self as u8),
            false => bytes.extend_from_slice(self.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

// SAFETY: as for `char`.
unsafe impl TextPiece for &char {
    const FEWEST_BYTES: usize = 1;

    #[inline]
    fn push_onto(self, bytes: &mut Vec<u8>) {
        (*self).push_onto(bytes);
    }
}

macro_rules! strings {
    ($($string:ty),*) => {$(
        // SAFETY: it adds one whole `str`.
        unsafe impl TextPiece for $string {
            #[inline]
            fn push_onto(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(self.as_bytes());
            }
        }
    )*};
}

strings!(&str, String, Box<str>, Cow<'_, str>);

struct Encoded;

impl<T: TextPiece> Store<T> for Encoded {
    type Target = Vec<u8>;
    type Unit = u8;

    #[inline]
    fn store(front: Option<&mut Vec<u8>>, buffer: &mut Vec<u8>, pieces: impl Iterator<Item = T>) {
        let bytes = front.unwrap_or(buffer);
        bytes.reserve(pieces.size_hint().0 * T::FEWEST_BYTES);
        pieces.for_each(|piece| piece.push_onto(bytes));
    }
}

#[inline]
pub(crate) fn append_text<T: TextPiece>(
    target: &mut String,
    pieces: impl ParallelIterator<Item = T>,
) {
    target.reserve(pieces.opt_len().unwrap_or(0) * T::FEWEST_BYTES);
    // SAFETY: it gets only whole pieces, and runs of them, even if there is a panic.
    let bytes = unsafe { target.as_mut_vec() };
    let front = (bytes.capacity() > 0).then_some(&mut *bytes);
    gather::<Encoded, _>(front, pieces).append_to(bytes);
}
