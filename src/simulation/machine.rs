//! A pool on the simulated machine, or on the real one.

use crate::scheduler::Pool;
use crate::sync::Stamp;
#[cfg(tine_sim)]
use crate::sync::sim;
#[cfg(tine_sim)]
pub(super) use sim::{spawn, work};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    not(tine_sim),
    expect(dead_code, reason = "a real machine has its own costs")
)]
pub(super) struct Machine {
    pub(super) cores: usize,
    pub(super) is_open: bool,
    /// Nanoseconds to move a cache line.
    pub(super) transfer: u64,
    /// Nanoseconds to read the clock.
    pub(super) clock: u64,
    /// The chance of losing the core at each atomic operation.
    pub(super) preemption: f64,
    pub(super) seed: u64,
}

impl Machine {
    pub(super) fn new(cores: usize, is_open: bool) -> Machine {
        Machine {
            cores,
            is_open,
            transfer: 50,
            clock: 23,
            preemption: 0.0,
            seed: 1,
        }
    }

    /// Runs `main` on a thread outside a pool whose workers have had time to fall asleep.
    pub(super) fn run<R: 'static>(self, main: impl FnOnce(&Arc<Pool>) -> R + 'static) -> R {
        let (sender, result) = std::sync::mpsc::channel();
        self.boot(move || {
            let pool = Pool::new(
                self.cores,
                self.cores + usize::from(cfg!(tine_sim)),
                self.is_open,
                None,
            );
            let start_spare = |pool: Arc<Pool>, number| {
                spawn(move || pool.work(number));
                true
            };
            pool.start_spare.get_or_init(|| Box::new(start_spare));
            let start_substitute = |pool: Arc<Pool>, number| {
                spawn(move || pool.substitute(number, &drop, &drop));
                true
            };
            pool.start_substitute
                .get_or_init(|| (64, Box::new(start_substitute)));
            for index in 0..self.cores {
                let pool = pool.clone();
                spawn(move || pool.work(index));
            }
            work(Duration::from_millis(2));
            drop(sender.send(main(&pool)));
            pool.close(self.cores);
        });
        result.recv().unwrap()
    }

    #[cfg(tine_sim)]
    fn boot(self, main: impl FnOnce() + 'static) {
        let costs = sim::Costs {
            transfer: self.transfer,
            clock: self.clock,
            preemption: self.preemption,
            ..sim::Costs::MEASURED
        };
        sim::run(costs, self.seed, main);
    }

    #[cfg(not(tine_sim))]
    fn boot(self, main: impl FnOnce()) {
        main();
    }
}

#[cfg(not(tine_sim))]
pub(super) fn spawn(body: impl FnOnce() + Send + 'static) {
    std::thread::spawn(body);
}

#[cfg(not(tine_sim))]
pub(super) fn work(time: Duration) {
    // It ends, on average, one reading and a half after the time that it waits for.
    let (start, time) = (Stamp::now(), time.saturating_sub(Duration::from_nanos(35)));
    while start.elapsed() < time {}
}

pub(super) fn micros(count: u64) {
    work(Duration::from_micros(count));
}

/// How long `call` takes in the pool, for a caller outside it.
pub(super) fn timed(pool: &Pool, call: impl Fn() + Sync) -> Duration {
    let start = Stamp::now();
    pool.call(&mut |_| call());
    start.elapsed()
}
