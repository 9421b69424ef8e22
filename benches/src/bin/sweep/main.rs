//! Times every source, adaptor and consumer beside std and rayon, and prints the worst ratios first.
//! Arguments keep the cases whose name has one of them. `--growth` compares two sizes instead.

mod chains;
mod data;
mod growth;
mod heap;
mod in_turn;

use std::time::Duration;
use tine_benches::inputs::burn;
use tine_benches::report::{Effort, Row, summarise};

fn main() {
    let effort = Effort {
        rounds: 5,
        turn: Duration::from_millis(3),
    };
    let cheap = |len| chains::cases("cheap", len, |item| item ^ (item >> 3));
    if std::env::args().any(|argument| argument == "--growth") {
        return growth::print(&effort, cheap);
    }
    let mut cases = Vec::from_iter([100, 10_000, 10_000_000].into_iter().flat_map(cheap));
    // A hundred nanoseconds an item: the largest size is smaller, to keep the run to minutes.
    for len in [100, 10_000, 100_000] {
        cases.extend(chains::cases("costly", len, |item| {
            (item ^ burn(std::hint::black_box(100))) >> 32
        }));
    }
    let mut rows: Vec<Row> = effort.measure(cases).collect();
    let against_rayon = |row: &Row| row.ratio("rayon").expect("rayon takes part");
    rows.sort_by(|a, b| against_rayon(a).total_cmp(&against_rayon(b)));
    rows.iter().for_each(Row::print);
    summarise(&rows);
}
