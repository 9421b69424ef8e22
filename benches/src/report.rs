//! Measuring cases, and printing each peer's time over tine's.
//!
//! The contenders of a case take turns, so that a noisy spell hits them all, and the median counts.

use crate::{Case, Contender};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Long enough for the last contender's threads to stop spinning.
const REST: Duration = Duration::from_millis(1);

/// How long to measure each contender of a case.
pub struct Effort {
    pub rounds: usize,
    pub turn: Duration,
}

/// A measured case.
pub struct Row {
    family: &'static str,
    text: String,
    ratios: Vec<(&'static str, f64)>,
}

impl Effort {
    /// How many runs fill a turn, setup included.
    fn runs_per_turn(&self, contender: &mut Contender) -> u64 {
        (contender.time)(1);
        let mut runs = 1;
        loop {
            let start = Instant::now();
            (contender.time)(runs);
            let spent = start.elapsed();
            if spent * 4 >= self.turn {
                return (runs as f64 * self.turn.div_duration_f64(spent)).ceil() as u64;
            }
            runs *= 4;
        }
    }

    /// Each contender's median time for one run, in microseconds.
    pub fn medians(&self, case: &Case) -> Vec<(&'static str, f64)> {
        let mut entries: Vec<_> = (case.prepare)()
            .into_iter()
            .map(|mut contender| (self.runs_per_turn(&mut contender), contender, Vec::new()))
            .collect();
        for _ in 0..self.rounds {
            for (runs, contender, samples) in &mut entries {
                std::thread::sleep(REST);
                samples.push((contender.time)(*runs).as_secs_f64() * 1e6 / *runs as f64);
            }
        }
        let median = |(_, contender, mut samples): (u64, Contender, Vec<f64>)| {
            samples.sort_by(f64::total_cmp);
            (contender.name, samples[self.rounds / 2])
        };
        entries.into_iter().map(median).collect()
    }

    /// Measures the cases whose `family/name` holds one of the program's arguments, or all of them.
    pub fn measure(self, cases: Vec<Case>) -> impl Iterator<Item = Row> {
        let filters: Vec<String> = std::env::args().skip(1).collect();
        let title = |case: &Case| format!("{}/{}", case.family, case.name);
        let is_chosen = |case: &Case| {
            filters.is_empty() || filters.iter().any(|filter| title(case).contains(filter))
        };
        let chosen: Vec<Case> = cases.into_iter().filter(is_chosen).collect();
        if chosen.is_empty() {
            eprintln!("no case has any of {filters:?} in its name");
            std::process::exit(2);
        }
        chosen.into_iter().map(move |case| {
            let mut ratios = self.medians(&case);
            let ours = ratios.iter().position(|(name, _)| *name == "tine");
            let (_, ours) = ratios.remove(ours.expect("tine takes part"));
            let mut text = format!("{:56} {ours:11.3} us", title(&case));
            for (name, time) in &mut ratios {
                *time /= ours;
                text += &format!("  {name} {time:.2}x");
            }
            Row {
                family: case.family,
                text,
                ratios,
            }
        })
    }
}

impl Row {
    pub fn print(&self) {
        println!("{}", self.text);
    }

    /// This contender's time over tine's.
    pub fn ratio(&self, contender: &str) -> Option<f64> {
        self.ratios
            .iter()
            .find_map(|&(name, ratio)| (name == contender).then_some(ratio))
    }
}

/// Prints the geometric mean and the worst case for each family and contender.
pub fn summarise(rows: &[Row]) {
    let mut groups: BTreeMap<(&str, &str), Vec<f64>> = BTreeMap::new();
    for row in rows {
        for &(name, ratio) in &row.ratios {
            for family in [row.family, "~ all"] {
                groups.entry((family, name)).or_default().push(ratio);
            }
        }
    }
    println!();
    for ((family, name), ratios) in groups {
        let cases = ratios.len();
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / cases as f64).exp();
        let worst = ratios.into_iter().fold(f64::INFINITY, f64::min);
        println!("{family:16} {name:14} {mean:7.2}x mean {worst:7.2}x worst {cases:4} cases");
    }
}
