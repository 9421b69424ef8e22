//! The simulated threads, and the order in which they run.

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::time::Duration;

/// A run that lasts this long has hung with a thread still polling.
const HUNG: Duration = Duration::from_secs(20);

/// The machine, in nanoseconds.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// Moving a cache line between cores.
    pub(crate) transfer: u64,
    /// An atomic operation on a line that is at hand, with the plain code around it.
    pub(crate) access: u64,
    pub(crate) clock: u64,
    pub(crate) pause: u64,
    pub(crate) system_call: u64,
    /// What waking a thread costs the waker.
    pub(crate) waking: u64,
    /// How long after that began the thread runs.
    pub(crate) wake_up: u64,
    /// The chance that a thread loses its core, for up to thirty wake-ups, before an atomic operation.
    pub(crate) preemption: f64,
}

impl Costs {
    /// As measured on the machine of the book's figures.
    pub(crate) const MEASURED: Costs = Costs {
        transfer: 50,
        access: 2,
        clock: 23,
        pause: 20,
        system_call: 300,
        waking: 6_000,
        wake_up: 19_000,
        preemption: 0.0,
    };
}

type Body = Coroutine<(), (), ()>;

struct Thread {
    /// Never dropped unfinished, which would unwind through the scheduler after a test has failed.
    body: Option<ManuallyDrop<Body>>,
    yielder: *const Yielder<(), ()>,
    time: u64,
    /// When its buffered stores will have reached the cache.
    stored_at: u64,
    is_blocked: bool,
    locals: Vec<(usize, Rc<dyn Any>)>,
}

struct World {
    costs: Costs,
    random: SmallRng,
    threads: Vec<Thread>,
    current: usize,
    /// The other threads that will go on by themselves, by time and number.
    ready: BTreeSet<(u64, usize)>,
    /// Addresses, numbered as they were first seen.
    numbers: BTreeMap<usize, usize>,
}

thread_local!(static WORLD: RefCell<Option<World>> = const { RefCell::new(None) });

fn with<R>(change: impl FnOnce(&mut World) -> R) -> R {
    WORLD.with_borrow_mut(|world| change(world.as_mut().expect("inside a simulation")))
}

fn with_current<R>(change: impl FnOnce(&mut Thread) -> R) -> R {
    with(|world| change(&mut world.threads[world.current]))
}

/// Runs `main` and the threads that it starts, to their ends.
///
/// # Panics
/// If they hang.
pub(crate) fn run(costs: Costs, seed: u64, main: impl FnOnce() + 'static) {
    WORLD.set(Some(World {
        costs,
        random: SmallRng::seed_from_u64(seed),
        threads: Vec::new(),
        current: 0,
        ready: BTreeSet::new(),
        numbers: BTreeMap::new(),
    }));
    add_thread(0, main);
    while let Some((time, id)) = with(|world| world.ready.pop_first()) {
        assert!(
            u128::from(time) < HUNG.as_nanos(),
            "the threads poll for ever"
        );
        let body = with(|world| {
            world.current = id;
            world.threads[id].body.take()
        });
        let mut body = body.expect("a ready thread is suspended");
        match body.resume(()) {
            CoroutineResult::Yield(()) => with_current(|thread| thread.body = Some(body)),
            CoroutineResult::Return(()) => drop(ManuallyDrop::into_inner(body)),
        }
    }
    let threads = WORLD.take().expect("set above").threads;
    let stuck = threads
        .iter()
        .filter(|thread| thread.body.is_some())
        .count();
    assert_eq!(stuck, 0, "threads sleep for ever");
}

/// Starts a thread, which costs twice as much as waking one.
pub(crate) fn spawn(body: impl FnOnce() + 'static) {
    add_thread(now() + 2 * costs().wake_up, body);
    advance(2 * costs().waking);
}

fn add_thread(time: u64, body: impl FnOnce() + 'static) {
    let stack = DefaultStack::new(1 << 20).expect("memory for a stack");
    let body = Coroutine::with_stack(stack, |yielder: &Yielder<(), ()>, ()| {
        with_current(|thread| thread.yielder = yielder);
        body();
    });
    with(|world| {
        world.ready.insert((time, world.threads.len()));
        world.threads.push(Thread {
            body: Some(ManuallyDrop::new(body)),
            yielder: std::ptr::null(),
            time,
            stored_at: 0,
            is_blocked: false,
            locals: Vec::new(),
        });
    });
}

/// Stands for computing this long.
pub(crate) fn work(time: Duration) {
    advance(time.as_nanos() as u64);
}

pub(crate) fn number_of(address: usize) -> usize {
    with(|world| {
        let next = world.numbers.len();
        *world.numbers.entry(address).or_insert(next)
    })
}

pub(super) fn is_running() -> bool {
    WORLD.with_borrow(Option::is_some)
}

pub(super) fn costs() -> Costs {
    with(|world| world.costs)
}

pub(super) fn id() -> usize {
    with(|world| world.current)
}

pub(super) fn now() -> u64 {
    with_current(|thread| thread.time)
}

pub(super) fn advance(nanos: u64) {
    with_current(|thread| thread.time += nanos);
}

/// `nanos`, give or take a fifth.
pub(super) fn about(nanos: u64) -> u64 {
    with(|world| (world.random).random_range(nanos - nanos / 5..=nanos + nanos / 5))
}

/// Notes a store that will be done at `time`. The thread goes on meanwhile.
pub(super) fn buffer_store(time: u64) {
    with_current(|thread| thread.stored_at = thread.stored_at.max(time));
}

pub(super) fn await_stores() {
    with_current(|thread| thread.time = thread.time.max(thread.stored_at));
}

/// Lets every thread whose clock is behind this one's catch up.
pub(super) fn await_turn() {
    let is_ahead = with(|world| {
        let costs = world.costs;
        if costs.preemption > 0.0 && world.random.random_bool(costs.preemption) {
            world.threads[world.current].time += world.random.random_range(0..30 * costs.wake_up);
        }
        let this = (world.threads[world.current].time, world.current);
        world.ready.first().is_some_and(|first| *first < this) && world.ready.insert(this)
    });
    if is_ahead {
        suspend();
    }
}

fn suspend() {
    let yielder = with_current(|thread| thread.yielder);
    // SAFETY: it lives on the stack of the coroutine that is running this.
    unsafe { &*yielder }.suspend(());
}

/// Sleeps until [`wake`], and then returns true, or for `limit`.
pub(super) fn block(limit: Option<Duration>) -> bool {
    let (before, late) = (now(), costs().wake_up);
    let end = limit.map(|limit| before + limit.as_nanos() as u64 + late);
    with(|world| {
        world.ready.extend(end.map(|end| (end, world.current)));
        let thread = &mut world.threads[world.current];
        (thread.is_blocked, thread.time) = (true, end.unwrap_or(before));
    });
    suspend();
    !with_current(|thread| std::mem::take(&mut thread.is_blocked))
}

pub(super) fn wake(id: usize) {
    let time = now() + about(costs().wake_up);
    with(|world| {
        let thread = &mut world.threads[id];
        world.ready.remove(&(thread.time, id));
        (thread.is_blocked, thread.time) = (false, time);
        world.ready.insert((time, id));
    });
    advance(costs().waking);
}

pub(super) fn local(key: usize, make: impl FnOnce() -> Rc<dyn Any>) -> Rc<dyn Any> {
    with_current(|thread| {
        let known = thread.locals.iter().position(|local| local.0 == key);
        let index = known.unwrap_or_else(|| {
            thread.locals.push((key, make()));
            thread.locals.len() - 1
        });
        thread.locals[index].1.clone()
    })
}
