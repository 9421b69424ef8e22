//! Random trees of parallel calls.

use rand::prelude::*;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, Debug)]
pub enum Call {
    /// Spins or sleeps for this many microseconds.
    Leaf(u64),
    /// A burst of very short joins and loops.
    Burst,
    Sort(u64),
    /// This many cheap items through `par_bridge`, into a map with few keys.
    Stream(u64),
    /// This many cheap pairs, gathered by their keys.
    ByKey(u64),
    /// Rows of this many cheap items, taken in order.
    Ordered(u64),
    Joins,
    Scope,
    FifoScope,
    InPlaceScope,
    Forks,
    Loop(u32),
    Submit,
    Spawn,
    Install(usize),
    /// Holds the lock of this level. Nested ones have higher levels, so the program cannot deadlock.
    Locked(usize),
    /// Sleeps this long inside `blocking`, and then runs its children there.
    Blocking(u64),
}

pub const LOCK_LEVELS: usize = 2;
pub const LOOP_KINDS: u32 = 17;

#[derive(Debug)]
pub struct Program {
    pub call: Call,
    /// Its own number, and those of its descendants.
    pub ids: Range<u64>,
    pub children: Vec<Arc<Program>>,
}

impl Program {
    pub fn random(random: &mut StdRng) -> Program {
        static NEXT_BLOCK: AtomicU64 = AtomicU64::new(0);
        let mut next_id = NEXT_BLOCK.fetch_add(1 << 16, Relaxed);
        let (size, pool) = (
            *[4, 30, 200].choose(random).unwrap(),
            random.random_range(0..2),
        );
        Program::grow(Call::Install(pool), size, 0, &mut next_id, random)
    }

    fn grow(
        call: Call,
        size: u64,
        locks: usize,
        next_id: &mut u64,
        random: &mut StdRng,
    ) -> Program {
        let first = *next_id;
        *next_id += 1;
        let width = match call {
            Call::Leaf(_)
            | Call::Burst
            | Call::Sort(_)
            | Call::Stream(_)
            | Call::ByKey(_)
            | Call::Ordered(_) => 0,
            Call::Install(_) | Call::Locked(_) => 1,
            _ => random.random_range(0..=size.min(9)),
        };
        let locks = locks + usize::from(matches!(call, Call::Locked(_)));
        let child = |_| {
            let size = random.random_range(size / 2..=size + size / 2) / width * 9 / 10;
            Arc::new(Program::grow(
                pick(size, locks, random),
                size,
                locks,
                next_id,
                random,
            ))
        };
        let children = (0..width).map(child).collect();
        Program {
            call,
            ids: first..*next_id,
            children,
        }
    }

    /// Each call that runs adds one.
    pub fn total(&self) -> u64 {
        self.ids.end - self.ids.start
    }

    pub fn detaches(&self) -> bool {
        matches!(self.call, Call::Spawn) || self.children.iter().any(|child| child.detaches())
    }
}

fn pick(size: u64, locks: usize, random: &mut StdRng) -> Call {
    if size < 2 {
        return match random.random_range(0..40) {
            0 => Call::Sort(random.random_range(0..6000)),
            1..4 => Call::Burst,
            4 => Call::Stream(random.random_range(0..4000)),
            5 if random.random_ratio(1, 4) => Call::ByKey(random.random_range(0..12_000)),
            6 if random.random_ratio(1, 4) => Call::Ordered(random.random_range(0..6000)),
            _ => Call::Leaf(
                *[0, 0, 0, 0, 0, 1, 1, 3, 3, 10, 10, 60, 60, 700]
                    .choose(random)
                    .unwrap(),
            ),
        };
    }
    match random.random_range(0..20) {
        0 => Call::Scope,
        1 => Call::FifoScope,
        2 => Call::InPlaceScope,
        3 => Call::Forks,
        4 => Call::Submit,
        19 if random.random_ratio(1, 3) => Call::Blocking(*[0, 0, 60, 700].choose(random).unwrap()),
        5 if locks == 0 => Call::Spawn,
        // A thread that waits for another pool may run unrelated calls, so it must hold no lock.
        6 | 7 if locks == 0 => Call::Install(random.random_range(0..2)),
        8 | 9 if locks < LOCK_LEVELS => Call::Locked(locks),
        5..14 => Call::Joins,
        _ => Call::Loop(random.random_range(0..LOOP_KINDS)),
    }
}
