//! Runs a program with tine's calls.

use crate::faults::{Faults, Shaky, Site, Value};
use crate::program::{Call, LOCK_LEVELS, Program};
use crate::promises::{Seat, Visit, require};
use std::collections::{BTreeMap, HashMap};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use tine::ThreadPool;
use tine::prelude::*;
use tine::task::JoinError;

pub struct World {
    pools: [(ThreadPool, Vec<Seat>); 2],
    locks: [Mutex<()>; LOCK_LEVELS],
    /// A call that has read its index keeps its seat, so only one in this many does.
    reads_index: u64,
}

impl World {
    pub fn new(pools: [ThreadPool; 2], reads_index: u64) -> World {
        let with_seats = |pool: ThreadPool| {
            let seats = (0..pool.current_num_threads())
                .map(|_| Seat::default())
                .collect();
            (pool, seats)
        };
        World {
            pools: pools.map(with_seats),
            locks: Default::default(),
            reads_index,
        }
    }

    fn seat(&self, program: &Program) -> Option<&Seat> {
        let is_read = program.ids.start % self.reads_index == self.reads_index - 1;
        is_read.then_some(())?;
        (self.pools.iter()).find_map(|(pool, seats)| Some(&seats[pool.current_thread_index()?]))
    }

    /// Threads may share an index after `blocking`, so it is used only where none is read.
    fn blocks(&self) -> bool {
        self.reads_index == u64::MAX
    }

    pub fn set_max_active(&self, pool: usize, threads: usize) {
        self.pools[pool].0.set_max_active(threads);
    }

    pub fn close(self) {
        self.pools
            .into_iter()
            .for_each(|(pool, _)| pool.shutdown_and_wait());
    }
}

#[derive(Clone)]
pub struct Context {
    world: Arc<World>,
    faults: Arc<Faults>,
    /// Last, so that the channel closes only when no context holds the world.
    detached: mpsc::Sender<u64>,
}

impl Context {
    /// Also gives the totals of detached spawns.
    pub fn new(world: Arc<World>, faults: Arc<Faults>) -> (Context, mpsc::Receiver<u64>) {
        let (detached, totals) = mpsc::channel();
        (
            Context {
                world,
                faults,
                detached,
            },
            totals,
        )
    }

    /// Returns how many calls ran.
    pub fn run(&self, program: &Arc<Program>) -> u64 {
        let _visit = Visit::begin(program, self.world.seat(program));
        self.faults.pass(Site::Closure);
        let children = &program.children[..];
        let total = AtomicU64::new(1);
        let add = |child| _ = total.fetch_add(self.run(child), SeqCst);
        match program.call {
            Call::Leaf(micros) => pause(micros),
            Call::Burst => require(burst(7) == 128 * 45, "a burst gave a wrong sum"),
            Call::Sort(len) => self.sort(len),
            Call::Stream(len) => self.stream(len),
            Call::ByKey(len) => self.by_key(len),
            Call::Ordered(len) => self.ordered(len),
            Call::Joins => joins(children, &add),
            Call::Scope => tine::scope(|scope| {
                children
                    .par_iter()
                    .for_each(|child| scope.spawn(|_| add(child)))
            }),
            Call::FifoScope => tine::scope_fifo(|scope| {
                for child in children {
                    // Too large to be stored in the queue.
                    let padded = (child, [0_u64; 9]);
                    scope.spawn_fifo(move |_| add({ padded }.0));
                }
            }),
            Call::InPlaceScope => tine::in_place_scope(|scope| {
                children
                    .iter()
                    .for_each(|child| scope.spawn(|_| add(child)))
            }),
            Call::Forks => tine::fork_scope(|scope| {
                let forks: Vec<_> = children
                    .iter()
                    .map(|child| scope.fork(|| add(child)))
                    .collect();
                forks.into_iter().step_by(2).for_each(|fork| fork.join());
            }),
            Call::Loop(kind) => return 1 + self.run_loop(kind, children),
            Call::Submit => {
                return 1 + children.iter().map(|child| self.submit(child)).sum::<u64>();
            }
            Call::Spawn => children.iter().for_each(|child| {
                let (context, child) = (self.clone(), child.clone());
                tine::spawn(move || context.detached.send(context.run(&child)).unwrap());
            }),
            Call::Install(pool) => self.world.pools[pool].0.install(|| add(&children[0])),
            Call::Blocking(_) if !self.world.blocks() => joins(children, &add),
            Call::Blocking(micros) => tine::blocking(|| (pause(micros), joins(children, &add)).1),
            Call::Locked(level) => {
                let _held = self.world.locks[level].lock();
                add(&children[0]);
            }
        }
        total.into_inner()
    }

    fn submit(&self, child: &Arc<Program>) -> u64 {
        let (context, child) = (self.clone(), child.clone());
        match tine::submit(move || context.run(&child)).join() {
            Ok(total) => total,
            Err(JoinError::Panicked(panic)) => resume_unwind(panic.into_payload()),
            Err(other) => panic!("{other}"),
        }
    }

