//! The radix sort of items by integer keys.
//!
//! The keys are copied out and sorted with their indices, and only then does an item move. So a key
//! function that panics or changes its mind can do no harm, and all call sites share the passes.

use super::entry::Entry;
use super::radix;
use super::word::Word;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Indexed<W> {
    key: W,
    index: u32,
}

impl<W: Word> Entry for Indexed<W> {
    type Key = W;

    #[inline(always)]
    fn key(self) -> W {
        self.key
    }
}

/// Equal items keep their order, or have it reversed if `backwards`.
#[inline(never)]
pub(super) fn sort_if_suited<T, W: Word>(
    v: &mut [T],
    backwards: bool,
    key: impl Fn(&T) -> W,
) -> bool {
    let entry_bytes = size_of::<Indexed<W>>().max(size_of::<T>() / 2);
    if !radix::is_suited(v.len(), entry_bytes, &|i| key(&v[i])) {
        return false;
    }
    let indexed = |(index, item)| Indexed {
        key: key(item),
        index: index as u32,
    };
    let mut entries: Vec<_> = v.iter().enumerate().map(indexed).collect();
    if backwards {
        entries.reverse();
    }
    let mut spare = entries.clone();
    radix::sort(&mut entries, &mut spare, W::MIN);
    drop(spare);
    let mut sorted = Vec::<T>::with_capacity(v.len());
    // SAFETY: `entries` has each index once, so `v` gets each of its items back. Nothing here can
    // panic, and `sorted` drops none, since its length stays zero.
    unsafe {
        for (place, entry) in entries.iter().enumerate() {
            sorted
                .as_mut_ptr()
                .add(place)
                .copy_from_nonoverlapping(v.as_ptr().add(entry.index as usize), 1);
        }
        v.as_mut_ptr()
            .copy_from_nonoverlapping(sorted.as_ptr(), v.len());
    }
    true
}
