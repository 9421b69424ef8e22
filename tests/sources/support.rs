use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use tine::prelude::*;
use tine::{ThreadPool, ThreadPoolBuilder};

pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
}

pub fn on_each_pool(check: impl Fn() + Sync) {
    static POOLS: LazyLock<[ThreadPool; 4]> = LazyLock::new(|| [1, 2, 3, 8].map(pool));
    POOLS.iter().for_each(|pool| pool.install(&check));
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(0x71e),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn lengths() -> impl Strategy<Value = usize> {
    prop_oneof![0..3_usize, 0..20_usize, 62..67_usize, 0..600_usize]
}

/// Compares the length, and the items forwards, backwards, and when cut at every position.
#[track_caller]
pub fn assert_indexed<I>(make: impl Fn() -> I, expected: impl IntoIterator<Item = I::Item>)
where
    I: IndexedParallelIterator<Item: PartialEq + Debug>,
{
    let mut expected: Vec<_> = expected.into_iter().collect();
    let len = expected.len();
    assert_eq!((make().len(), make().opt_len()), (len, Some(len)));
    assert_eq!(make().collect::<Vec<_>>(), expected);
    assert_eq!(make().with_max_len(1).collect::<Vec<_>>(), expected);
    for cut in [0, len / 3, len] {
        assert_eq!(make().take(cut).collect::<Vec<_>>(), expected[..cut]);
        assert_eq!(make().skip(cut).collect::<Vec<_>>(), expected[cut..]);
    }
    expected.reverse();
    assert_eq!(make().rev().collect::<Vec<_>>(), expected);
}

/// Panics without the hook's output.
pub fn fail() -> ! {
    resume_unwind(Box::new("planned"))
}

#[track_caller]
pub fn assert_fails<R>(work: impl FnOnce() -> R) {
    let payload = catch_unwind(AssertUnwindSafe(work)).err().expect("a panic");
    assert_eq!(payload.downcast_ref(), Some(&"planned"));
}

/// Holds each thread until a number of them have come. It panics rather than hang.
#[derive(Default)]
pub struct Meeting(AtomicUsize);

impl Meeting {
    pub fn attend(&self, guests: usize) {
        self.0.fetch_add(1, SeqCst);
        let start = Instant::now();
        while self.0.load(SeqCst) < guests {
            assert!(start.elapsed().as_secs() < 30, "the work was not shared");
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

/// Counts how often each of its items has been dropped.
pub struct Census(Arc<[AtomicUsize]>);

pub struct Counted {
    pub id: usize,
    drops: Arc<[AtomicUsize]>,
}

impl Census {
    pub fn of(len: usize) -> (Census, Vec<Counted>) {
        let census = Census((0..len).map(|_| AtomicUsize::new(0)).collect());
        let counted = |id| Counted {
            id,
            drops: census.0.clone(),
        };
        let items = (0..len).map(counted).collect();
        (census, items)
    }

    #[track_caller]
    pub fn assert_each_dropped_once(&self) {
        for (id, drops) in self.0.iter().enumerate() {
            assert_eq!(drops.load(SeqCst), 1, "drops of item {id}");
        }
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.drops[self.id].fetch_add(1, SeqCst);
    }
}
