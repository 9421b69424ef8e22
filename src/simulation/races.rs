//! Random programs on threads that lose their cores at random, for races among more threads than a
//! loom model can have. `TINE_SIM_SEEDS` sets how many.

use super::machine::{Machine, micros, spawn, timed};
use crate::prelude::*;
use crate::scheduler::Here;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::{Mutex, Parker, lock, thread};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

enum Program {
    Work(u64),
    /// Works under its index, and so keeps its seat through the rest.
    Indexed(Box<Program>),
    /// Holds a lock that its siblings want.
    Locked(Box<Program>),
    /// Waits, inside `blocking`, for a detached spawn.
    Blocking,
    MaxActive(usize),
    Join(Box<[Program; 2]>),
    Loop(Vec<Program>),
    Scope(Vec<Program>),
    /// A scope that gets spawns from the thieves of a loop.
    Posts(Vec<Program>),
}

impl Program {
    fn random(random: &mut SmallRng, depth: u32, blocks: bool) -> Program {
        let (kind, len) = (random.random_range(0..16), random.random_range(2..5));
        if depth == 0 || kind == 0 {
            return match random.random_range(0..12) {
                0..3 if blocks => Program::Blocking,
                3 if blocks => Program::MaxActive(len - 1),
                _ => Program::Work(1 << random.random_range(0..9)),
            };
        }
        let mut inner = || Program::random(random, depth - 1, blocks);
        let mut several = || (0..len).map(|_| inner()).collect();
        match kind {
            1..=2 => Program::Indexed(inner().into()),
            3 => Program::Locked(inner().into()),
            4..=6 => Program::Loop(several()),
            7..=9 => Program::Scope(several()),
            10..=11 => Program::Posts(several()),
            _ => Program::Join([inner(), inner()].into()),
        }
    }

    fn leaves(&self) -> usize {
        match self {
            Program::Work(_) => 1,
            Program::Blocking | Program::MaxActive(_) => 0,
            Program::Indexed(inner) | Program::Locked(inner) => inner.leaves(),
            Program::Join(arms) => arms.iter().map(Program::leaves).sum(),
            Program::Loop(all) | Program::Scope(all) | Program::Posts(all) => {
                all.iter().map(Program::leaves).sum()
            }
        }
    }

    fn run(&self, seen: &Seen, outer: &Mutex<()>) {
        let run = |inner: &Program| inner.run(seen, outer);
        match self {
            Program::Work(time) => {
                let running = seen.running.fetch_add(1, Relaxed);
                assert!(
                    running < seen.indices.len() || seen.blocks,
                    "too many threads run"
                );
                thread::sleep(Duration::from_micros(time / 32));
                micros(*time);
                seen.running.fetch_sub(1, Relaxed);
                seen.leaves.fetch_add(1, Relaxed);
            }
            Program::Indexed(inner) => {
                let index = crate::current_thread_index().unwrap();
                let is_shared = seen.indices[index].swap(true, Relaxed);
                assert!(!is_shared || seen.blocks, "a shared index");
                thread::sleep(Duration::ZERO);
                seen.indices[index].store(false, Relaxed);
                run(inner);
                assert_eq!(crate::current_thread_index(), Some(index));
            }
            // Threads that wait for a lock without saying so could be all that the quota allows.
            Program::Locked(inner) if seen.blocks => run(inner),
            Program::Locked(inner) => {
                let _held = lock(outer);
                inner.run(seen, &Mutex::default());
            }
            Program::Blocking => {
                let parker = Arc::new(Parker::default());
                let theirs = parker.clone();
                crate::spawn(move || theirs.unpark());
                crate::blocking(|| parker.park(None));
            }
            Program::MaxActive(threads) => Here::in_job(|here| here.pool.set_max_active(*threads)),
            Program::Join(arms) => _ = crate::join(|| run(&arms[0]), || run(&arms[1])),
            Program::Loop(all) => all.par_iter().for_each(run),
            Program::Scope(all) => {
                crate::scope(|scope| all.iter().for_each(|it| scope.spawn(move |_| run(it))));
            }
            Program::Posts(all) => {
                let (first, rest) = all.split_first().unwrap();
                crate::scope(|scope| {
                    scope.spawn(|scope| {
                        let post = |it| (micros(20), scope.spawn(|_| ()), run(it)).2;
                        rest.par_iter().for_each(post);
                    });
                    scope.spawn(|_| run(first));
                });
            }
        }
    }
}

/// Its atomics are std's, which the simulator does not see.
struct Seen {
    leaves: AtomicUsize,
    running: AtomicUsize,
    indices: Vec<AtomicBool>,
    blocks: bool,
}

fn run_two_callers(seed: u64) {
    let mut random = SmallRng::seed_from_u64(seed);
    let machine = Machine {
        seed,
        preemption: 0.1_f64.powf(random.random_range(1.5..3.5)),
        ..Machine::new(random.random_range(1..10), random.random_bool(0.8))
    };
    let blocks = seed % 2 == 1;
    let programs = [5, 2].map(|depth| Program::random(&mut random, depth, blocks));
    let leaves: usize = programs.iter().map(Program::leaves).sum();
    let ran = machine.run(move |pool| {
        let seen = Arc::new(Seen {
            leaves: AtomicUsize::new(0),
            running: AtomicUsize::new(0),
            indices: (0..machine.cores).map(|_| false.into()).collect(),
            blocks,
        });
        for program in programs {
            let (pool, seen) = (pool.clone(), seen.clone());
            spawn(move || _ = timed(&pool, || program.run(&seen, &Mutex::default())));
        }
        while Arc::strong_count(&seen) > 1 {
            thread::sleep(Duration::from_millis(1));
        }
        seen.leaves.load(Relaxed)
    });
    assert_eq!(ran, leaves);
}

#[test]
fn random_programs_end_with_every_leaf_run_once() {
    let seeds = std::env::var("TINE_SIM_SEEDS").map_or(3000, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let outcome = std::panic::catch_unwind(|| run_two_callers(seed));
        assert!(outcome.is_ok(), "seed {seed}");
    }
}
