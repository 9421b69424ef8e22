//! Random scripts, replayed on an executor and on a sequential model of the rules.
//!
//! Every task waits at its own gate, so the script decides when it ends.

use crate::support::*;
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use std::collections::VecDeque;
use std::time::Duration;
use tine::executor::*;
use tine::task::{CancelToken, Handle, JoinError};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Queued,
    Running { cancelled: bool },
    Completed,
    Cancelled,
    Discarded,
    HandedBack,
    Rejected,
}

#[derive(Debug)]
struct Model {
    core: usize,
    max: usize,
    capacity: usize,
    growth: Growth,
    rejection: Rejection,
    open: bool,
    stopped: bool,
    idle: usize,
    largest: usize,
    queue: VecDeque<usize>,
    fates: Vec<Fate>,
}

impl Model {
    fn running(&self) -> Vec<usize> {
        let is_running = |&id: &usize| matches!(self.fates[id], Fate::Running { .. });
        (0..self.fates.len()).filter(is_running).collect()
    }

    fn threads(&self) -> usize {
        self.running().len() + self.idle
    }

    fn eager_threads(&self) -> usize {
        match self.growth {
            Growth::QueueFirst => self.core.max(1),
            Growth::ThreadsFirst => self.max,
        }
    }

    fn run(&mut self, id: usize) {
        self.fates[id] = Fate::Running { cancelled: false };
        self.largest = self.largest.max(self.threads());
    }

    fn submit(&mut self) {
        let (id, threads) = (self.fates.len(), self.threads());
        self.fates.push(Fate::Queued);
        if !self.open {
            self.fates[id] = Fate::Rejected;
        } else if threads >= self.core && self.idle > 0 {
            self.idle -= 1;
            self.run(id);
        } else if threads < self.eager_threads() {
            self.run(id);
        } else if self.queue.len() < self.capacity {
            self.queue.push_back(id);
        } else if threads < self.max {
            self.run(id);
        } else if let Rejection::DiscardOldest = self.rejection {
            self.fates[self.queue.pop_front().unwrap()] = Fate::Discarded;
            self.queue.push_back(id);
        } else if let Rejection::Discard = self.rejection {
            self.fates[id] = Fate::Discarded;
        } else {
            self.fates[id] = Fate::Rejected;
        }
    }

    fn finish(&mut self, id: usize) {
        let cancelled = self.stopped || self.fates[id] == Fate::Running { cancelled: true };
        self.fates[id] = if cancelled {
            Fate::Cancelled
        } else {
            Fate::Completed
        };
        if self.threads() < self.max {
            match self.queue.pop_front() {
                Some(next) => self.run(next),
                None => self.idle += usize::from(self.open),
            }
        }
    }

    fn cancel(&mut self, id: usize) -> bool {
        self.queue.retain(|&queued| queued != id);
        self.fates[id] = match self.fates[id] {
            Fate::Queued => Fate::Cancelled,
            Fate::Running { cancelled: false } => Fate::Running { cancelled: true },
            _ => return false,
        };
        true
    }

    fn resize(&mut self, core: usize, max: usize) -> bool {
        let never_grows = self.capacity == usize::MAX && self.growth == Growth::QueueFirst;
        if max == 0 || core > max || (never_grows && max > core.max(1)) {
            return false;
        }
        (self.core, self.max) = (core, max);
        self.idle = self.idle.min(max.saturating_sub(self.running().len()));
        while self.threads() < self.eager_threads()
            && let Some(next) = self.queue.pop_front()
        {
            self.run(next);
        }
        true
    }

    fn shutdown(&mut self, now: bool) -> usize {
        (self.open, self.idle) = (false, 0);
        self.stopped |= now;
        let handed_back = if now {
            self.queue.split_off(0)
        } else {
            VecDeque::new()
        };
        handed_back
            .iter()
            .for_each(|&id| self.fates[id] = Fate::HandedBack);
        handed_back.len()
    }

    fn counters(&self) -> [usize; 9] {
        use Fate::*;
        let count = |fate| self.fates.iter().filter(|&&other| other == fate).count();
        let [a, b, c, d, e, f] = [
            Queued, Completed, Cancelled, Discarded, HandedBack, Rejected,
        ]
        .map(count);
        [
            a,
            b,
            c,
            d,
            e,
            f,
            self.running().len(),
            self.threads(),
            self.largest,
        ]
    }
}

fn counters(stats: Stats) -> [usize; 9] {
    let ended = [
        stats.completed,
        stats.cancelled,
        stats.discarded,
        stats.handed_back,
        stats.rejected,
    ];
    let [b, c, d, e, f] = ended.map(|count| count as usize);
    [
        stats.queued,
        b,
        c,
        d,
        e,
        f,
        stats.active,
        stats.pool_size,
        stats.largest_pool_size,
    ]
}

