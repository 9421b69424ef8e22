//! Each task has a number, and perhaps a name, wherever it ends up.

use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::mpsc;
use std::time::Duration;
use tine::executor::*;
use tine::prelude::*;
use tine::task::{CancelToken, Identity};

fn current() -> String {
    Identity::current().map_or("none".into(), |identity| identity.to_string())
}

/// Logs each hook's call, with the identity that it sees.
fn logged(builder: Builder, log: &Log<String>) -> ThreadPoolExecutor {
    let [before, after, discarded] = [(); 3].map(|()| log.writer());
    builder
        .before_task(move || before(format!("before {}", current())))
        .after_task(move |_, _| after(format!("after {}", current())))
        .on_discard(move |_| discarded(format!("discarded {}", current())))
        .build()
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() })]

    #[test]
    fn tasks_and_hooks_see_the_order_of_submission(tasks in prop::collection::vec((prop::option::of(".{0,5}"), 0..3, any::<bool>()), 0..20)) {
        let (log, mut expected) = (Log::new(), Vec::new());
        let pool = logged(sized(1, 1, Queue::Unbounded), &log);
        for (number, (name, way, panics)) in (1..).zip(tasks) {
            let write = log.writer();
            let task = move || {
                write(format!("in {}", current()));
                panics.then(fail);
            };
            let permit = || block_on(pool.reserve()).unwrap();
            let handle = match (name.as_deref(), way) {
                (None, 0) => pool.execute(task).map(|()| None),
                (None, 1) => pool.submit(task).map(Some),
                (None, _) => permit().execute(task).map(|()| None),
                (Some(name), 0) => pool.named(name).execute(task).map(|()| None),
                (Some(name), 1) => pool.named(name).submit(task).map(Some),
                (Some(name), _) => permit().named(name).submit(task).map(Some),
            };
            if let Some(identity) = handle.unwrap().as_ref().map(|handle| handle.identity().unwrap()) {
                assert_eq!((identity.number(), identity.name()), (number, name.as_deref()));
            }
            let shown = format!("#{number}{}", name.map_or(String::new(), |name| format!(" {name}")));
            expected.extend(["before", "in", "after"].map(|when| format!("{when} {shown}")));
        }
        finish(&pool);
        assert_eq!(log.entries(), expected);
    }
}

#[test]
fn the_discard_hook_sees_the_task_that_is_dropped() {
    let log = Log::new();
    let builder = sized(1, 1, Queue::Bounded(1)).rejection(Rejection::DiscardOldest);
    let pool = logged(builder, &log);
    let gate = occupy(&pool, 1);
    pool.named("old").execute(|| ()).unwrap();
    pool.execute(|| ()).unwrap();
    pool.named("new").submit(|| ()).unwrap().cancel();
    let entries = log.entries();
    gate.open();
    let expected = ["discarded #2 old", "discarded #3", "discarded #4 new"];
    assert_eq!(entries[1..], expected);
}

#[test]
fn a_task_that_is_handed_back_keeps_its_identity() {
    let ((sender, rejected), log) = (mpsc::channel(), Log::new());
    let keep = Rejection::custom(move |task| sender.send(task).unwrap());
    let pool = sized(1, 1, Queue::Bounded(2)).rejection(keep);
    let pool = pool.build().unwrap();
    let task = || {
        let write = log.writer();
        move || write(current())
    };
    let gate = occupy(&pool, 1);
    pool.execute(task()).unwrap();
    pool.named("queued").submit(task()).unwrap();
    pool.named("late").execute(task()).unwrap();
    let mut tasks = pool.shutdown_now();
    gate.open();
    tasks.push(rejected.recv().unwrap());
    let shown = Vec::from_iter(tasks.iter().map(|task| task.identity().to_string()));
    assert_eq!(shown, ["#2", "#3 queued", "#4 late"]);
    tasks.into_iter().for_each(Task::run);
    assert_eq!((log.entries(), current()), (shown, "none".into()));
}

#[test]
fn a_refused_task_takes_no_number() {
    let pool = sized(1, 1, Queue::HandOff).build().unwrap();
    let gate = occupy(&pool, 1);
    assert!(pool.named("refused").execute(|| ()).is_err());
    gate.open();
    let permit = block_on(pool.reserve()).unwrap();
    assert_eq!(result(permit.submit(current).unwrap()).unwrap(), "#2");
}

#[test]
fn a_periodic_task_keeps_its_number() {
    let (timers, (sender, runs)) = (ScheduledExecutor::new(1).unwrap(), mpsc::channel());
    let (tick, [a, b]) = (Duration::from_micros(100), [sender.clone(), sender]);
    let rate = timers.named("rate");
    (rate.schedule_at_fixed_rate(tick, tick, MissedTicks::Skip, move || _ = a.send(current())))
        .unwrap();
    assert!(runs.iter().take(3).all(|run| run == "#1 rate"));
    let delay = timers.named("delay");
    (delay.schedule_with_fixed_delay(tick, tick, move || _ = b.send(current()))).unwrap();
    let others = runs.iter().filter(|run| run != "#1 rate");
    assert!(others.take(3).all(|run| run == "#2 delay"));
    let once = timers.named("once").schedule(tick, current).unwrap();
    assert_eq!(result(once).unwrap(), "#3 once");
}

#[test]
fn a_tasks_parallel_work_sees_it_in_both_kinds_of_pool() {
    for is_open in [true, false] {
        let pool = tine::ThreadPoolBuilder::new().num_threads(3);
        let pool = pool.caller_runs(is_open).build().unwrap();
        let sees_it = |_| current() == "#1 loop";
        let task = move || pool.install(|| (0..5000).into_par_iter().all(sees_it));
        let executor = ThreadPoolExecutor::single();
        assert!(result(executor.named("loop").submit(task).unwrap()).unwrap());
    }
}

#[test]
fn a_hook_on_another_tasks_thread_leaves_that_tasks_token_and_identity() {
    let log = Log::new();
    let write = log.writer();
    let hook = move |_| write((current(), CancelToken::current().is_cancelled()));
    let builder = sized(1, 1, Queue::HandOff).rejection(Rejection::Discard);
    let full = builder.on_discard(hook).build().unwrap();
    let (gate, outer, write) = (occupy(&full, 1), ThreadPoolExecutor::single(), log.writer());
    let submitter = move || {
        eventually(|| CancelToken::current().is_cancelled());
        full.named("inner").execute(|| ()).unwrap();
        write((current(), true));
        gate.open();
    };
    outer.named("outer").execute(submitter).unwrap();
    outer.shutdown_now();
    drop(outer);
    let expected = [("#2 inner".into(), true), ("#1 outer".into(), true)];
    assert_eq!(log.entries(), expected);
}
