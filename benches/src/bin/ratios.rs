//! Prints each peer's time over tine's. Arguments keep the cases whose `family/name` has one of them.
//!
//! The contenders of a case take turns, so that a noisy spell hits them all, and the median counts.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use tine_benches::{Case, Contender};

const ROUNDS: usize = 11;
const TURN: Duration = Duration::from_millis(12);
/// Long enough for the last contender's threads to stop spinning.
const REST: Duration = Duration::from_millis(2);

/// How many runs fill a turn, setup included.
fn runs_per_turn(contender: &mut Contender) -> u64 {
    (contender.time)(1);
    let mut runs = 1;
    loop {
        let start = Instant::now();
        (contender.time)(runs);
        let spent = start.elapsed();
        if spent * 4 >= TURN {
            return (runs as f64 * TURN.div_duration_f64(spent)).ceil() as u64;
        }
        runs *= 4;
    }
}

/// Each contender's median time for one run, in microseconds.
fn measure(case: &Case) -> Vec<(&'static str, f64)> {
    let mut entries: Vec<_> = (case.prepare)()
        .into_iter()
        .map(|mut contender| (runs_per_turn(&mut contender), contender, Vec::new()))
        .collect();
    for _ in 0..ROUNDS {
        for (runs, contender, samples) in &mut entries {
            std::thread::sleep(REST);
            samples.push((contender.time)(*runs).as_secs_f64() * 1e6 / *runs as f64);
        }
    }
    let median = |(_, contender, mut samples): (u64, Contender, Vec<f64>)| {
        samples.sort_by(f64::total_cmp);
        (contender.name, samples[ROUNDS / 2])
    };
    entries.into_iter().map(median).collect()
}

fn summary(ratios: &[f64]) -> String {
    let mean = (ratios.iter().map(|r| r.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    format!(
        "{mean:7.2}x mean {worst:7.2}x worst {:4} cases",
        ratios.len()
    )
}

fn main() {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    let mut by_family: BTreeMap<(&str, &str), Vec<f64>> = BTreeMap::new();
    for case in tine_benches::suites::all() {
        let title = format!("{}/{}", case.family, case.name);
        if !filters.is_empty() && !filters.iter().any(|filter| title.contains(filter)) {
            continue;
        }
        let (ours, others): (Vec<_>, Vec<_>) = measure(&case)
            .into_iter()
            .partition(|(name, _)| *name == "tine");
        let ours = ours[0].1;
        print!("{title:52} {ours:11.3} us");
        for (name, time) in others {
            print!("  {name} {:.2}x", time / ours);
            for family in [case.family, "~ all"] {
                by_family
                    .entry((family, name))
                    .or_default()
                    .push(time / ours);
            }
        }
        println!();
    }
    if by_family.is_empty() {
        eprintln!("no case has any of {filters:?} in its name");
        std::process::exit(2);
    }
    println!();
    for ((family, name), ratios) in by_family {
        println!("{family:16} {name:14} {}", summary(&ratios));
    }
}
