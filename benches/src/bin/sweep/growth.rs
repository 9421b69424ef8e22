//! How each chain's time and memory grow when its input is ten times as long.

use crate::heap::peak_of;
use tine_benches::Case;
use tine_benches::report::Effort;

/// The longer one is as long as node-based collections get.
const LENGTHS: [usize; 2] = [30_000, 300_000];

/// Peaks count as at least this, so that a few bytes more or less make no factor.
const FEWEST_BYTES: isize = 4096;

/// Microseconds and peak bytes, of tine and of the sequential loop.
fn costs(effort: &Effort, case: &Case) -> [[f64; 2]; 2] {
    let (times, mut contenders) = (effort.medians(case), (case.prepare)());
    ["tine", "sequential"].map(|name| {
        let at = times.iter().position(|(other, _)| *other == name);
        let at = at.expect("both take part");
        // The first run builds the input.
        (contenders[at].time)(1);
        let peak = peak_of(|| (contenders[at].time)(1));
        [times[at].1, peak.max(FEWEST_BYTES) as f64]
    })
}

/// Prints the factors, with the steepest growth of time first.
pub fn print(effort: &Effort, cases_of: impl Fn(usize) -> Vec<Case>) {
    let [short, long] = LENGTHS.map(cases_of);
    let row = |(short, long): (&Case, &Case)| {
        let (before, after) = (costs(effort, short), costs(effort, long));
        let factors = |cost: usize| [0, 1].map(|who| after[who][cost] / before[who][cost]);
        (factors(0), factors(1), long.name.clone())
    };
    let mut rows: Vec<_> = short.iter().zip(&long).map(row).collect();
    rows.sort_by(|a, b| b.0[0].total_cmp(&a.0[0]));
    for ([time, std_time], [peak, std_peak], name) in rows {
        println!(
            "{name:40} time {time:5.1}x, sequential {std_time:5.1}x   peak {peak:5.1}x, sequential {std_peak:5.1}x"
        );
    }
}
