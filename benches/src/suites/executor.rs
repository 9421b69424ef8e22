//! `ThreadPoolExecutor` beside other pools for standalone tasks, each with two workers.

use crate::{Case, Contender};
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;
use tine::executor::{Queue, Rejection, ThreadPoolExecutor};

const WORKERS: usize = 2;

trait Task: FnOnce() + Send + 'static {}
impl<F: FnOnce() + Send + 'static> Task for F {}

/// The defaults are what a user writes for a pool that lacks the feature.
trait Pool: Sync + Sized + 'static {
    const NAME: &str;
    /// Whether `new` honours a capacity.
    const HAS_BOUND: bool = false;

    fn new(capacity: Option<usize>) -> Self;

    fn execute(&self, task: impl Task);

    /// Returns a function that waits for the result.
    fn submit(&self, value: u64) -> impl FnOnce() -> u64 {
        let (sender, receiver) = bounded(1);
        self.execute(move || sender.send(black_box(value)).unwrap());
        move || receiver.recv().unwrap()
    }

    /// Every pool here is FIFO, so this waits until all earlier tasks have started.
    fn drain(&self) {
        self.submit(0)();
    }
}

impl Pool for ThreadPoolExecutor {
    const NAME: &str = "tine";
    const HAS_BOUND: bool = true;

    fn new(capacity: Option<usize>) -> Self {
        let builder = Self::builder().core_threads(WORKERS);
        let builder = builder.queue(capacity.map_or(Queue::Unbounded, Queue::Bounded));
        let blocking = builder.rejection(Rejection::Block(Duration::MAX));
        blocking.build().unwrap()
    }

    fn execute(&self, task: impl Task) {
        self.execute(task).unwrap();
    }

    fn submit(&self, value: u64) -> impl FnOnce() -> u64 {
        let handle = self.submit(move || black_box(value)).unwrap();
        || handle.join().unwrap()
    }
}

impl Pool for threadpool::ThreadPool {
    const NAME: &str = "threadpool";

    fn new(_: Option<usize>) -> Self {
        Self::new(WORKERS)
    }

    fn execute(&self, task: impl Task) {
        self.execute(task);
    }
}

impl Pool for rusty_pool::ThreadPool {
    const NAME: &str = "rusty_pool";

    fn new(_: Option<usize>) -> Self {
        Self::new(WORKERS, WORKERS, Duration::from_secs(60))
    }

    fn execute(&self, task: impl Task) {
        self.execute(task);
    }
}

impl Pool for tokio::runtime::Runtime {
    const NAME: &str = "tokio";

    fn new(_: Option<usize>) -> Self {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.max_blocking_threads(WORKERS).build().unwrap()
    }

    fn execute(&self, task: impl Task) {
        self.spawn_blocking(task);
    }

    fn submit(&self, value: u64) -> impl FnOnce() -> u64 {
        let handle = self.spawn_blocking(move || black_box(value));
        || self.block_on(handle).unwrap()
    }
}

impl Pool for rayon::ThreadPool {
    const NAME: &str = "rayon";

    fn new(_: Option<usize>) -> Self {
        let builder = rayon::ThreadPoolBuilder::new();
        builder.num_threads(WORKERS).build().unwrap()
    }

    fn execute(&self, task: impl Task) {
        self.spawn(task);
    }
}

/// The pool that people write for themselves: threads that read one lock-free channel.
struct Channel(Sender<Box<dyn FnOnce() + Send>>);

impl Pool for Channel {
    const NAME: &str = "channel";
    const HAS_BOUND: bool = true;

    fn new(capacity: Option<usize>) -> Self {
        let (sender, receiver) = capacity.map_or_else(unbounded, bounded);
        for _ in 0..WORKERS {
            let tasks: Receiver<Box<dyn FnOnce() + Send>> = receiver.clone();
            thread::spawn(move || tasks.into_iter().for_each(|task| task()));
        }
        Channel(sender)
    }

    fn execute(&self, task: impl Task) {
        self.0.send(Box::new(task)).unwrap();
    }
}