    fn run_loop(&self, kind: u32, children: &[Arc<Program>]) -> u64 {
        let faults = &*self.faults;
        let run = |child| faults.value(self.run(child));
        let sum = |values: Vec<Value<'_>>| values.iter().map(|value| value.0).sum();
        let items = || children.par_iter();
        let shaky = || Shaky(children.iter(), faults);
        match kind {
            0 => sum(items().map(run).collect()),
            1 => sum(items().with_max_len(1).map(run).filter(|_| true).collect()),
            2 => sum(items()
                .map_with(faults.value(0), |_, child| run(child))
                .rev()
                .collect()),
            3 => sum(items()
                .flat_map(|child| vec![run(child), faults.value(0)])
                .collect()),
            4 => sum(items()
                .map(|child| Ok::<_, ()>(run(child)))
                .collect::<Result<_, _>>()
                .unwrap()),
            5 => sum(items()
                .enumerate()
                .map(|(at, child)| (at, run(child)))
                .collect::<BTreeMap<_, _>>()
                .into_values()
                .collect()),
            6 => sum(shaky()
                .par_bridge()
                .map(run)
                .intersperse(faults.value(0))
                .collect()),
            7 => sum(shaky().par_map_ordered(4, run, |results| results.collect())),
            8 => sum(items().with_max_threads(2).map(run).collect()),
            9 => items()
                .map(run)
                .prefix_scan(|a, b| faults.value(a.0 + b.0))
                .last()
                .map_or(0, |last| last.0),
            10 => {
                let values = tine::PerThread::new(Vec::new);
                items().for_each(|child| values.with(|values| values.push(run(child))));
                sum(values.into_iter().flatten().collect())
            }
            11 => {
                let pairs = items().enumerate().map(|(at, child)| (at % 3, run(child)));
                let totals = pairs.reduce_by_key(|mut total, value| {
                    total.0 += { value }.0;
                    total
                });
                totals.iter().map(|(_, total)| total.0).sum()
            }
            12 => {
                let columns = (0..3).into_par_iter().map(|n| faults.value(n));
                let pairs = items().map(run).cartesian_product(columns);
                pairs.map(|(total, n)| total.0 * n.0).sum::<u64>() / 3
            }
            13 => {
                let third =
                    |first| move || Vec::from_iter(children.iter().skip(first).step_by(3).map(run));
                let (a, b, c) = tine::join!(third(0), third(1), third(2));
                sum(a) + sum(b) + sum(c)
            }
            14 => {
                let mut total = 0;
                items().map(run).for_each_ordered(|value| total += value.0);
                total
            }
            15 => {
                let (mut total, made) = (0, items().map(|child| (child, faults.value(0))));
                made.for_each_ordered(|(child, _value)| total += self.run(child));
                total
            }
            _ => {
                let mut values: Vec<_> = items()
                    .flat_map_iter(|child| Shaky([run(child)].into_iter(), faults))
                    .collect();
                let totals = values
                    .par_drain(..)
                    .fold_with(faults.value(0), |mut total, value| {
                        total.0 += { value }.0;
                        total
                    });
                totals.map(|total| total.0).sum()
            }
        }
    }

    fn stream(&self, len: u64) {
        let (faults, total) = (&*self.faults, AtomicU64::new(0));
        let stall = |number: u64| pause(if number % 997 == 996 { 30 } else { 0 });
        let source = (0..len)
            .inspect(|&number| stall(number))
            .map(|number| faults.value(number));
        let entries = source.par_bridge().map(|value| {
            stall(value.0 + 500);
            total.fetch_add(value.0, SeqCst);
            (value.0 % 300, value)
        });
        let values = Vec::from_iter(HashMap::<_, _>::from_par_iter(entries));
        let is_right = values.len() as u64 == len.min(300) && total.into_inner() == (0..len).sum();
        require(is_right, "a stream went wrong");
    }

    fn by_key(&self, len: u64) {
        let pairs = (0..len).into_par_iter();
        let groups = pairs
            .map(|n| (n % 5000, self.faults.value(n)))
            .group_by_key();
        let is_whole = |(key, group): &(u64, Vec<Value<'_>>)| {
            (group.iter().map(|value| value.0)).eq((*key..len).step_by(5000))
        };
        let is_right = groups.len() as u64 == len.min(5000) && groups.iter().all(is_whole);
        require(is_right, "a grouping went wrong");
    }

    fn ordered(&self, len: u64) {
        let row = |at| (at * len..(at + 1) * len).into_par_iter();
        let values = (0..4).into_par_iter().flat_map(row);
        let mut expected = 0..3 * len + len / 2;
        (values.map(|n| self.faults.value(n))).try_for_each_ordered(|value| {
            require(expected.next()? == value.0, "an item came out of order");
            Some(())
        });
        require(expected.is_empty(), "an ordered loop ended early");
    }

    fn sort(&self, len: u64) {
        let mut items: Vec<_> = (0..len).map(|item| Box::new(item * 7919 % len)).collect();
        let order = |a: &_, b: &_| {
            self.faults.pass(Site::Compare);
            Ord::cmp(a, b)
        };
        match len % 2 {
            0 => items.par_sort_by(order),
            _ => items.par_sort_unstable_by(order),
        }
        require(
            items.into_iter().map(|item| *item).eq(0..len),
            "a sort went wrong",
        );
    }
}

fn joins<'a>(children: &'a [Arc<Program>], run: &(impl Fn(&'a Arc<Program>) + Sync)) {
    match children {
        [] => {}
        [only] => run(only),
        _ => {
            let (left, right) = children.split_at(children.len().div_ceil(3));
            tine::join(|| joins(left, run), || joins(right, run));
        }
    }
}

fn burst(depth: u32) -> u64 {
    if depth == 0 {
        return (0..10).into_par_iter().sum();
    }
    let (left, right) = tine::join(|| burst(depth - 1), || burst(depth - 1));
    left + right
}

fn pause(micros: u64) {
    let (start, length) = (Instant::now(), Duration::from_micros(micros));
    if micros > 20 {
        std::thread::sleep(length);
    }
    while start.elapsed() < length {}
}
