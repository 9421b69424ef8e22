//! Prints the table of ratios. Arguments keep the cases whose `family/name` has one of them.

use std::time::Duration;
use tine_benches::report::{Effort, Row, summarise};

fn main() {
    let effort = Effort {
        rounds: 9,
        turn: Duration::from_millis(10),
    };
    let rows = effort.measure(tine_benches::suites::all());
    summarise(&rows.inspect(Row::print).collect::<Vec<_>>());
}
