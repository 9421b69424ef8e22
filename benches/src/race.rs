//! Writing a case once for the sequential code, and once for both tine and rayon.

/// The three usual contenders, on one shared input. `$parallel` is compiled twice: with each
/// library's prelude in scope, and the library itself under the name `lib`.
macro_rules! race {
    ($input:expr, |$name:pat_param| $sequential:expr, $parallel:expr $(,)?) => {{
        let input = std::rc::Rc::new($input);
        vec![
            $crate::race::race!(@one "sequential", input, |$name| $sequential),
            $crate::race::race!(@one "tine", input, |$name| $crate::race::with!(tine, $parallel)),
            $crate::race::race!(@one "rayon", input, |$name| $crate::race::with!(rayon, $parallel)),
        ]
    }};
    (@one $label:expr, $input:ident, |$name:pat_param| $work:expr) => {{
        let input = $input.clone();
        $crate::Contender::new($label, move || {
            let $name = std::hint::black_box(&*input);
            $work
        })
    }};
}
pub(crate) use race;

macro_rules! with {
    ($library:ident, $work:expr) => {{
        #[allow(unused_imports)]
        use $library::{self as lib, prelude::*};
        $work
    }};
}
pub(crate) use with;

/// About `rounds` nanoseconds of arithmetic that the compiler cannot shorten.
#[inline]
pub(crate) fn burn(rounds: u64) -> u64 {
    (0..rounds).fold(rounds, |state, round| {
        (state ^ round)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(7)
    })
}

/// Numbers below 2^32 that look random, and are the same on every run.
pub(crate) fn numbers(len: usize) -> Vec<u64> {
    use rand::{Rng, SeedableRng};
    let mut random = rand::rngs::StdRng::seed_from_u64(len as u64);
    (0..len).map(|_| random.random::<u32>().into()).collect()
}
