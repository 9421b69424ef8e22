//! Scopes and detached spawns.

use crate::inputs::burn;
use crate::{Case, race};
use std::hint::black_box;
use std::sync::mpsc;

macro_rules! spawn_all {
    ($scope:path, $spawn:ident, $tasks:expr, $rounds:expr) => {{
        let mut slots = vec![0; $tasks];
        $scope(|scope| {
            slots
                .iter_mut()
                .for_each(|slot| scope.$spawn(move |_| *slot = burn($rounds)))
        });
        slots
    }};
}

fn tree(depth: u32) -> u64 {
    match depth {
        0 => black_box(1),
        _ => tree(depth - 1) + tree(depth - 1),
    }
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (tasks, rounds) in [(8, 4), (50_000, 4), (2_000, 1_000), (64, 20_000)] {
        let in_turn = |&(tasks, rounds): &(usize, u64)| {
            (0..tasks)
                .map(|_| burn(black_box(rounds)))
                .collect::<Vec<_>>()
        };
        let mut add = |name, prepare: Box<dyn Fn() -> _>| {
            cases.push(Case::new(
                "tasks",
                format!("{name}, {tasks} of {rounds} ns"),
                prepare,
            ))
        };
        let input = (tasks, rounds);
        add(
            "scope",
            Box::new(move || {
                race!(
                    input,
                    |&job| in_turn(&job),
                    spawn_all!(lib::scope, spawn, job.0, job.1)
                )
            }),
        );
        add(
            "scope_fifo",
            Box::new(move || {
                race!(
                    input,
                    |&job| in_turn(&job),
                    spawn_all!(lib::scope_fifo, spawn_fifo, job.0, job.1)
                )
            }),
        );
        add(
            "in_place_scope",
            Box::new(move || {
                race!(
                    input,
                    |&job| in_turn(&job),
                    spawn_all!(lib::in_place_scope, spawn, job.0, job.1)
                )
            }),
        );
        add(
            "spawn",
            Box::new(move || {
                race!(input, |&job| in_turn(&job), {
                    let (sender, done) = mpsc::channel::<()>();
                    for sender in std::iter::repeat_n(sender, job.0) {
                        lib::spawn(move || drop((black_box(burn(job.1)), sender)));
                    }
                    done.recv()
                })
            }),
        );
    }
    cases.push(Case::new("tasks", "scope, a tree of 65535 spawns", || {
        race!(15, |&depth| tree(depth), {
            fn grow(scope: &lib::Scope<'_>, depth: u32) {
                for _ in 0..2 * depth.min(1) {
                    scope.spawn(move |scope| grow(scope, depth - 1));
                }
            }
            lib::scope(|scope| grow(scope, depth))
        })
    }));
    cases.push(Case::new(
        "tasks",
        "scope, 50000 closures of 96 bytes",
        || {
            race!(
                [1_u64; 12],
                |&words| (0..50_000).for_each(|_| _ = black_box(words)),
                {
                    let task = move |_: &lib::Scope<'_>| _ = black_box(words);
                    lib::scope(|scope| (0..50_000).for_each(|_| scope.spawn(task)))
                }
            )
        },
    ));
    cases
}
