//! What an executor holds on to. A binary of its own, because it counts every allocation.

#[path = "support/heap.rs"]
mod heap;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};
use tine::executor::{Queue, Rejection, ScheduledExecutor, ThreadPoolExecutor};

/// Covers the test harness, and is a small part of a byte for each task.
const SLACK: isize = 32 << 10;

/// Runs `test` alone, with a function that gives the growth of the heap since its start.
fn alone(test: impl FnOnce(&dyn Fn() -> isize)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let before = heap::OTHERS.bytes.load(Relaxed);
    test(&|| heap::OTHERS.bytes.load(Relaxed) - before);
}

/// Keeps a thread busy until the sender is dropped.
fn occupy(pool: &ThreadPoolExecutor) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    pool.execute(move || _ = receiver.recv()).unwrap();
    sender
}

#[test]
fn memory_stays_flat_behind_a_bounded_queue() {
    alone(|growth| {
        use Rejection::*;
        for policy in [
            Abort,
            Discard,
            DiscardOldest,
            CallerRuns,
            Block(Duration::ZERO),
        ] {
            let builder = ThreadPoolExecutor::builder()
                .core_threads(1)
                .rejection(policy);
            let pool = builder.queue(Queue::Bounded(16)).build().unwrap();
            let _busy = occupy(&pool);
            // The oldest task stays, so the cancelled ones never reach the head of the queue.
            pool.execute(|| ()).unwrap();
            (0..30_000).for_each(|_| assert!(pool.submit(|| ()).unwrap().cancel()));
            (0..30_000).for_each(|_| drop(pool.submit(|| ())));
            assert!(growth() < SLACK, "{} bytes", growth());
        }
    });
}

#[test]
fn a_burst_gives_its_memory_back() {
    alone(|growth| {
        let pool = ThreadPoolExecutor::single();
        let busy = occupy(&pool);
        (0..200_000).for_each(|_| pool.execute(|| ()).unwrap());
        assert!(growth() > 100 * SLACK);
        drop(busy);
        let start = Instant::now();
        while growth() > SLACK {
            assert!(start.elapsed().as_secs() < 60, "{} bytes", growth());
            thread::sleep(Duration::from_millis(1));
        }
    });
}

#[test]
fn a_million_cancelled_timers_leave_nothing() {
    alone(|growth| {
        let timers = ScheduledExecutor::new(1).unwrap();
        let schedule = |n: u64| {
            timers
                .schedule(Duration::from_secs(3_600 + n), || ())
                .unwrap()
        };
        // One batch large enough that a table which kept its size would show.
        for batch in [20_000u64]
            .into_iter()
            .chain(std::iter::repeat_n(8, 122_500))
        {
            let handles: Vec<_> = (0..batch).map(schedule).collect();
            assert!(handles.iter().all(|handle| handle.cancel()));
        }
        assert_eq!(
            (timers.stats().cancelled, timers.stats().queued),
            (1_000_000, 0)
        );
        assert!(growth() < SLACK, "{} bytes", growth());
    });
}

#[cfg(target_os = "linux")]
#[test]
fn idle_executors_are_never_scheduled() {
    /// Each pool thread's state and its counts of context switches.
    fn activity() -> Vec<String> {
        let tasks = std::fs::read_dir("/proc/self/task").unwrap();
        let statuses = tasks.flat_map(|task| std::fs::read_to_string(task?.path().join("status")));
        let ours = statuses.filter(|status| status.starts_with("Name:\tpool-"));
        let matters = |line: &&str| line.starts_with("State") || line.contains("ctxt_switches");
        ours.map(|status| status.lines().filter(matters).collect())
            .collect()
    }

    alone(|_| {
        let pools = [ThreadPoolExecutor::fixed(2), ThreadPoolExecutor::cached()];
        let timers = ScheduledExecutor::new(2).unwrap();
        timers.schedule(Duration::from_secs(3_600), || ()).unwrap();
        for pool in pools.iter().chain(&pools) {
            pool.submit(|| ()).unwrap().join().unwrap();
        }
        let stays_asleep = |_| {
            let before = activity();
            thread::sleep(Duration::from_millis(300));
            let asleep = before.iter().filter(|thread| thread.contains("sleeping"));
            asleep.count() == 5 && activity() == before
        };
        assert!((0..20).any(stays_asleep), "{:#?}", activity());
    });
}
