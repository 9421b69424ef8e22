//! Carrying the caller's `tracing` span to other threads. Without that feature, none of this is code.

pub(crate) use imp::{Trace, stolen};

/// `work`, to be run in the span that is current now.
#[inline(always)]
pub(crate) fn traced<R>(work: impl FnOnce() -> R) -> impl FnOnce() -> R {
    #[cfg(feature = "tracing")]
    let work = {
        let trace = Trace::current();
        move || trace.enter(work)
    };
    work
}

#[cfg(feature = "tracing")]
mod imp {
    use crate::unwind::{catch, discard};
    use tracing::{Span, dispatcher};

    pub(crate) struct Trace(Span);

    impl Trace {
        pub(crate) fn current() -> Trace {
            Trace(Span::current())
        }

        pub(crate) fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
            let _subscriber = self.adopt_subscriber();
            self.0.in_scope(work)
        }

        /// The span's subscriber may be the default on its own thread only.
        fn adopt_subscriber(&self) -> Option<dispatcher::DefaultGuard> {
            (self.0).with_subscriber(|(_, its)| dispatcher::set_default(its))
        }
    }

    impl Drop for Trace {
        fn drop(&mut self) {
            // A span that closes releases its parent through the default subscriber.
            let _subscriber = self.adopt_subscriber();
            self.0 = Span::none();
        }
    }

    /// Runs stolen work in a span of its own. The scheduler cannot take a subscriber's panic.
    pub(crate) fn stolen<R>(work: impl FnOnce() -> R) -> R {
        let span = catch(|| {
            let span = tracing::trace_span!(target: "tine", "stolen");
            // A waiter is in the caller's span already, which a second entry would not make current.
            (
                Span::current().is_none().then(|| span.clone().entered()),
                span,
            )
        });
        let result = work();
        discard(span);
        result
    }
}

#[cfg(not(feature = "tracing"))]
mod imp {
    pub(crate) struct Trace;

    impl Trace {
        #[inline(always)]
        pub(crate) fn current() -> Trace {
            Trace
        }

        #[inline(always)]
        pub(crate) fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
            work()
        }
    }

    #[inline(always)]
    pub(crate) fn stolen<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
