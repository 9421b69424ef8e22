//! Work that sits in no lane: calls from outside, detached spawns and broadcasts.

use super::group::{Order, Share};
use super::here::Here;
use super::job::Job;
use super::lane::Root;
use super::latch::wakeable_self;
use super::state::Pool;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::deque::{Injector, Steal};
use crate::sync::parking::Thread;
use crate::sync::{Mutex, lock};

/// Repeats a steal until it has an answer.
#[inline]
pub(super) fn pop<T>(mut steal: impl FnMut() -> Steal<T>) -> Option<T> {
    loop {
        match steal() {
            Steal::Success(item) => return Some(item),
            Steal::Empty => return None,
            Steal::Retry => {}
        }
    }
}

/// A job, and whom it belongs to.
pub(super) enum Errand {
    Detached(Job),
    Spawn(Share, Job),
}

/// A detached spawn on a seat's deque.
pub(super) struct Detached {
    job: Job,
    /// Lets its spawner recognise it.
    tag: Option<usize>,
}

impl From<Detached> for Errand {
    fn from(spawn: Detached) -> Errand {
        Errand::Detached(spawn.job)
    }
}

impl Errand {
    pub(super) fn run(self, here: &Here<'_>) {
        match self {
            Errand::Detached(job) => {
                here.in_new_lane(Root::None, |here| here.pool.run_detached(|| job.run()));
            }
            Errand::Spawn(share, job) => share.work(here, Some(job)),
        }
    }
}

pub(super) struct Queues {
    /// Everything from outside, in order. `None` is a ticket for the oldest of `calls`.
    arrivals: Injector<Option<Job>>,
    /// The arrivals that somebody waits for. Apart, because `servers` run these and nothing else.
    calls: Injector<Errand>,
    /// Holders of this pool's seats that are asleep until another pool answers.
    servers: Mutex<Vec<Thread>>,
    server_count: AtomicUsize,
}

impl Queues {
    pub(super) fn new() -> Queues {
        Queues {
            arrivals: Injector::new(),
            calls: Injector::new(),
            servers: Mutex::new(Vec::new()),
            server_count: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub(super) fn has_work(&self) -> bool {
        !self.arrivals.is_empty()
    }

    pub(super) fn has_calls(&self) -> bool {
        !self.calls.is_empty()
    }

    pub(super) fn next_call(&self) -> Option<Errand> {
        pop(|| self.calls.steal())
    }

    pub(super) fn next_arrival(&self) -> Option<Errand> {
        loop {
            let arrival = pop(|| self.arrivals.steal())?;
            // A server may have taken the ticket's call.
            if let Some(errand) = arrival.map(Errand::Detached).or_else(|| self.next_call()) {
                return Some(errand);
            }
        }
    }

    /// Has new calls unpark this thread for the length of `sleep`.
    pub(super) fn while_on_call(&self, sleep: impl FnOnce()) {
        let Some(me) = wakeable_self() else {
            return sleep();
        };
        let edit = |edit: &dyn Fn(&mut Vec<Thread>)| {
            let mut servers = lock(&self.servers);
            edit(&mut servers);
            // Relaxed: `Latch::sleep_unless` fences it, against `announce` in `queue_call`.
            self.server_count.store(servers.len(), Relaxed);
        };
        edit(&|servers| servers.push(me.clone()));
        sleep();
        edit(&|servers| servers.retain(|server| server.id() != me.id()));
    }
}

impl Pool {
    /// Queues work that an outside thread waits for.
    pub(super) fn queue_call(&self, errand: Errand) {
        let queues = &self.queues;
        queues.calls.push(errand);
        queues.arrivals.push(None);
        // Its fence also pairs with that of a server in `Latch::sleep_unless`.
        self.announce(None);
        if queues.server_count.load(Relaxed) > 0 {
            lock(&queues.servers).iter().for_each(Thread::unpark);
        }
    }

    /// Queues a job that nobody waits for.
    pub(crate) fn spawn(&self, order: Order, job: Job) {
        self.spawn_tagged(order, job, None);
    }

    /// Like `spawn`. [`Here::take_back`] knows the job by its `tag`.
    pub(crate) fn spawn_tagged(&self, order: Order, job: Job, tag: Option<usize>) {
        Here::within(self, |here| match (here, order) {
            (None, _) => self.queues.arrivals.push(Some(job)),
            (Some(here), Order::Lifo) => here.detached().push(Detached { job, tag }),
            (Some(here), Order::Fifo) => {
                let queue = here.seat.detached_fifo.clone();
                queue.push(job);
                let ticket = move || pop(|| queue.steal()).expect("a job for each ticket").run();
                here.detached().push(Detached {
                    job: Job::new(ticket),
                    tag: None,
                });
            }
        });
        self.announce(None);
    }

    /// Has the holder of seat `index` run a job that nobody waits for.
    #[cfg(feature = "broadcast")]
    pub(crate) fn spawn_at(&self, index: usize, job: Job) {
        self.mail(index, Errand::Detached(job));
    }

    #[cfg(feature = "broadcast")]
    pub(super) fn mail(&self, index: usize, errand: Errand) {
        use crate::sync::atomic::{Ordering::SeqCst, fence};
        let seat = &self.seats()[index];
        seat.mail.push(errand);
        // Pairs with the fences in `Pool::park` and `Latch::sleep_unless`.
        fence(SeqCst);
        self.summon(seat);
        // The seat's holder may be a guest, which sleeps on call.
        if self.lends_seats {
            lock(&self.queues.servers).iter().for_each(Thread::unpark);
        }
    }
}

impl Here<'_> {
    /// The job with this tag, if it is still this thread's newest detached spawn.
    pub(crate) fn take_back(&self, tag: usize) -> Option<Job> {
        let newest = self.detached().pop()?;
        if newest.tag == Some(tag) {
            return Some(newest.job);
        }
        self.detached().push(newest);
        self.pool.announce(None);
        None
    }
}
