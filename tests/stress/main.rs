//! Runs random programs on random pools, with panics injected wherever user code runs.
//!
//! `TINE_STRESS_SECONDS` sets how long (default 3), and `TINE_STRESS_SEED` the first seed (default 0).

mod faults;
mod program;
mod promises;
mod run;

use faults::{Faults, Site};
use program::Program;
use rand::prelude::*;
use run::World;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const HANG: Duration = Duration::from_secs(60);

fn pool(random: &mut StdRng, faults: &Arc<Faults>) -> tine::ThreadPool {
    let threads = *[1, 1, 2, 2, 2, 3, 3, 4, 5, 8, 8, 16, 64]
        .choose(random)
        .unwrap();
    let hook = || {
        let faults = faults.clone();
        move |_| faults.pass(Site::Hook)
    };
    let builder = tine::ThreadPoolBuilder::new().num_threads(threads);
    let handler = hook();
    let builder = match random.random_range(0..6) {
        0 => builder.start_handler(hook()).exit_handler(hook()),
        1 => builder.panic_handler(move |payload| (faults::defuse(payload), handler(0)).1),
        2 => builder.caller_runs(false),
        _ => builder,
    };
    builder.build().unwrap()
}

/// Several callers run a program each on the same two pools. Returns how many programs ran.
fn round(seed: u64) -> usize {
    let mut random = StdRng::seed_from_u64(seed);
    let hooks = Arc::new(Faults::new(seed, 3));
    let pools = [(); 2].map(|()| pool(&mut random, &hooks));
    let world = Arc::new(World::new(
        pools,
        *[1, 7, u64::MAX].choose(&mut random).unwrap(),
    ));
    let callers = random.random_range(1..=4);
    thread::scope(|threads| {
        for _ in 0..callers {
            let program = Arc::new(Program::random(&mut random));
            let one_in = *[0, 0, 30, 1000].choose(&mut random).unwrap();
            let (world, faults) = (&world, Arc::new(Faults::new(random.random(), one_in)));
            threads.spawn(move || check(world, &program, &faults));
        }
        for _ in 0..*[0, 0, 1, 10].choose(&mut random).unwrap() {
            thread::sleep(Duration::from_micros(random.random_range(0..300)));
            world.set_max_active(random.random_range(0..2), random.random_range(1..6));
        }
    });
    Arc::into_inner(world)
        .expect("the detached work has ended")
        .close();
    callers
}

fn check(world: &Arc<World>, program: &Arc<Program>, faults: &Arc<Faults>) {
    let (context, detached) = run::Context::new(world.clone(), faults.clone());
    let outcome = catch_unwind(AssertUnwindSafe(|| context.run(program)));
    drop(context);
    let from_spawns: u64 = detached.iter().sum();
    match outcome {
        Ok(total) if faults.fired() == 0 => assert_eq!(total + from_spawns, program.total()),
        Ok(_) => assert!(program.detaches(), "a panic was lost"),
        Err(payload) => assert!(faults::defuse(payload), "a panic that was not injected"),
    }
    faults.assert_every_value_dropped_once();
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

#[test]
fn random_programs_keep_every_promise() {
    let (first, start) = (setting("TINE_STRESS_SEED", 0), Instant::now());
    let length = Duration::from_secs(setting("TINE_STRESS_SECONDS", 3));
    let mut programs = 0;
    for seed in (first..).take_while(|&seed| seed == first || start.elapsed() < length) {
        let (sender, result) = mpsc::channel();
        let runner = thread::spawn(move || sender.send(round(seed)));
        match result.recv_timeout(HANG) {
            Ok(count) => programs += count,
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("TINE_STRESS_SEED={seed} hangs"),
            Err(_) => panic!("TINE_STRESS_SEED={seed} fails"),
        }
        // A thread that is still ending when the process does looks like a leak to a sanitizer.
        runner.join().unwrap().unwrap();
        assert_eq!(promises::broken(), None, "TINE_STRESS_SEED={seed}");
    }
    println!("{programs} programs ran");
}
