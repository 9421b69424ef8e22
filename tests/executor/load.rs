//! No task vanishes, with everything happening at once.

use crate::support::*;
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;
use tine::executor::*;
use tine::task::{Handle, Identity, JoinError};

const PRODUCERS: usize = 8;
const TASKS_EACH: usize = 12_500;
const ROUNDS: u64 = 10;

const RAN: u8 = 1;
const DROPPED: u8 = 16;

/// Notes whether its task ran, and that its closure was dropped.
struct Witness(Arc<Vec<AtomicU8>>, usize);

impl Witness {
    fn run(self, panics: bool) -> usize {
        self.0[self.1].fetch_add(RAN, Relaxed);
        if panics {
            fail();
        }
        self.1
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        self.0[self.1].fetch_add(DROPPED, Relaxed);
    }
}

/// What one producer saw.
#[derive(Default)]
struct Seen {
    refused: Vec<usize>,
    handles: Vec<(usize, bool, Handle<usize>)>,
}

fn configuration(round: u64) -> Builder {
    let (core, max, queue, rejection) = match round % 5 {
        0 => (0, 1, Queue::Unbounded, Rejection::Abort),
        1 => (1, 4, Queue::Bounded(64), Rejection::DiscardOldest),
        2 => (
            0,
            3,
            Queue::Bounded(256),
            Rejection::Block(Duration::from_micros(200)),
        ),
        3 => (2, 4, Queue::HandOff, Rejection::CallerRuns),
        _ => (
            2,
            3,
            Queue::Bounded(512),
            [Rejection::Abort, Rejection::Discard][round as usize % 2].clone(),
        ),
    };
    let builder = sized(core, max, queue).rejection(rejection);
    builder
        .keep_alive(Duration::ZERO)
        .allow_core_thread_timeout(true)
}

fn one_round(round: u64) -> Stats {
    let threads = Threads::default();
    let numbers = Log::new();
    let write = numbers.writer();
    let after = move || write(Identity::current().unwrap().number());
    let discard = after.clone();
    let (factory, starts) = (threads.factory(), AtomicU64::new(0));
    let pool = configuration(round)
        .after_task(move |_, _| after())
        .on_discard(move |_| discard())
        .thread_factory(move |worker| match starts.fetch_add(1, Relaxed) % 3 {
            0 => Err(std::io::ErrorKind::OutOfMemory.into()),
            _ => factory(worker),
        })
        .build()
        .unwrap();
    let fates: Arc<Vec<_>> = Arc::new(
        (0..PRODUCERS * TASKS_EACH)
            .map(|_| AtomicU8::new(0))
            .collect(),
    );
    let (offered, handed_back) = (AtomicU64::new(0), Mutex::new(Vec::new()));

    let produce = |producer: usize| {
        let mut random = StdRng::seed_from_u64(round * 100 + producer as u64);
        let mut seen = Seen::default();
        for id in producer * TASKS_EACH..(producer + 1) * TASKS_EACH {
            if offered.fetch_add(1, Relaxed) == fates.len() as u64 * 95 / 100 {
                match round < ROUNDS / 2 {
                    true => pool.shutdown(),
                    false => *handed_back.lock().unwrap() = pool.shutdown_now(),
                }
            }
            let (witness, dice) = (Witness(fates.clone(), id), random.random::<u32>());
            let task = move || witness.run(dice % 97 == 0);
            if dice % 16 == 0 {
                let outcome = pool.named("named").execute(|| _ = task());
                seen.refused.extend(outcome.err().map(|_| id));
            } else if dice % 4 == 0 {
                seen.refused
                    .extend(pool.execute(|| _ = task()).err().map(|_| id));
            } else if let Ok(handle) = pool.submit(task) {
                seen.handles
                    .push((id, dice % 7 == 0 && handle.cancel(), handle));
            } else {
                seen.refused.push(id);
            }
            if dice % 1009 == 0 {
                // A lull, in which threads expire.
                thread::sleep(Duration::from_micros(300));
            }
        }
        seen
    };
    let seen = thread::scope(|scope| {
        let producers: [_; PRODUCERS] = std::array::from_fn(|n| scope.spawn(move || produce(n)));
        producers.map(|producer| producer.join().unwrap())
    });
    let stats = finish(&pool);
    drop(pool);
    assert_eq!(threads.alive(), 0);
    let handed_back = handed_back.into_inner().unwrap();
    assert_eq!(handed_back.len() as u64, stats.handed_back);
    // Each accepted task has met one hook or been handed back, under a number of its own.
    let mut numbers = numbers.entries();
    numbers.extend(handed_back.into_iter().map(|task| task.identity().number()));
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(1..=stats.accepted));

    let fate = |id: usize| fates[id].load(Relaxed);
    assert!((0..fates.len()).all(|id| [DROPPED, RAN + DROPPED].contains(&fate(id))));
    let (mut refused, mut cancelled, mut cancelled_but_ran) = (0, 0, 0);
    for seen in seen {
        refused += seen.refused.len() as u64;
        assert!(seen.refused.iter().all(|&id| fate(id) == DROPPED));
        for (id, was_cancelled, handle) in seen.handles {
            let ran = fate(id) != DROPPED;
            match handle.join_timeout(Duration::ZERO).expect("settled") {
                Ok(value) => assert!(value == id && ran && !was_cancelled),
                Err(JoinError::Panicked(_)) => assert!(ran),
                Err(JoinError::Cancelled) => {
                    assert!(was_cancelled);
                    cancelled += 1;
                    cancelled_but_ran += u64::from(ran);
                }
                Err(_) => assert!(!ran && !was_cancelled),
            }
        }
    }
    let ran = (0..fates.len()).filter(|&id| fate(id) != DROPPED).count() as u64;
    assert_eq!(ran, stats.completed + stats.panicked + cancelled_but_ran);
    assert_eq!(
        (stats.rejected, stats.accepted),
        (refused, fates.len() as u64 - refused)
    );
    // A task that was handed back and then cancelled counts as handed back.
    assert!((stats.cancelled..=stats.cancelled + stats.handed_back).contains(&cancelled));
    stats
}

#[test]
fn each_of_a_million_tasks_ends_in_exactly_one_way() {
    let rounds: Vec<_> = (0..ROUNDS).map(one_round).collect();
    let total = |count: fn(&Stats) -> u64| rounds.iter().map(count).sum::<u64>();
    assert_eq!(total(|stats| stats.accepted + stats.rejected), 1_000_000);
    assert!(total(|stats| stats.completed) > 0 && total(|stats| stats.panicked) > 0);
    assert!(total(|stats| stats.cancelled) > 0 && total(|stats| stats.discarded) > 0);
}
