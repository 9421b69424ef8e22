//! Programs that rely on rayon's closures running on its workers, without saying so.

use rayon::prelude::*;
use std::cell::{Cell, RefCell};
use std::process::Command;
use std::thread;
use tokio::runtime::{Builder, Handle};

fn in_async_task<R>(work: impl FnOnce() -> R) -> R {
    let runtime = Builder::new_current_thread().build().unwrap();
    runtime.block_on(async { work() })
}

#[test]
fn items_may_send_blockingly_from_an_async_task() {
    let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
    let reader = thread::spawn(move || std::iter::from_fn(|| receiver.blocking_recv()).sum());
    let send = move |item: u32| sender.blocking_send(item).unwrap();
    in_async_task(|| (1..=100).into_par_iter().for_each(send));
    assert_eq!(reader.join().ok(), Some(5050_u32));
}

#[test]
fn items_may_block_on_a_future_from_an_async_task() {
    let total: u32 = in_async_task(|| {
        let runtime = Handle::current();
        let fetch = |item: u32| runtime.block_on(async { item });
        let (a, b) = rayon::join(|| fetch(1), || fetch(2));
        a + b + (3..=100).into_par_iter().map(fetch).sum::<u32>()
    });
    assert_eq!(total, 5050);
}

#[test]
fn items_do_not_see_the_callers_thread_locals() {
    thread_local!(static NOTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    let wipe = || NOTES.with_borrow_mut(Vec::clear);
    NOTES.set(vec![7]);
    for len in [2, 10_000] {
        (0..len).into_par_iter().for_each(|_| wipe());
        (0..len).par_bridge().for_each(|_| wipe());
    }
    rayon::join(wipe, wipe);
    rayon::scope(|scope| scope.spawn(|_| wipe()));
    rayon::ThreadPoolBuilder::new()
        .build()
        .unwrap()
        .install(wipe);
    assert_eq!(NOTES.take(), [7]);
}

#[test]
fn a_broadcast_gathers_every_thread_local() {
    thread_local!(static SUM: Cell<u32> = const { Cell::new(0) });
    (1..=100)
        .into_par_iter()
        .for_each(|item| SUM.set(SUM.get() + item));
    assert_eq!(rayon::broadcast(|_| SUM.take()).iter().sum::<u32>(), 5050);
}

/// Runs the test that calls it again, with only these variables, and says whether this is that run.
fn rerun_with(variables: &[(&str, &str)]) -> bool {
    if std::env::var_os("IS_RERUN").is_some() {
        return true;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]);
    command.env_clear().env("IS_RERUN", "1");
    let printed = command
        .envs(variables.iter().copied())
        .output()
        .unwrap()
        .stdout;
    let printed = String::from_utf8(printed).unwrap();
    assert!(printed.contains("ok. 1 passed"), "{printed}");
    false
}

#[test]
fn the_environment_opens_the_global_pool() {
    if rerun_with(&[("TINE_CALLER_RUNS", "1"), ("RAYON_NUM_THREADS", "3")]) {
        let id = || thread::current().id();
        assert_eq!(rayon::join(id, || ()).0, id());
        assert_eq!(rayon::broadcast(|context| context.index()), [0, 1, 2]);
    }
}

#[test]
fn the_old_variable_sets_the_size() {
    if rerun_with(&[("RAYON_RS_NUM_CPUS", "5")]) {
        assert_eq!(rayon::current_num_threads(), 5);
    }
}

#[test]
fn the_old_variable_yields_to_the_new() {
    if rerun_with(&[("RAYON_RS_NUM_CPUS", "5"), ("RAYON_NUM_THREADS", "3")]) {
        assert_eq!(rayon::current_num_threads(), 3);
    }
}
