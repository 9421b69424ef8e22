//! What the referee prints.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use crate::case::Case;
use crate::contender::Pool;
use crate::race::{Heat, Round};

const ON_TINE: [Pool; 2] = [Pool::Fixed, Pool::Open];

pub fn agreed(case: Case, rounds: usize) {
    println!("{:<28} the outputs agree; rounds: {rounds}", case.name());
}

pub fn failed(case: Case, error: impl Display) {
    println!("{:<28} FAILED: {error}", case.name());
}

/// Rayon's time over tine's, in a fixed and in an open pool.
pub struct Table {
    groups: BTreeMap<&'static str, Vec<[f64; 2]>>,
}

impl Table {
    pub fn start() -> Self {
        let pools = ["fixed (range)", "open (range)"].map(String::from);
        line("rayon's time over tine's", pools, "rayon", "rounds");
        Self {
            groups: BTreeMap::new(),
        }
    }

    pub fn row(&mut self, case: Case, heats: &[Heat]) {
        let rounds = heats.concat();
        let cells = ON_TINE.map(|pool| {
            let by_heat: Vec<f64> = heats.iter().map(|heat| ratio(heat, pool)).collect();
            let (low, high) = (lowest(&by_heat), highest(&by_heat));
            format!("{:.2} ({low:.2}-{high:.2})", ratio(&rounds, pool))
        });
        let seconds = median(rounds.iter().map(|round| round[Pool::Rayon as usize]));
        let time = format!("{:.1?}", Duration::from_secs_f64(seconds));
        line(&case.name(), cells, &time, &rounds.len().to_string());

        let group = self.groups.entry(case.size.group()).or_default();
        group.push(ON_TINE.map(|pool| ratio(&rounds, pool)));
    }

    pub fn finish(self) {
        for (group, rows) in self.groups {
            let columns: [Vec<f64>; 2] = [0, 1].map(|i| rows.iter().map(|row| row[i]).collect());
            let summarize = |label, summary: fn(&[f64]) -> f64| {
                let cells = columns.each_ref().map(|c| format!("{:.2}", summary(c)));
                line(&format!("{group}: {label}"), cells, "", "");
            };
            println!();
            summarize("geometric mean", geometric_mean);
            summarize("worst", lowest);
        }
    }
}

fn line(name: &str, [fixed, open]: [String; 2], time: &str, rounds: &str) {
    let line = format!("{name:<28} {fixed:<22} {open:<22} {time:>8} {rounds:>7}");
    println!("{}", line.trim_end());
}

/// Dividing within a round cancels whatever slows the machine for longer than that.
fn ratio(rounds: &[Round], pool: Pool) -> f64 {
    let of_round = |round: &Round| round[Pool::Rayon as usize] / round[pool as usize];
    median(rounds.iter().map(of_round))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64)
}

fn lowest(ratios: &[f64]) -> f64 {
    ratios.iter().copied().fold(f64::INFINITY, f64::min)
}

fn highest(ratios: &[f64]) -> f64 {
    ratios.iter().copied().fold(0.0, f64::max)
}
