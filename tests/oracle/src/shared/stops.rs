//! Loops that stop early, with a count of what they take from their source.

use super::lib::iter::Either;
use super::lib::{self, prelude::*};
use super::{SIZES, pools, pools_of, stall};
use crate::seeds::{OnFailure, for_seeds};
use rand::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

const WAYS: u32 = 9;

/// Gives each item that it gets to `goes_on`, and stops when that says no. Returns whether it did.
fn stop(
    way: u32,
    items: impl ParallelIterator<Item = u64>,
    goes_on: &(dyn Fn(u64) -> bool + Sync),
) -> bool {
    let items = items.map(|item| goes_on(item).then_some(()));
    let met_stop = AtomicU64::new(0);
    let note = |item: &Option<()>| _ = met_stop.fetch_or(item.is_none().into(), SeqCst);
    match way {
        0 => return items.try_for_each(|item| item).is_none(),
        1 => return items.find_any(Option::is_none).is_some(),
        2 => return items.find_first(Option::is_none).is_some(),
        3 => return items.try_reduce_with(|(), ()| Some(())) == Some(None),
        4 => return items.collect::<Option<Vec<_>>>().is_none(),
        5 => return items.filter(Option::is_none).take_any(1).count() == 1,
        6 => {
            return items
                .try_fold(|| (), |(), item| item)
                .try_reduce(|| (), |(), ()| Some(()))
                .is_none();
        }
        7 => items.inspect(note).while_some().for_each(drop),
        _ => items
            .inspect(note)
            .take_any_while(Option::is_some)
            .for_each(drop),
    }
    met_stop.into_inner() == 1
}

#[test]
fn a_bridge_that_is_stopped_and_resumed_loses_no_item() {
    for_seeds(150, |random| {
        let (way, len) = (random.random_range(0..WAYS), random.random_range(0..3000));
        let period = random.random_range(20..400);
        for pool in pools(random) {
            let _context = OnFailure(|| format!("way {way}, on {pool:?}"));
            let (mut source, seen) = (0..len, Mutex::new(Vec::new()));
            let goes_on = |item| {
                stall(&item);
                seen.lock().unwrap().push(item);
                item % period != 0
            };
            while pool.install(|| stop(way, source.by_ref().par_bridge(), &goes_on)) {
                assert_eq!(seen.lock().unwrap().len() as u64, source.start);
            }
            let mut seen = seen.into_inner().unwrap();
            seen.sort_unstable();
            assert!(seen.into_iter().eq(0..len));
        }
    });
}

/// The numbers below `width * width`, or more, in order.
fn counting(way: u32, width: usize) -> impl ParallelIterator<Item = u64> {
    let (all, row) = ((0..width * width).into_par_iter(), move |at| {
        at * width..(at + 1) * width
    });
    let rows = (0..width).into_par_iter();
    let numbers = match way {
        0 => Either::Left(Either::Left(
            all.take(width).filter(|_| true).chain(width..width * width),
        )),
        1 => Either::Left(Either::Right(all.by_uniform_blocks(width))),
        2 => Either::Right(Either::Left(rows.flat_map(row))),
        _ => Either::Right(Either::Right(rows.flat_map_iter(row))),
    };
    numbers.map(|at| at as u64)
}

#[test]
fn a_loop_ends_soon_after_it_is_told_to() {
    for_seeds(200, |random| {
        let (way, source) = (random.random_range(0..WAYS), random.random_range(0..4));
        // Far too many to run, so a thread that does not stop shows as a hang.
        let width = *[30, 1 << (usize::BITS / 2 - 2)].choose(random).unwrap();
        let first = random.random_range(0..900);
        // New pools, so that a hang holds up no other test.
        for pool in pools_of(*SIZES.choose(random).unwrap()) {
            println!("way {way}, source {source}, width {width}, on {pool:?}");
            let pulled = AtomicU64::new(0);
            let goes_on = |item| {
                stall(&item);
                pulled.fetch_add(1, SeqCst);
                item != first
            };
            pool.install(|| {
                assert!(stop(way, counting(source, width), &goes_on));
                if lib::current_num_threads() == 1 {
                    assert_eq!(pulled.load(SeqCst), first + 1);
                }
            });
        }
    });
}
