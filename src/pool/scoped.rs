//! The borrowing rules of scopes, in one place for all their kinds.

use crate::scheduler::{Group, Job, Order, Pool};
use std::marker::PhantomData;

/// A group whose jobs may borrow anything that outlives `'scope`.
pub(super) struct Scoped<'scope> {
    group: Group,
    /// Invariant, or a job could borrow for a shorter time than the scope lasts.
    _scope: PhantomData<fn(&'scope ()) -> &'scope ()>,
}

impl Scoped<'_> {
    /// # Safety
    /// As for [`Group::new`].
    unsafe fn new(pool: &Pool, order: Order) -> Self {
        Scoped {
            // SAFETY: the caller's promise.
            group: unsafe { Group::new(pool, order) },
            _scope: PhantomData,
        }
    }
}

/// A public scope type. It is made only by [`Kind::open`], which lends it out by reference.
pub(super) trait Kind<'scope>: Sync + Sized + 'scope {
    const ORDER: Order;

    fn wrap(scoped: Scoped<'scope>) -> Self;

    fn scoped(&self) -> &Scoped<'scope>;

    /// Runs `body` on this thread, and waits for the jobs that it and they spawn in `pool`.
    #[inline]
    fn open<R>(pool: &Pool, body: impl FnOnce(&Self) -> R) -> R {
        // SAFETY: it is run below, and only `body` and the jobs can reach it.
        let scope = Self::wrap(unsafe { Scoped::new(pool, Self::ORDER) });
        let (mut body, mut result) = (Some(body), None);
        let group = scope.group();
        group.run(&mut || result = body.take().map(|body| body(&scope)));
        result.expect("the body has run")
    }

    /// Like `open`, but `body` runs on one of the pool's seats.
    #[inline]
    fn open_in_pool<R: Send>(pool: &Pool, body: impl FnOnce(&Self) -> R + Send) -> R {
        let (mut body, mut result) = (Some(body), None);
        pool.seated_if_possible(&mut || {
            // SAFETY: as in `open`.
            let scope = Self::wrap(unsafe { Scoped::new(pool, Self::ORDER) });
            let group = scope.group();
            group.run_in_pool(&mut || result = body.take().map(|body| body(&scope)));
        });
        result.expect("the body has run")
    }

    #[inline]
    fn group<'a>(&'a self) -> &'a Group
    where
        'scope: 'a,
    {
        &self.scoped().group
    }

    /// Hands `deliver` the scope's group and a job for it, which must run before the group is done.
    #[inline]
    fn send<R>(
        &self,
        body: impl FnOnce(&Self) + Send + 'scope,
        deliver: impl FnOnce(&Group, Job) -> R,
    ) -> R {
        // SAFETY: `open` waits for the job, and `'scope` outlives that call.
        deliver(self.group(), unsafe { Job::borrowing(move || body(self)) })
    }
}