#[derive(Clone, Copy)]
enum Load {
    /// Tasks that capture nothing, from this many threads.
    Empty { producers: usize },
    /// Tasks that each own an `Arc` and add to it.
    Counting,
    /// Tasks that capture 128 bytes.
    Large,
    /// Tasks that compute for this many steps, of about a nanosecond each.
    Busy { steps: u64 },
    /// Empty tasks, with a producer that blocks while this many are queued.
    Saturated { capacity: usize },
    /// Submit them all, then wait for each.
    Batch,
    /// Submit one and wait for it.
    RoundTrip,
    /// The same, with the workers asleep.
    ColdRoundTrip,
}

fn contender<P: Pool>(load: Load, tasks: usize) -> Contender {
    let pool = P::new(match load {
        Load::Saturated { capacity } => Some(capacity),
        _ => None,
    });
    match load {
        Load::Empty { producers: 1 } => stream(pool, tasks, || || black_box(())),
        Load::Empty { producers } => Contender::new(P::NAME, move || {
            let produce = || (0..tasks / producers).for_each(|_| pool.execute(|| black_box(())));
            thread::scope(|scope| (0..producers).for_each(|_| drop(scope.spawn(produce))));
            pool.drain();
        }),
        Load::Counting => {
            let count = Arc::new(AtomicUsize::new(0));
            stream(pool, tasks, move || {
                let count = count.clone();
                move || _ = count.fetch_add(1, Relaxed)
            })
        }
        Load::Large => stream(pool, tasks, || {
            let bytes = black_box([0u8; 128]);
            move || _ = black_box(bytes)
        }),
        Load::Busy { steps } => stream(pool, tasks, move || {
            let step = |x: u64, _| (x ^ x >> 7).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            move || _ = black_box((0..steps).fold(black_box(1), step))
        }),
        Load::Saturated { .. } if P::HAS_BOUND => stream(pool, tasks, || || black_box(())),
        Load::Saturated { capacity } => {
            // A bounded channel of nothing serves as a semaphore.
            let (acquire, release) = bounded(capacity);
            let release: &Receiver<()> = Box::leak(Box::new(release));
            stream(pool, tasks, move || {
                acquire.send(()).unwrap();
                move || release.recv().unwrap()
            })
        }
        Load::Batch => Contender::new(P::NAME, move || {
            let results: Vec<_> = (0..tasks as u64).map(|n| pool.submit(n)).collect();
            results.into_iter().map(|result| result()).sum::<u64>()
        }),
        Load::RoundTrip => Contender::new(P::NAME, move || pool.submit(1)()),
        Load::ColdRoundTrip => {
            let rest = || thread::sleep(Duration::from_micros(500));
            Contender::with_setup(P::NAME, rest, move |()| pool.submit(1)())
        }
    }
}

fn stream<P: Pool, T: Task>(pool: P, tasks: usize, task: impl Fn() -> T + 'static) -> Contender {
    Contender::new(P::NAME, move || {
        (0..tasks).for_each(|_| pool.execute(task()));
        pool.drain();
    })
}

pub fn cases() -> Vec<Case> {
    let loads = [
        ("empty, 1 producer", 10_000, Load::Empty { producers: 1 }),
        ("empty, 4 producers", 40_000, Load::Empty { producers: 4 }),
        ("bounded at 16", 10_000, Load::Saturated { capacity: 16 }),
        (
            "bounded at 1024",
            10_000,
            Load::Saturated { capacity: 1024 },
        ),
        ("submit and wait", 1, Load::RoundTrip),
        ("submit and wait, asleep", 1, Load::ColdRoundTrip),
        ("submit all, wait for all", 1_000, Load::Batch),
        ("shared counter", 10_000, Load::Counting),
        ("128-byte closures", 10_000, Load::Large),
        ("1 us tasks", 2_000, Load::Busy { steps: 750 }),
        ("50 us tasks", 100, Load::Busy { steps: 37_500 }),
    ];
    let case = |(name, tasks, load)| {
        Case::new("executor", format!("{name} ({tasks})"), move || {
            vec![
                contender::<ThreadPoolExecutor>(load, tasks),
                contender::<threadpool::ThreadPool>(load, tasks),
                contender::<rusty_pool::ThreadPool>(load, tasks),
                contender::<tokio::runtime::Runtime>(load, tasks),
                contender::<rayon::ThreadPool>(load, tasks),
                contender::<Channel>(load, tasks),
            ]
        })
    };
    loads.into_iter().map(case).collect()
}
