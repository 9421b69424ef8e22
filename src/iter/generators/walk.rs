//! Sharing a tree walk among threads.
//!
//! A tree has no length, and a cut says little about the size of its sides. So a thread makes a few
//! cuts in advance, and then another whenever all that it has offered is gone, even amid a subtree.

use super::frontier::Frontier;
use super::visit::Visit;
use crate::iter::drive::front;
use crate::iter::halt::{Halt, SetOnDrop};
use crate::iter::plumbing::{Folder, UnindexedConsumer, merge};
use crate::pool;
use crate::scheduler::Here;
use crate::unwind::then_drop;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Each cut that is nested deeper than this waits for twice as many steps as the one around it.
/// That bounds the stack, whatever the tree's shape.
const FREE_NESTING: usize = 96;

/// The most steps between two offers that nobody takes.
const LONGEST_PAUSE: usize = 256;

static ALWAYS: AtomicBool = AtomicBool::new(true);
static NEVER: AtomicBool = AtomicBool::new(false);

struct Tree<B, const PARENT_FIRST: bool> {
    children_of: B,
    panicked: Halt,
}

/// When a part of the walk is cut.
#[derive(Clone, Copy)]
struct Demand<'a> {
    /// How many more cuts to make in advance.
    advance: usize,
    /// Whether this thread's newest offer, and so every older one, has been taken. Relaxed: a hint.
    taken: &'a AtomicBool,
    nesting: usize,
}

impl Demand<'_> {
    fn fresh(here: &Here<'_>, nesting: usize) -> Self {
        let (advance, taken) = match here.pool.size() {
            1 => (0, &NEVER),
            _ => (here.pool.reserve().into(), &ALWAYS),
        };
        Demand {
            advance,
            taken,
            nesting,
        }
    }

    /// Whether a cut is wanted.
    #[inline]
    fn signal(&self) -> &AtomicBool {
        if self.advance > 0 {
            &ALWAYS
        } else {
            self.taken
        }
    }

    fn shortest_pause(&self) -> usize {
        let excess = self.nesting.saturating_sub(FREE_NESTING);
        2_usize.saturating_pow(excess as u32) - 1
    }
}

pub(super) fn walk<S, B, I, C, const PARENT_FIRST: bool>(
    root: S,
    children_of: B,
    consumer: C,
) -> C::Result
where
    S: Send,
    B: Fn(&S) -> I + Sync,
    I: IntoIterator<Item = S>,
    C: UnindexedConsumer<S>,
{
    if const { C::TINE_STREAMING.is_on() } {
        return front::sequential(in_turn::<_, _, PARENT_FIRST>(root, children_of), consumer);
    }
    let tree = Tree::<B, PARENT_FIRST> {
        children_of,
        panicked: Halt::default(),
    };
    let (mut whole, mut result) = (Some((Frontier::new(root), consumer)), None);
    pool::with_seat(|here| {
        result = (whole.take()).and_then(|whole| tree.run(here, whole, Demand::fresh(here, 0)));
    });
    then_drop(result, tree).expect("only a panic stops a walk")
}

/// The same walk as a sequential iterator.
fn in_turn<S, I: IntoIterator<Item = S>, const PARENT_FIRST: bool>(
    root: S,
    children_of: impl Fn(&S) -> I,
) -> impl Iterator<Item = S> {
    let mut frontier = Frontier::new(root);
    std::iter::from_fn(move || {
        loop {
            let entry = frontier.pop()?;
            if entry.is_expanded {
                return Some(entry.node);
            }
            let (len, children) = (frontier.len(), children_of(&entry.node));
            (children.into_iter()).for_each(|child| frontier.push(child, 0, false));
            if PARENT_FIRST {
                frontier.turn(len);
                return Some(entry.node);
            }
            frontier.push(entry.node, 0, true);
            frontier.turn(len);
        }
    })
}

impl<B, const PARENT_FIRST: bool> Tree<B, PARENT_FIRST> {
    /// Gives `None` only when a panic is on its way up.
    fn run<S, I, C>(
        &self,
        here: &Here<'_>,
        (mut frontier, mut consumer): (Frontier<S>, C),
        mut demand: Demand<'_>,
    ) -> Option<C::Result>
    where
        S: Send,
        B: Fn(&S) -> I + Sync,
        I: IntoIterator<Item = S>,
        C: UnindexedConsumer<S>,
    {
        let on_panic = SetOnDrop(&self.panicked);
        let (mut done, mut pause) = (None, 0);
        loop {
            let steps = pause.max(demand.shortest_pause());
            if steps > 0 || !frontier.can_split() || !demand.signal().load(Relaxed) {
                let visit = Visit::<S, B, PARENT_FIRST> {
                    frontier: &mut frontier,
                    children_of: &self.children_of,
                    panicked: &self.panicked,
                    cut_wanted: demand.signal(),
                    pause: steps,
                    is_interrupted: false,
                };
                let folder = visit.feed(consumer.split_off_left().into_folder());
                let is_over = folder.full() || frontier.len() == 0;
                self.unless_panicked()?;
                done = merge(consumer.to_reducer(), done, Some(folder.complete()));
                if is_over {
                    drop((frontier, consumer));
                    break;
                }
            }
            let reducers = (consumer.to_reducer(), consumer.to_reducer());
            let later = frontier.split_off_later();
            let mut earlier = Some((frontier, consumer.split_off_left()));
            let (mut later, mut ours, mut theirs) = (Some((later, consumer)), None, None);
            if demand.advance == 0 {
                pause = (2 * pause + 1).min(LONGEST_PAUSE);
            }
            demand.advance = demand.advance.saturating_sub(1);
            let (taken, nesting) = (&AtomicBool::new(false), demand.nesting + 1);
            let inner = Demand {
                taken,
                nesting,
                ..demand
            };
            let own = |_: &mut dyn FnMut() -> bool| {
                ours = earlier.take().and_then(|part| self.run(here, part, inner))
            };
            let mut offered = || {
                Here::in_job(|here| {
                    taken.store(true, Relaxed);
                    let demand = Demand::fresh(here, nesting);
                    theirs = later.take().and_then(|part| self.run(here, part, demand));
                })
            };
            here.offer(own, &mut offered, None);
            self.unless_panicked()?;
            done = merge(reducers.0, done, ours);
            match later {
                Some(kept) => (frontier, consumer) = kept,
                None => {
                    done = merge(reducers.1, done, theirs);
                    break;
                }
            }
            if consumer.full() {
                drop((frontier, consumer));
                break;
            }
        }
        mem::forget(on_panic);
        done
    }

    /// After a panic, results are partial, and user code should not see them.
    fn unless_panicked(&self) -> Option<()> {
        (!self.panicked.is_set()).then_some(())
    }
}
