//! Gates that hold tasks still, and other tools that the tests share.

use std::io;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};
use tine::executor::{Builder, Queue, Stats, ThreadPoolExecutor, Worker};
use tine::task::{Handle, JoinError};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const MOMENT: Duration = Duration::from_millis(2);

#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "the condition never held");
        thread::sleep(Duration::from_micros(50));
    }
}

#[track_caller]
pub fn result<T>(handle: Handle<T>) -> Result<T, JoinError> {
    handle.join_timeout(PATIENCE).expect("the handle settles")
}

/// Holds tasks until it is opened.
#[derive(Clone, Default)]
pub struct Gate(Arc<(Mutex<bool>, Condvar, AtomicUsize)>);

impl Gate {
    pub fn pass(&self) {
        let (open, changed, arrived) = &*self.0;
        arrived.fetch_add(1, SeqCst);
        let waited = changed.wait_timeout_while(open.lock().unwrap(), PATIENCE, |open| !*open);
        assert!(*waited.unwrap().0, "the gate was never opened");
    }

    pub fn task(&self) -> impl FnOnce() + Send + use<> {
        let gate = self.clone();
        move || gate.pass()
    }

    pub fn arrived(&self) -> usize {
        self.0.2.load(SeqCst)
    }

    #[track_caller]
    pub fn await_arrivals(&self, count: usize) {
        eventually(|| self.arrived() >= count);
    }

    pub fn open(&self) {
        *self.0.0.lock().unwrap() = true;
        self.0.1.notify_all();
    }
}

/// Keeps `threads` of the pool's threads at a new gate.
pub fn occupy(pool: &ThreadPoolExecutor, threads: usize) -> Gate {
    let gate = Gate::default();
    (0..threads).for_each(|_| pool.execute(gate.task()).unwrap());
    gate.await_arrivals(threads);
    gate
}

pub fn sized(core: usize, max: usize, queue: Queue) -> Builder {
    let builder = ThreadPoolExecutor::builder();
    builder.core_threads(core).max_threads(max).queue(queue)
}

/// Shuts the pool down, and checks that its counters add up.
#[track_caller]
pub fn finish(pool: &ThreadPoolExecutor) -> Stats {
    pool.shutdown();
    assert!(pool.await_termination(PATIENCE));
    balanced(pool.stats())
}

#[track_caller]
pub fn balanced(stats: Stats) -> Stats {
    let ran = stats.completed + stats.panicked;
    let did_not = stats.cancelled + stats.discarded + stats.handed_back + stats.queued as u64;
    assert_eq!(stats.accepted, ran + did_not, "{stats:?}");
    stats
}

/// A list that tasks and hooks add to.
pub struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone + Send + 'static> Log<T> {
    pub fn new() -> Self {
        Log(Arc::default())
    }

    pub fn writer(&self) -> impl Fn(T) + Clone + Send + Sync + use<T> {
        let entries = self.0.clone();
        move |entry| entries.lock().unwrap().push(entry)
    }

    pub fn task(&self, entry: T) -> impl FnOnce() + Send + use<T> {
        let write = self.writer();
        move || write(entry)
    }

    pub fn entries(&self) -> Vec<T> {
        self.0.lock().unwrap().clone()
    }
}

/// Calls a function when it is dropped.
pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Panics without printing.
pub fn fail() {
    std::panic::resume_unwind(Box::new("on purpose"));
}

/// A thread factory that can be made to fail, and counts the threads that have not ended.
#[derive(Clone, Default)]
pub struct Threads {
    refusing: Arc<AtomicBool>,
    alive: Arc<AtomicUsize>,
}

impl Threads {
    pub fn refuse(&self, refusing: bool) {
        self.refusing.store(refusing, SeqCst);
    }

    pub fn alive(&self) -> usize {
        self.alive.load(SeqCst)
    }

    pub fn factory(&self) -> impl Fn(Worker) -> io::Result<JoinHandle<()>> + use<> {
        let Threads { refusing, alive } = self.clone();
        move |worker| {
            if refusing.load(SeqCst) {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            alive.fetch_add(1, SeqCst);
            let alive = alive.clone();
            thread::Builder::new().spawn(move || {
                worker.run();
                alive.fetch_sub(1, SeqCst);
            })
        }
    }
}

/// The plainest of runtimes.
pub fn block_on<F: Future>(future: F) -> F::Output {
    struct Unpark(Thread);

    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }

    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        let start = Instant::now();
        thread::park_timeout(PATIENCE);
        assert!(start.elapsed() < PATIENCE, "the future was never woken");
    }
}

pub fn poll_once<F: Future + Unpin>(future: &mut F) -> Poll<F::Output> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}
