//! Large, even work, at sizes that fit L2, L3 and neither. Arguments filter as for `ratios`.

mod fresh;
mod growing;
mod loops;

use std::time::Duration;
use tine_benches::report::{Effort, Row, summarise};

fn main() {
    let effort = Effort {
        rounds: 7,
        turn: Duration::from_millis(10),
    };
    let cases = [loops::cases(), fresh::cases(), growing::cases()];
    let rows = effort.measure(cases.into_iter().flatten().collect());
    summarise(&rows.inspect(Row::print).collect::<Vec<_>>());
}

/// Adds a case for each length, in which rayon and tine run `$work` on what `$make` gives.
#[macro_export]
macro_rules! kernel {
    ($cases:ident, $family:literal, $name:literal, $lens:expr, $make:expr, |$input:pat_param| $work:expr) => {
        for len in $lens {
            let prepare = move || {
                use tine_benches::{Contender, with};
                let (mut ours, mut theirs) = ($make(len), $make(len));
                vec![
                    Contender::new("tine", move || {
                        let $input = std::hint::black_box(&mut ours);
                        with!(tine, $work)
                    }),
                    Contender::new("rayon", move || {
                        let $input = std::hint::black_box(&mut theirs);
                        with!(rayon, $work)
                    }),
                ]
            };
            $cases.push(tine_benches::Case::new(
                $family,
                format!("{}, {len}", $name),
                prepare,
            ));
        }
    };
}