struct Replay {
    model: Model,
    pool: ThreadPoolExecutor,
    tasks: Vec<(Gate, Option<Handle<()>>)>,
}

impl Replay {
    fn new(random: &mut StdRng) -> Self {
        loop {
            let (core, max) = (random.random_range(0..4), random.random_range(1..5));
            let bound = random.random_range(1..4);
            let queues = [
                (Queue::HandOff, 0),
                (Queue::Bounded(bound), bound),
                (Queue::Unbounded, usize::MAX),
            ];
            let (queue, capacity) = queues[*[0, 1, 1, 2].choose(random).unwrap()];
            let growth = *[Growth::QueueFirst, Growth::ThreadsFirst]
                .choose(random)
                .unwrap();
            let policies = [
                Rejection::Abort,
                Rejection::Discard,
                Rejection::DiscardOldest,
            ];
            let rejection = policies.choose(random).unwrap().clone();
            let builder = sized(core, max, queue)
                .growth(growth)
                .rejection(rejection.clone());
            let Ok(pool) = builder.keep_alive(Duration::MAX).build() else {
                continue;
            };
            let model = Model {
                core,
                max,
                capacity,
                growth,
                rejection,
                open: true,
                stopped: false,
                idle: 0,
                largest: 0,
                queue: VecDeque::new(),
                fates: Vec::new(),
            };
            let tasks = Vec::new();
            return Replay { model, pool, tasks };
        }
    }

    fn step(&mut self, random: &mut StdRng) {
        let Replay { model, pool, tasks } = self;
        match random.random_range(0..100) {
            0..50 => {
                let gate = Gate::default();
                let pass = gate.task();
                let handle = pool.submit(|| {
                    pass();
                    CancelToken::current().is_cancelled();
                });
                model.submit();
                assert_eq!(handle.is_err(), model.fates.last() == Some(&Fate::Rejected));
                tasks.push((gate, handle.ok()));
            }
            50..78 => {
                if let Some(&id) = model.running().choose(random) {
                    self.finish(id);
                }
            }
            78..90 => {
                let id = tasks.len().saturating_sub(random.random_range(1..6));
                if let Some((_, Some(handle))) = tasks.get(id) {
                    assert_eq!(handle.cancel(), model.cancel(id));
                }
            }
            90..98 => {
                let (core, max) = (random.random_range(0..4), random.random_range(0..5));
                assert_eq!(pool.resize(core, max).is_ok(), model.resize(core, max));
            }
            98 => {
                pool.shutdown();
                model.shutdown(false);
            }
            _ => assert_eq!(pool.shutdown_now().len(), model.shutdown(true)),
        }
    }

    fn finish(&mut self, id: usize) {
        self.tasks[id].0.open();
        self.model.finish(id);
    }

    /// Waits until the executor agrees with the model, about every counter and every task.
    fn agree(&self) {
        let agrees = |((gate, handle), fate): (&(Gate, Option<Handle<()>>), &Fate)| {
            let finished = handle.as_ref().is_none_or(Handle::is_finished);
            match fate {
                Fate::Queued => gate.arrived() == 0 && !finished,
                Fate::Running { .. } => gate.arrived() == 1 && !finished,
                _ => finished,
            }
        };
        eventually(|| {
            counters(self.pool.stats()) == self.model.counters()
                && self.tasks.iter().zip(&self.model.fates).all(agrees)
        });
    }
}

#[test]
fn random_scripts_follow_the_model() {
    for seed in 0..300 {
        let _name_the_seed = OnDrop(|| {
            if std::thread::panicking() {
                eprintln!("seed {seed}");
            }
        });
        let random = &mut StdRng::seed_from_u64(seed);
        let mut replay = Replay::new(random);
        for _ in 0..50 {
            replay.step(random);
            replay.agree();
        }
        while let Some(&id) = replay.model.running().first() {
            replay.finish(id);
            replay.agree();
        }
        finish(&replay.pool);
        for ((_, handle), fate) in replay.tasks.into_iter().zip(replay.model.fates) {
            match (fate, handle.map(result)) {
                (Fate::Completed, Some(Ok(())))
                | (Fate::Cancelled, Some(Err(JoinError::Cancelled)))
                | (Fate::Discarded | Fate::HandedBack, Some(Err(JoinError::Discarded(_))))
                | (Fate::Rejected, None) => {}
                mismatch => panic!("{mismatch:?}"),
            }
        }
    }
}
