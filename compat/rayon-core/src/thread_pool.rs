//! tine's `ThreadPool`, less the methods that rayon lacks.

use std::fmt;
use tine::{BroadcastContext, Scope, ScopeFifo, Yield};

/// A pool apart from the global one.
///
/// It wraps [`tine::ThreadPool`], whose `submit` or `stats` would hide a method of that name in a
/// program's own trait.
///
/// ```
/// let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
/// assert_eq!(pool.install(rayon_core::current_num_threads), 3);
/// ```
#[repr(transparent)]
pub struct ThreadPool(pub(crate) tine::ThreadPool);

macro_rules! forward {
    ($($name:ident[$($generics:tt)*]($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("See [`tine::ThreadPool::", stringify!($name), "`], which has an example.")]
        #[inline]
        pub fn $name<$($generics)*>(&self, $($argument: $kind),*) $(-> $result)? {
            self.0.$name($($argument),*)
        }
    )*};
}

impl ThreadPool {
    pub(crate) fn from_ref(pool: &tine::ThreadPool) -> &ThreadPool {
        // SAFETY: `ThreadPool` is a transparent wrapper, with no invariant of its own.
        unsafe { &*std::ptr::from_ref(pool).cast() }
    }

    forward! {
        install[OP: FnOnce() -> R + Send, R: Send](op: OP) -> R;
        join[A: FnOnce() -> RA + Send, B: FnOnce() -> RB + Send, RA: Send, RB: Send]
            (a: A, b: B) -> (RA, RB);

        scope['scope, OP: FnOnce(&Scope<'scope>) -> R + Send, R: Send](op: OP) -> R;
        scope_fifo['scope, OP: FnOnce(&ScopeFifo<'scope>) -> R + Send, R: Send](op: OP) -> R;
        in_place_scope['scope, OP: FnOnce(&Scope<'scope>) -> R, R](op: OP) -> R;
        in_place_scope_fifo['scope, OP: FnOnce(&ScopeFifo<'scope>) -> R, R](op: OP) -> R;

        spawn[OP: FnOnce() + Send + 'static](op: OP);
        spawn_fifo[OP: FnOnce() + Send + 'static](op: OP);
        broadcast[OP: Fn(BroadcastContext<'_>) -> R + Sync, R: Send](op: OP) -> Vec<R>;
        spawn_broadcast[OP: Fn(BroadcastContext<'_>) + Send + Sync + 'static](op: OP);

        current_num_threads[]() -> usize;
        current_thread_index[]() -> Option<usize>;
        current_thread_has_pending_tasks[]() -> Option<bool>;
        yield_now[]() -> Option<Yield>;
        yield_local[]() -> Option<Yield>;
    }
}

impl fmt::Debug for ThreadPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
