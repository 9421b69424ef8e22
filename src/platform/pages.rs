//! Asking Linux for huge pages, for a large buffer that is about to be filled.
//!
//! Filling fresh memory costs a fault for each page, which takes longer than writing the page does.

use std::mem::MaybeUninit;

/// A shorter buffer may not span a whole huge page.
const SHORTEST: usize = 4 << 20;

/// The request. It ends when this is dropped, or an allocator that reuses the memory for small
/// things would get whole huge pages for them.
#[must_use]
pub(crate) struct HugePages(Option<(usize, usize)>);

impl HugePages {
    /// For a buffer that will be filled completely.
    #[inline]
    pub(crate) fn of<T>(buffer: &[MaybeUninit<T>]) -> HugePages {
        let bytes = size_of_val(buffer);
        HugePages::request(buffer.as_ptr().addr(), bytes, bytes)
    }

    /// For a vector that is about to get `more` items, for which it has room.
    ///
    /// The request covers all of its memory. Otherwise that would no longer be one mapping, and to
    /// grow it would take a copy.
    #[inline]
    pub(crate) fn of_vector<T>(vector: &Vec<T>, more: usize) -> HugePages {
        let [all, filled] = [vector.capacity(), more].map(|len| len * size_of::<T>());
        HugePages::request(vector.as_ptr().addr(), all, filled)
    }

    #[inline]
    fn request(start: usize, bytes: usize, filled: usize) -> HugePages {
        HugePages((filled >= SHORTEST && begin(start, bytes)).then_some((start, bytes)))
    }
}

#[inline(never)]
fn begin(start: usize, bytes: usize) -> bool {
    imp::is_fresh(start + bytes - SHORTEST / 4) && imp::advise(start, bytes, true)
}

impl Drop for HugePages {
    #[inline]
    fn drop(&mut self) {
        if let Some((start, bytes)) = self.0 {
            imp::advise(start, bytes, false);
        }
    }
}

#[cfg(all(target_os = "linux", not(miri)))]
mod imp {
    use crate::platform::Variable;
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    /// Under `always` there is nothing to gain, and ending a request would take huge pages away.
    fn is_on_request() -> bool {
        static HUGE_PAGES: Variable = Variable::new("TINE_HUGE_PAGES");
        /// Zero until it is known. Not a `OnceLock`, which a fork could leave locked.
        static ANSWER: AtomicU8 = AtomicU8::new(0);
        if ANSWER.load(Relaxed) == 0 {
            let mode = || std::fs::read_to_string("/sys/kernel/mm/transparent_hugepage/enabled");
            let is_on = HUGE_PAGES.is_on().unwrap_or(true)
                && mode().is_ok_and(|mode| mode.contains("[madvise]"));
            ANSWER.store(1 + u8::from(is_on), Relaxed);
        }
        ANSWER.load(Relaxed) == 2
    }

    /// The page that `address` is in, and how far into it.
    fn page_of(address: usize) -> (*mut libc::c_void, usize) {
        // SAFETY: it only reads a constant.
        let offset = address % unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        (std::ptr::without_provenance_mut(address - offset), offset)
    }

    /// Whether a request may help here. For memory that the allocator has reused, it only costs time.
    pub(super) fn is_fresh(address: usize) -> bool {
        let mut state = 0;
        // SAFETY: it writes one byte, for one page.
        is_on_request()
            && unsafe { libc::mincore(page_of(address).0, 1, &mut state) } == 0
            && state & 1 == 0
    }

    /// Says whether the advice was taken.
    pub(super) fn advise(start: usize, bytes: usize, is_huge: bool) -> bool {
        let advice = match is_huge {
            true => libc::MADV_HUGEPAGE,
            false => libc::MADV_NOHUGEPAGE,
        };
        let (page, offset) = page_of(start);
        // SAFETY: neither advice changes any contents.
        unsafe { libc::madvise(page, offset + bytes, advice) == 0 }
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
mod imp {
    pub(super) fn is_fresh(_: usize) -> bool {
        false
    }

    pub(super) fn advise(_: usize, _: usize, _: bool) -> bool {
        false
    }
}
