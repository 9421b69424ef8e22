//! Running two closures, perhaps at once.

use super::global::global_pool;
use crate::scheduler::{Grain, Here, is_plain, resume_first_panic};
use crate::unwind::{catch, discard};
use std::marker::PhantomData;

/// Runs two closures, at the same time if another thread is free, and returns both results.
///
/// The calling thread starts `a` and leaves `b` where an idle thread can take it. If none has when
/// `a` returns, it runs `b` too. Deep inside a recursion of very short joins, with enough older work
/// on offer, a join is just two calls, so a recursion needs no sequential cut-off.
///
/// Since both closures may run on one thread, neither should wait for the other.
///
/// # Panics
///
/// Both closures always run. If either panics, so does `join`; if both do, with the payload of `a`.
/// `b` may run while that panic unwinds, and so see [`std::thread::panicking`].
///
/// # Examples
///
/// ```
/// fn fib(n: u32) -> u64 {
///     if n < 2 {
///         return n.into();
///     }
///     let (a, b) = tine::join(|| fib(n - 1), || fib(n - 2));
///     a + b
/// }
/// assert_eq!(fib(20), 6765);
/// ```
#[inline(always)]
pub fn join<A, B, RA, RB>(a: A, b: B) -> (RA, RB)
where
    A: FnOnce() -> RA + Send,
    B: FnOnce() -> RB + Send,
    RA: Send,
    RB: Send,
{
    join_context(
        #[inline(always)]
        move |_| a(),
        #[inline(always)]
        move |_| b(),
    )
}

/// [`join`] for closures that want to know whether they were moved to another thread.
///
/// # Examples
///
/// ```
/// let pool = tine::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
/// let moved = pool.install(|| tine::join_context(|a| a.migrated(), |b| b.migrated()));
/// assert_eq!(moved, (false, false));
/// ```
#[inline(always)]
pub fn join_context<A, B, RA, RB>(a: A, b: B) -> (RA, RB)
where
    A: FnOnce(FnContext) -> RA + Send,
    B: FnOnce(FnContext) -> RB + Send,
    RA: Send,
    RB: Send,
{
    if is_plain() {
        let b = RunAnyway(Some(b));
        let first = a(FnContext::new(false));
        (first, b.run())
    } else {
        join_recorded(a, b)
    }
}

/// Apart, so that the caller's frame is as small as that of a sequential recursion.
#[cold]
#[inline(never)]
fn join_recorded<RA: Send, RB: Send>(
    a: impl FnOnce(FnContext) -> RA + Send,
    b: impl FnOnce(FnContext) -> RB + Send,
) -> (RA, RB) {
    let (mut a, mut b) = (Arm::Ready(a), Arm::Ready(b));
    recorded(&mut a, &mut b);
    (a.into_result(), b.into_result())
}

/// What [`join_context`] tells each of its closures.
#[derive(Debug)]
pub struct FnContext {
    migrated: bool,
    /// It describes one thread, so it stays there.
    _not_send: PhantomData<*mut ()>,
}

impl FnContext {
    #[inline(always)]
    fn new(migrated: bool) -> Self {
        FnContext {
            migrated,
            _not_send: PhantomData,
        }
    }

    /// Whether the closure was stolen by another thread, or the join was called from outside the pool.
    ///
    /// ```
    /// let (entered, _) = tine::join_context(|context| context.migrated(), |_| ());
    /// assert!(entered);
    /// ```
    #[inline]
    pub fn migrated(&self) -> bool {
        self.migrated
    }
}

/// A closure and, later, its result. It lets the rest of a join be compiled only once.
enum Arm<F, R> {
    Ready(F),
    Running,
    Done(R),
}

trait Run: Send {
    fn run(&mut self, migrated: bool);
}

impl<F: FnOnce(FnContext) -> R + Send, R: Send> Run for Arm<F, R> {
    fn run(&mut self, migrated: bool) {
        if let Arm::Ready(work) = std::mem::replace(self, Arm::Running) {
            *self = Arm::Done(work(FnContext::new(migrated)));
        }
    }
}

impl<F, R> Arm<F, R> {
    #[inline(always)]
    fn into_result(self) -> R {
        match self {
            Arm::Done(result) => result,
            _ => unreachable!("both arms have run"),
        }
    }
}

#[inline(never)]
fn recorded(a: &mut dyn Run, b: &mut dyn Run) {
    Here::with(|here| match here {
        Some(here) => forked(here, a, b, false),
        None => from_outside(a, b),
    });
}

#[inline]
fn forked(here: &Here<'_>, a: &mut dyn Run, b: &mut dyn Run, has_entered: bool) {
    let (first, stolen) = here.fork(|| a.run(has_entered), &mut || b.run(true));
    let second = stolen.unwrap_or_else(|| {
        here.reconsider_plain();
        catch(|| b.run(has_entered))
    });
    here.finished(Grain::Join);
    resume_first_panic(first, second);
}

#[inline(never)]
fn from_outside(a: &mut dyn Run, b: &mut dyn Run) {
    let pool = global_pool();
    if let Some(guest) = pool.borrow_seat() {
        return guest.work(|here| forked(here, a, b, true));
    }
    let (mut first, mut second) = (Ok(()), Ok(()));
    pool.queue_both(&mut || first = catch(|| a.run(true)), &mut || {
        second = catch(|| b.run(true))
    });
    resume_first_panic(first, second);
}

/// The second arm of a plain join, which runs even if the first unwinds. Catching that panic instead
/// would keep the compiler from inlining a recursion.
struct RunAnyway<F: FnOnce(FnContext) -> R, R>(Option<F>);

impl<F: FnOnce(FnContext) -> R, R> RunAnyway<F, R> {
    #[inline(always)]
    fn run(mut self) -> R {
        let work = self.0.take().expect("it runs once");
        std::mem::forget(self);
        work(FnContext::new(false))
    }
}

impl<F: FnOnce(FnContext) -> R, R> Drop for RunAnyway<F, R> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn run_quietly<R>(work: impl FnOnce(FnContext) -> R) {
            discard(catch(|| drop(work(FnContext::new(false)))));
        }
        if let Some(work) = self.0.take() {
            run_quietly(work);
        }
    }
}
