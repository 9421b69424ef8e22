//! Large results, whose memory is new to the process.

use crate::kernel;
use crate::loops::words;
use tine_benches::Case;

const LENS: [usize; 2] = [10_000_000, 30_000_000];

#[rustfmt::skip]
pub fn cases() -> Vec<Case> {
    let mut all = Vec::new();
    kernel!(all, "fresh memory", "map", LENS, words, |v| v.par_iter().map(|n| f64::from(*n) * 0.5).collect::<Vec<_>>());
    kernel!(all, "fresh memory", "range", LENS, |len| len, |len| (0..*len).into_par_iter().map(|n| n * 3).collect::<Vec<_>>());
    kernel!(all, "fresh memory", "unzip", LENS, words, |v| v.par_iter().map(|n| (n / 3, n % 3)).unzip::<_, _, Vec<_>, Vec<_>>());
    kernel!(all, "fresh memory", "result", LENS, words, |v| v.par_iter().map(|n| u64::from(*n).checked_mul(9)).collect::<Option<Vec<_>>>());
    kernel!(all, "fresh memory", "filter", LENS, words, |v| v.par_iter().filter(|n| *n % 4 > 0).map(|n| u64::from(*n)).collect::<Vec<_>>());
    kernel!(all, "fresh memory", "rows", LENS, words, |v| v.par_chunks(100).flat_map_iter(|row| row.iter().map(|n| u64::from(*n))).collect::<Vec<_>>());
    all
}
