//! Sorting a handful of items stably, by counting for each how many go before it.
//!
//! No branch depends on a comparison, and nothing moves until the last one is made.

pub(super) const MAX_LEN: usize = 16;

/// Where each item belongs: a permutation of `0..v.len()`, whatever the comparator says.
#[inline(never)]
pub(super) fn of<T>(v: &[T], is_less: impl Fn(&T, &T) -> bool) -> [u8; MAX_LEN] {
    assert!(v.len() <= MAX_LEN);
    let mut ranks = [0; MAX_LEN];
    for (late, item) in v.iter().enumerate() {
        let mut rank = late as u8;
        for (earlier, earlier_rank) in v[..late].iter().zip(&mut ranks) {
            let overtakes = u8::from(is_less(item, earlier));
            *earlier_rank += overtakes;
            rank -= overtakes;
        }
        ranks[late] = rank;
    }
    let taken = ranks[..v.len()]
        .iter()
        .fold(0, |set, rank| set | 1u32 << rank);
    if taken + 1 == 1 << v.len() {
        ranks
    } else {
        std::array::from_fn(|i| i as u8)
    }
}
