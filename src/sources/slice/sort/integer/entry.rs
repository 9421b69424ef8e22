//! What the radix sort reads and moves: a word, or a word with something attached.

use super::word::Word;

pub(super) trait Entry: Copy {
    type Key: Word;

    fn key(self) -> Self::Key;
}

impl<W: Word> Entry for W {
    type Key = W;

    #[inline(always)]
    fn key(self) -> W {
        self
    }
}

/// Loads four entries and finds their digits before it stores anything, which saves a fifth.
#[inline(always)]
pub(super) fn for_each_unrolled<E: Entry, D: Copy>(
    v: &[E],
    digit: impl Fn(E) -> D,
    mut store: impl FnMut(E, D),
) {
    let (fours, rest) = v.as_chunks::<4>();
    for &four in fours {
        let digits = four.map(&digit);
        for i in 0..4 {
            store(four[i], digits[i]);
        }
    }
    for &entry in rest {
        store(entry, digit(entry));
    }
}
