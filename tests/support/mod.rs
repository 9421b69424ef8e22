//! What the test binaries share.
#![allow(dead_code, reason = "each test binary uses some of it")]

use proptest::test_runner::{Config, RngSeed};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};
use tine::{ThreadPool, ThreadPoolBuilder};

/// Only a broken promise takes this long.
pub const HANG: Duration = Duration::from_secs(30);

pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
}

/// Pools of 1, 2, 3 and 8 threads.
pub fn pools() -> &'static [ThreadPool] {
    static POOLS: LazyLock<[ThreadPool; 4]> = LazyLock::new(|| [1, 2, 3, 8].map(pool));
    &*POOLS
}

pub fn on_each_pool(check: impl Fn() + Sync) {
    pools().iter().for_each(|pool| pool.install(&check));
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x7153),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn nap(micros: u64) {
    std::thread::sleep(Duration::from_micros(micros));
}

/// Fails the test if `work` hangs.
pub fn watched<R: Send + 'static>(work: impl FnOnce() -> R + Send + 'static) -> R {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    receiver
        .recv_timeout(2 * HANG)
        .expect("it hung or panicked")
}

#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < HANG, "the condition never came true");
        nap(200);
    }
}

/// A barrier that fails instead of hanging. Passing it proves that its parties ran at once.
pub struct Meeting {
    missing: Mutex<usize>,
    all_here: Condvar,
}

impl Meeting {
    pub fn of(parties: usize) -> Meeting {
        Meeting {
            missing: Mutex::new(parties),
            all_here: Condvar::new(),
        }
    }

    pub fn attend(&self) {
        let mut missing = self.missing.lock().unwrap();
        *missing = missing.saturating_sub(1);
        self.all_here.notify_all();
        let waited = (self.all_here).wait_timeout_while(missing, HANG, |missing| *missing > 0);
        let missing = *waited.unwrap().0;
        assert_eq!(missing, 0, "some parties never came");
    }
}

/// Counts how many threads are in a section at once.
#[derive(Default)]
pub struct Crowd {
    now: AtomicUsize,
    pub most: AtomicUsize,
}

impl Crowd {
    pub fn during<R>(&self, section: impl FnOnce() -> R) -> R {
        self.most
            .fetch_max(self.now.fetch_add(1, SeqCst) + 1, SeqCst);
        let result = section();
        self.now.fetch_sub(1, SeqCst);
        result
    }
}

/// Counts the `Counted` values that are alive.
#[derive(Clone, Debug, Default)]
pub struct Census(Arc<AtomicIsize>);

#[derive(Debug)]
pub struct Counted(pub usize, Census);

impl Census {
    pub fn make(&self, value: usize) -> Counted {
        self.0.fetch_add(1, SeqCst);
        Counted(value, self.clone())
    }

    pub fn alive(&self) -> isize {
        self.0.load(SeqCst)
    }
}

impl Clone for Counted {
    fn clone(&self) -> Counted {
        self.1.make(self.0)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.1.0.fetch_sub(1, SeqCst);
    }
}

/// Panics with `message`, without printing it.
pub fn fail(message: &'static str) -> ! {
    std::panic::resume_unwind(Box::new(message))
}

/// The message of the panic that `work` must end in.
#[track_caller]
pub fn panic_of<R>(work: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work))
        .err()
        .expect("no panic");
    match payload.downcast::<&str>() {
        Ok(message) => message.to_string(),
        Err(payload) => *payload.downcast().expect("a message"),
    }
}

/// Enough very short joins to put the scheduler on its fastest path.
pub fn fib(n: u32) -> u64 {
    if n < 2 {
        return n.into();
    }
    let (a, b) = tine::join(|| fib(n - 1), || fib(n - 2));
    a + b
}

/// An open pool and a fixed one.
pub fn both_kinds(threads: usize) -> [ThreadPool; 2] {
    let builder = || ThreadPoolBuilder::new().num_threads(threads);
    [true, false].map(|is_open| builder().caller_runs(is_open).build().unwrap())
}

/// Runs `check` in open and fixed pools of 1, 2, 3 and 8 threads, and from outside the global one.
pub fn in_both_kinds(check: impl Fn() + Sync) {
    static POOLS: LazyLock<[[ThreadPool; 2]; 4]> = LazyLock::new(|| [1, 2, 3, 8].map(both_kinds));
    (POOLS.iter().flatten()).for_each(|pool| pool.install(&check));
    check();
}
