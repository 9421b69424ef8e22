//! Work and data that many cases share.

/// About `rounds` nanoseconds of arithmetic that the compiler cannot shorten.
#[inline]
pub fn burn(rounds: u64) -> u64 {
    (0..rounds).fold(rounds, |state, round| {
        (state ^ round)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(7)
    })
}

/// Numbers below 2^32 that look random, and are the same on every run.
pub fn numbers(len: usize) -> Vec<u64> {
    use rand::{Rng, SeedableRng};
    let mut random = rand::rngs::StdRng::seed_from_u64(len as u64);
    (0..len).map(|_| random.random::<u32>().into()).collect()
}
