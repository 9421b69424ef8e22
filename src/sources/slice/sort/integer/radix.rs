//! A stable radix sort for pieces that fit the cache.
//!
//! Two passes sort by the leading bits of the keys' range, a few more than it takes to count the
//! items. That tells nearly all items apart, and those that still tie are sorted by the next bits.

use super::super::run::run_len;
use super::entry::{Entry, for_each_unrolled};
use super::spread::{SAMPLES, range, sample};
use super::word::Word;

/// The items and their buffer should stay in a core's own cache.
const MAX_BYTES: usize = 256 << 10;
/// What a counter can hold.
const MAX_LEN: usize = u16::MAX as usize;
/// With fewer items, clearing and summing the counters costs more than comparing does.
const MIN_LEN: usize = 128;
const MAX_INSERTION_LEN: usize = 24;
const MAX_DIGIT_BITS: u32 = 11;
/// Of evenly spread items, about one in two to this power ties with another.
const SPARE_BITS: u32 = 6;

type Counts = [u16; 1 << MAX_DIGIT_BITS];

/// Guesses from a sample whether a radix sort beats partitions, which profit from equal keys and do
/// not mind clusters.
#[inline(never)]
pub(super) fn is_suited<W: Word>(
    len: usize,
    entry_bytes: usize,
    key_at: &dyn Fn(usize) -> W,
) -> bool {
    if len < MIN_LEN || len > MAX_LEN.min(MAX_BYTES / entry_bytes) {
        return false;
    }
    let sample = sample(len, key_at);
    let (least, span) = range(&sample, W::MIN);
    let shift = span.bit_len().saturating_sub(MAX_DIGIT_BITS);
    let mut seen = [false; 1 << MAX_DIGIT_BITS];
    let is_new = |key: &&W| {
        let digit = key.distance_from(least) >> shift;
        !std::mem::replace(&mut seen[digit.truncate()], true)
    };
    sample.iter().filter(is_new).count() > SAMPLES * 2 / 3
}

#[inline(never)]
pub(super) fn sort_if_suited<W: Word>(v: &mut [W], base: W) -> bool {
    let suited = is_suited(v.len(), size_of::<W>(), &|i| v[i].distance_from(base));
    if suited {
        sort(v, &mut v.to_vec(), base);
    }
    suited
}

/// Sorts `v` by the distance of its keys from `base`. `spare` is as long.
#[inline(never)]
pub(super) fn sort<E: Entry>(v: &mut [E], spare: &mut [E], base: E::Key) {
    if v.len() <= MAX_INSERTION_LEN {
        return insertion_sort(v, base);
    }
    let (least, span) = range(v, base);
    let bits = span.bit_len();
    if bits == 0 {
        return;
    }
    let shift = bits.saturating_sub((v.len().ilog2() + SPARE_BITS).min(2 * MAX_DIGIT_BITS));
    sort_by_prefix(v, spare, least, shift, bits - shift);
    if shift == 0 {
        return;
    }
    let key = |entry: E| entry.key().distance_from(least);
    let mut sorted = 1;
    loop {
        let run = run_len(&v[sorted - 1..], |&a, &b| key(a) <= key(b));
        let (before, after) = v.split_at(sorted - 1 + run);
        if after.is_empty() {
            return;
        }
        let ties = |entry: &&E| key(**entry) >> shift == key(after[0]) >> shift;
        let start = before.len() - before.iter().rev().take_while(ties).count();
        sorted = before.len() + after.iter().take_while(ties).count();
        let (tied, spare) = (&mut v[start..sorted], &mut spare[start..sorted]);
        match tied.len() {
            2 => tied.swap(0, 1),
            _ => sort(tied, spare, least),
        }
    }
}

/// Sorts by the `bits` that are left of each distance after `shift`, the low digit first.
#[inline(never)]
fn sort_by_prefix<E: Entry>(v: &mut [E], spare: &mut [E], least: E::Key, shift: u32, bits: u32) {
    const MASK: usize = (1 << MAX_DIGIT_BITS) - 1;
    // Dense keys fill each bucket alike. Long ones would then all compete for a few cache sets.
    let is_dense = 1 << bits <= 2 * v.len();
    let low_bits = if is_dense {
        bits.saturating_sub(MAX_DIGIT_BITS).max(4).min(bits / 2)
    } else {
        bits / 2
    };
    let prefix = |entry: E| (entry.key().distance_from(least) >> shift).truncate();
    let low = |entry| prefix(entry) & ((1 << low_bits) - 1) & MASK;
    let high =
        |entry: E| (entry.key().distance_from(least) >> (shift + low_bits)).truncate() & MASK;
    let (mut lows, mut highs): (Counts, Counts) = ([0; MASK + 1], [0; MASK + 1]);
    for_each_unrolled(
        v,
        |entry| (low(entry), high(entry)),
        |_, (low, high)| {
            lows[low] += 1;
            highs[high] += 1;
        },
    );
    let (mut low_total, mut high_total) = (0, 0);
    for (low, high) in lows.iter_mut().zip(&mut highs).take(1 << (bits - low_bits)) {
        low_total += std::mem::replace(low, low_total);
        high_total += std::mem::replace(high, high_total);
    }
    distribute(v, spare, &mut lows, low);
    distribute(spare, v, &mut highs, high);
}

/// Copies each entry to the next of the places that start at `starts[digit]`.
#[inline(always)]
fn distribute<E: Entry>(from: &[E], to: &mut [E], starts: &mut Counts, digit: impl Fn(E) -> usize) {
    for_each_unrolled(from, digit, |entry, digit| {
        let place = starts[digit];
        starts[digit] = place + 1;
        to[usize::from(place)] = entry;
    });
}

fn insertion_sort<E: Entry>(v: &mut [E], base: E::Key) {
    for mut place in 1..v.len() {
        let entry = v[place];
        while place > 0 && entry.key().distance_from(base) < v[place - 1].key().distance_from(base)
        {
            v[place] = v[place - 1];
            place -= 1;
        }
        v[place] = entry;
    }
}
