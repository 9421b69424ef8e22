//! Speed-up against the number of cores.

use super::machine::{Machine, micros, timed, work};
use crate::prelude::*;
use std::time::Duration;

/// A parallel call that has `total` microseconds of work.
type Scenario = fn(total: u64);

const SCENARIOS: [(&str, Scenario); 6] = [
    ("even", even),
    ("clustered", clustered),
    ("nested", nested),
    ("joins", joins),
    ("spawns", spawns),
    ("fallible", fallible),
];

fn even(total: u64) {
    let items = (0..total * 4).into_par_iter();
    items.for_each(|_| work(Duration::from_nanos(250)));
}

/// A hundredth of the items, in the middle, have half of the work.
fn clustered(total: u64) {
    let (len, slow) = (total * 5, total / 20);
    (0..len + slow).into_par_iter().for_each(|item| {
        let is_slow = (len / 2..len / 2 + slow).contains(&item);
        work(Duration::from_nanos(if is_slow { 10_000 } else { 100 }));
    });
}

fn nested(total: u64) {
    let row = |_| (0..100).into_par_iter().for_each(|_| micros(1));
    (0..total / 100).into_par_iter().for_each(row);
}

/// A tree whose nodes give a third to one side, down to leaves of a few microseconds.
fn joins(total: u64) {
    match total {
        ..=4 => micros(total),
        _ => _ = crate::join(|| joins(total / 3), || joins(total - total / 3)),
    }
}

/// One thread spawns tasks of 10 microseconds.
fn spawns(total: u64) {
    crate::scope(|scope| (0..total / 10).for_each(|_| scope.spawn(|_| micros(10))));
}

fn fallible(total: u64) {
    let item = |_| (micros(1), Some(())).1;
    assert!((0..total).into_par_iter().try_for_each(item).is_some());
}

/// The speed-up of a call in a stream of such calls.
fn speed_up(machine: Machine, scenario: Scenario, total: u64) -> f64 {
    let calls = match cfg!(tine_sim) {
        true if total >= 1000 => 4,
        true => 40,
        false => 200,
    };
    let mut times = machine.run(move |pool| {
        let call = |_| timed(pool, || scenario(total));
        (0..=calls).map(call).collect::<Vec<_>>().split_off(1)
    });
    times.sort();
    total as f64 / (times[calls / 2].as_secs_f64() * 1e6)
}

fn machines(cores: usize) -> impl Iterator<Item = Machine> {
    let transfers: &[u64] = if cfg!(tine_sim) { &[50, 150] } else { &[50] };
    [true, false].into_iter().flat_map(move |is_open| {
        transfers.iter().map(move |&transfer| Machine {
            transfer,
            ..Machine::new(cores, is_open)
        })
    })
}

/// Prints a row for each machine: the share of the ideal speed with 1 ms of work a core, and the
/// speed-up of a loop of 200 µs.
#[test]
#[ignore = "it prints the book's figures"]
fn table() {
    let sizes: &[usize] = match cfg!(tine_sim) {
        true => &[2, 4, 8, 16, 32, 64, 128],
        false => &[2],
    };
    println!(
        "pool transfer cores {} short",
        SCENARIOS.map(|it| it.0).join(" ")
    );
    for machine in sizes.iter().flat_map(|&cores| machines(cores)) {
        let kind = if machine.is_open { "open" } else { "fixed" };
        print!("{kind:5} {:3} {:3}", machine.transfer, machine.cores);
        for (_, scenario) in SCENARIOS {
            print!(" {:5.2}", efficiency(machine, scenario));
        }
        println!(" {:5.2}", speed_up(machine, even, 200));
    }
}

fn efficiency(machine: Machine, scenario: Scenario) -> f64 {
    speed_up(machine, scenario, 1000 * machine.cores as u64) / machine.cores as f64
}

/// Floors, a few points under the book's figures.
#[cfg(tine_sim)]
#[test]
fn more_cores_are_faster_and_stay_busy() {
    let floors = |name, transfer| match (name, transfer) {
        ("joins", 50) => [0.74, 0.55],
        ("joins", _) => [0.62, 0.42],
        ("fallible", 50) => [0.85, 0.75],
        ("fallible", _) => [0.77, 0.58],
        (_, 50) => [0.88, 0.79],
        _ => [0.83, 0.66],
    };
    for (small, large) in machines(16).zip(machines(128)) {
        for (name, scenario) in SCENARIOS {
            let shares = [small, large].map(|machine| efficiency(machine, scenario));
            let [few, many] = floors(name, small.transfer);
            assert!(
                shares[0] >= few && shares[1] >= many,
                "{name}: {shares:?} on {small:?}"
            );
        }
        let short = [small, large].map(|machine| speed_up(machine, even, 200));
        assert!(
            short[0] > 2.5 && short[1] > 0.85 * short[0],
            "{short:?} on {small:?}"
        );
    }
}
