//! The `tracing` feature.

use crate::support::*;
use ::tracing::span::{Attributes, Id};
use ::tracing::{Span, Subscriber, info_span};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use tine::executor::{ScheduledExecutor, ThreadPoolExecutor};
use tine::prelude::*;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

/// Counts the spans with this name that are open.
struct Open(&'static str, Arc<AtomicUsize>);

impl<S: Subscriber + for<'a> tracing_subscriber::registry::LookupSpan<'a>> Layer<S> for Open {
    fn on_new_span(&self, span: &Attributes<'_>, _: &Id, _: Context<'_, S>) {
        self.1
            .fetch_add((span.metadata().name() == self.0).into(), SeqCst);
    }

    fn on_close(&self, id: Id, context: Context<'_, S>) {
        self.1.fetch_sub(
            (context.metadata(&id).unwrap().name() == self.0).into(),
            SeqCst,
        );
    }
}

fn current() -> Option<&'static str> {
    Some(Span::current().metadata()?.name())
}

/// Runs `body` in a span `caller`, which must then close.
fn in_caller(body: impl FnOnce()) {
    let open = Arc::<AtomicUsize>::default();
    let subscriber = tracing_subscriber::registry().with(Open("caller", open.clone()));
    ::tracing::subscriber::with_default(subscriber, || info_span!("caller").in_scope(body));
    eventually(|| open.load(SeqCst) == 0);
}

#[test]
fn stolen_work_runs_in_the_callers_span_and_other_work_does_not() {
    for pool in both_kinds(3) {
        in_caller(|| {
            let meeting = Meeting::of(3);
            let item = |_| (meeting.attend(), current()).1;
            let seen: Vec<_> = pool.install(|| (0..3).into_par_iter().map(item).collect());
            assert_eq!(seen, [Some("caller"); 3]);
            let meeting = Meeting::of(2);
            let arm = || (meeting.attend(), current()).1;
            let inner = || info_span!("inner").in_scope(|| tine::join(arm, arm));
            assert_eq!(pool.install(inner), (Some("inner"), Some("inner")));
            let stolen = Meeting::of(2);
            let for_the_waiter = || {
                stolen.attend();
                let meeting = Meeting::of(3);
                let item = |_| (meeting.attend(), current()).1;
                (0..3).into_par_iter().map(item).collect::<Vec<_>>()
            };
            assert_eq!(
                pool.join(|| stolen.attend(), for_the_waiter).1,
                [Some("caller"); 3]
            );
            assert_eq!(
                panic_of(|| pool.join(arm, || arm().map(|_| fail("arm")))),
                "arm"
            );
        });
        let meeting = Meeting::of(3);
        let item = |_| (meeting.attend(), current() == Some("caller")).1;
        assert!(!pool.install(|| (0..3).into_par_iter().any(item)));
    }
}

#[test]
fn spawns_and_tasks_run_in_the_span_that_made_them() {
    let (pool, executor) = (pool(2), ThreadPoolExecutor::fixed(1));
    let scheduler = ScheduledExecutor::new(1).unwrap();
    in_caller(|| {
        let (sender, seen) = mpsc::channel();
        let report = || {
            let sender = sender.clone();
            move || sender.send(current()).unwrap()
        };
        pool.spawn(report());
        pool.spawn_fifo(report());
        executor.execute(report()).unwrap();
        executor.submit(report()).unwrap().join().unwrap();
        pool.submit(report()).join().unwrap();
        scheduler
            .schedule(Duration::from_millis(1), report())
            .unwrap()
            .join()
            .unwrap();
        assert_eq!(seen.iter().take(6).collect::<Vec<_>>(), [Some("caller"); 6]);
        pool.in_place_scope(|scope| info_span!("inner").in_scope(|| scope.spawn(|_| report()())));
        assert_eq!(seen.recv().unwrap(), Some("inner"));
    });
}
