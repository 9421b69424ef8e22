//! `par_bridge`, on sources that are quick, slow, or fed by their own items.

use super::sources::{numbers, scramble};
use crate::{Case, Contender, race, with};
use std::sync::mpsc;

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (label, len) in [("100", 100), ("10k", 10_000), ("1M", 1_000_000)] {
        cases.push(items::<2>(format!("cheap items {label}"), len));
    }
    let name = |rounds| format!("{rounds} rounds an item 10k");
    cases.extend([
        items::<30>(name(30), 10_000),
        items::<100>(name(100), 10_000),
        items::<300>(name(300), 10_000),
        items::<3000>(name(3000), 10_000),
        Case::new("bridge", "slow source 10k", slow_source),
    ]);
    for threads in [2, 32] {
        for (shape, children) in [("chain", 1), ("tree", 2)] {
            for rounds in [2, 3000] {
                let name = format!("self-fed {shape}, {rounds} rounds, {threads} threads");
                let prepare = move || self_fed(threads, children, rounds);
                cases.push(Case::new("bridge", name, prepare));
            }
        }
    }
    cases
}

fn items<const ROUNDS: u32>(name: String, len: usize) -> Case {
    Case::new("bridge", name, move || {
        let work = |&item: &u64| scramble(item, ROUNDS);
        race!(
            numbers(len),
            |items| items.iter().map(work).sum::<u64>(),
            items.iter().par_bridge().map(work).sum::<u64>()
        )
    })
}

fn slow_source() -> Vec<Contender> {
    let work = |&item: &u64| scramble(item, 200);
    race!(
        numbers(10_000),
        |items| items.iter().map(work).sum::<u64>(),
        items.iter().map(work).par_bridge().sum::<u64>()
    )
}

/// A crawl: each item sends its children to the channel that the items come from.
fn self_fed(threads: usize, children: u64, rounds: u32) -> Vec<Contender> {
    const LEN: u64 = 2000;
    let crawl = move || {
        let (sender, receiver) = mpsc::channel();
        sender.send(0).unwrap();
        let visit = move |node: u64| {
            let found = std::hint::black_box(scramble(node, rounds));
            for child in children * node + 1..(children * (node + 1) + 1).min(LEN) {
                sender.send(child).unwrap();
            }
            found
        };
        (receiver.into_iter().take(LEN as usize), visit)
    };
    macro_rules! on {
        ($library:ident) => {{
            let builder = $library::ThreadPoolBuilder::new().num_threads(threads);
            let pool = builder.build().unwrap();
            Contender::new(stringify!($library), move || {
                let (nodes, visit) = crawl();
                pool.install(|| with!($library, nodes.par_bridge().map(visit).sum::<u64>()))
            })
        }};
    }
    let sequential = Contender::new("sequential", move || {
        let (nodes, visit) = crawl();
        nodes.map(visit).sum::<u64>()
    });
    vec![sequential, on!(tine), on!(rayon)]
}
