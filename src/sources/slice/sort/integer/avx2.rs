//! Partitioning and scanning words of 32 or 64 bits with AVX2, if the CPU has it.

use super::word::Word;
use std::arch::{is_x86_feature_detected, x86_64::*};

/// The vectors that a loop takes in one turn.
type Block = [__m256i; 8];

fn block_len<W>() -> usize {
    size_of::<Block>() / size_of::<W>()
}

fn is_available<W>() -> bool {
    matches!(size_of::<W>(), 4 | 8)
        && !crate::platform::wide::is_turned_off()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
}

/// Moves the words that go left of `pivot` to the front, and counts them.
#[inline(never)]
pub(super) fn partition<W: Word>(v: &mut [W], pivot: W, base: W, ties_left: bool) -> Option<usize> {
    if v.len() < 2 * block_len::<W>() || !is_available::<W>() {
        return None;
    }
    if ties_left && pivot.distance_from(base) == W::MAX {
        return Some(v.len());
    }
    let limit = pivot.wrapping_add(W::truncate_from(ties_left.into()));
    let whole = v.len() - v.len() % block_len::<W>();
    // SAFETY: the CPU has the features, and these are at least two whole blocks.
    let mut lefts = unsafe { partition_blocks(&mut v[..whole], limit, base) };
    for next in whole..v.len() {
        let goes_left = v[next].distance_from(base) < limit.distance_from(base);
        v.swap(lefts, next);
        lefts += usize::from(goes_left);
    }
    Some(lefts)
}

/// Tells whether `v` always falls or never does, as `falling` asks.
#[inline(never)]
pub(super) fn is_run<W: Word>(v: &[W], base: W, falling: bool) -> Option<bool> {
    // SAFETY: the CPU has the feature, and `v` is longer than a block.
    (v.len() > block_len::<W>() && is_available::<W>())
        .then(|| unsafe { scan_blocks(v, base, falling) })
}

/// For each mask of eight lanes: the indices of the set lanes, then those of the others.
static SHUFFLES: [[u8; 8]; 256] = {
    let mut shuffles = [[0; 8]; 256];
    let mut mask = 0usize;
    while mask < 256 {
        let mut next = [mask.count_ones() as usize, 0];
        let mut lane = 0;
        while lane < 8 {
            let side = mask >> lane & 1;
            shuffles[mask][next[side]] = lane as u8;
            next[side] += 1;
            lane += 1;
        }
        mask += 1;
    }
    shuffles
};

/// Lifts a block out of each end. That leaves room to write each vector, sorted by side, to both.
///
/// # Safety
/// `v` must be two or more whole blocks.
#[target_feature(enable = "avx2,popcnt")]
unsafe fn partition_blocks<W: Word>(v: &mut [W], limit: W, base: W) -> usize {
    let ends = v.as_mut_ptr_range();
    // Both count in lanes of 32 bits. A word of 64 is two lanes, which stay together.
    let (mut low, mut high) = (ends.start.cast::<u32>(), ends.end.cast::<u32>());
    // SAFETY: the gaps from `low` to the unread blocks, and from those to `high`, add up to two
    // blocks. The next block is read from the side with the smaller gap, so each has room for all
    // of it. The lifted blocks fill the one gap that is left, which shrinks by whole vectors.
    unsafe {
        let mut unread = low.cast::<Block>().add(1)..high.cast::<Block>().sub(1);
        let lifted = [unread.start.sub(1), unread.end].map(|block| block.read_unaligned());
        let mut place = |words: __m256i, low: &mut *mut u32| {
            let mask = lanes(less(words, splat(limit), base));
            let shuffle = _mm256_cvtepu8_epi32(_mm_loadl_epi64(SHUFFLES[mask].as_ptr().cast()));
            let words = _mm256_permutevar8x32_epi32(words, shuffle);
            _mm256_storeu_si256(low.cast(), words);
            _mm256_storeu_si256(high.sub(8).cast(), words);
            let lefts = mask.count_ones() as usize;
            (*low, high) = (low.add(lefts), high.sub(8 - lefts));
        };
        while !unread.is_empty() {
            let next = if unread.start.addr() - low.addr() <= size_of::<Block>() {
                unread.start = unread.start.add(1);
                unread.start.sub(1)
            } else {
                unread.end = unread.end.sub(1);
                unread.end
            };
            for words in next.read_unaligned() {
                place(words, &mut low);
            }
        }
        for &words in lifted.as_flattened() {
            place(words, &mut low);
        }
    }
    (low.addr() - ends.start.addr()) / size_of::<W>()
}

/// # Safety
/// `v` must be longer than a block.
#[target_feature(enable = "avx2")]
unsafe fn scan_blocks<W: Word>(v: &[W], base: W, falling: bool) -> bool {
    let expected = _mm256_set1_epi32(-i32::from(falling));
    let last = v.len() - 1 - block_len::<W>();
    let mut start = 0;
    loop {
        let mut misfits = _mm256_setzero_si256();
        // SAFETY: a block and one more word follow `start`.
        let [words, nexts] = [start, start + 1]
            .map(|at| unsafe { v.as_ptr().add(at).cast::<Block>().read_unaligned() });
        for (words, nexts) in words.into_iter().zip(nexts) {
            misfits = _mm256_or_si256(
                misfits,
                _mm256_xor_si256(less(nexts, words, base), expected),
            );
        }
        if lanes(misfits) != 0 || start == last {
            return lanes(misfits) == 0;
        }
        start = last.min(start + block_len::<W>());
    }
}

/// Sets the words in which `a` is less than `b`. `base` is zero or the sign bit.
#[inline]
#[target_feature(enable = "avx2")]
fn less<W: Word>(a: __m256i, b: __m256i, base: W) -> __m256i {
    // AVX2 compares only signed numbers.
    let to_signed = splat(base.wrapping_add(W::SIGN));
    let (a, b) = (
        _mm256_xor_si256(a, to_signed),
        _mm256_xor_si256(b, to_signed),
    );
    match size_of::<W>() {
        4 => _mm256_cmpgt_epi32(b, a),
        _ => _mm256_cmpgt_epi64(b, a),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat<W: Word>(word: W) -> __m256i {
    let words = [word; 8];
    assert!(size_of_val(&words) >= size_of::<__m256i>());
    // SAFETY: that many bytes are there.
    unsafe { _mm256_loadu_si256(words.as_ptr().cast()) }
}

/// One bit for each lane of 32.
#[inline]
#[target_feature(enable = "avx2")]
fn lanes(set: __m256i) -> usize {
    _mm256_movemask_ps(_mm256_castsi256_ps(set)) as usize
}
