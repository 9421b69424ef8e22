//! Random programs into each kind of consumer.

use super::erased::Erased;
use super::foreign::FirstMultiple;
use super::lib::prelude::*;
use super::program::{Program, Visit};
use super::shapes::{Shape, multiple, push};
use super::{IS_RAYON, mix, pools};
use crate::seeds::{OnFailure, for_seeds};
use rand::prelude::*;

/// Runs `check` on a random program, in each kind of pool. It also gets a small random number.
pub fn on_a_program(random: &mut StdRng, shapes: &[Shape], check: fn(&Program, usize)) {
    let (depth, room) = (
        random.random_range(1..=4),
        *[10, 100, 1500].choose(random).unwrap(),
    );
    let program = Program::random(random, shapes, depth, room);
    if program.is_beyond_library() {
        return;
    }
    let n = *[1, 2, 5, 7, 30, 500].choose(random).unwrap();
    for pool in pools(random) {
        let _context = OnFailure(|| format!("{program:?}, with {n}, on {pool:?}"));
        pool.install(|| check(&program, n));
    }
}

/// A consumer for each way that items can be gathered, or a loop stopped.
#[derive(Clone, Copy, Debug)]
enum End {
    Vector,
    Reduce,
    First,
    Last,
    Fallible,
    Foreign,
}

const ENDS: [End; 6] = [
    End::Vector,
    End::Reduce,
    End::First,
    End::Last,
    End::Fallible,
    End::Foreign,
];

struct Check<'a>(End, &'a Program, usize);

impl Visit for Check<'_> {
    type Output = ();

    fn visit(self, items: impl ParallelIterator<Item = u64>) {
        let Check(end, program, n) = self;
        let _context = OnFailure(|| format!("into {end:?}"));
        let (mut model, is_hit) = (program.items.iter().copied(), multiple(n));
        match end {
            End::Vector => {
                let mut vector = vec![0; n % 2];
                vector.par_extend(items);
                assert_eq!(vector[n % 2..], program.items);
            }
            End::Reduce => assert_eq!(
                items.fold(Vec::new, push).reduce(Vec::new, concat),
                program.items
            ),
            End::First => assert_eq!(items.find_first(is_hit), model.find(is_hit)),
            End::Last => assert_eq!(items.find_last(is_hit), model.rfind(is_hit)),
            End::Fallible => same_outcome(items.map(failing(n)).collect(), model.collect(), n),
            End::Foreign if program.all_heed() => {
                assert_eq!(
                    items.drive_unindexed(FirstMultiple::of(n as u64)),
                    model.find(is_hit)
                );
            }
            End::Foreign => {}
        }
    }
}

fn concat(mut left: Vec<u64>, right: Vec<u64>) -> Vec<u64> {
    left.extend(right);
    left
}

pub fn failing(n: usize) -> impl Fn(u64) -> Result<u64, u64> + Copy {
    move |item| {
        if multiple(n)(&item) {
            Err(item)
        } else {
            Ok(item)
        }
    }
}

/// Tine gives the first error, and rayon any.
pub fn same_outcome(outcome: Result<Vec<u64>, u64>, items: Vec<u64>, n: usize) {
    match outcome {
        Err(error) if IS_RAYON => assert!(items.contains(&error) && multiple(n)(&error)),
        _ => assert_eq!(outcome, items.into_iter().map(failing(n)).collect()),
    }
}

#[test]
fn erased_chains_give_the_sequential_result() {
    for_seeds(600, |random| {
        on_a_program(random, Shape::ALL, |program, n| {
            for end in ENDS {
                Check(end, program, n).visit(Erased::<false>(program));
            }
        })
    });
}

#[test]
fn fused_chains_give_the_sequential_result() {
    for_seeds(400, |random| {
        on_a_program(random, Shape::FUSED, |program, n| {
            for end in ENDS {
                program.visit_fused(Check(end, program, n));
            }
        })
    });
}

#[test]
fn reductions_keep_order_and_ties() {
    for_seeds(150, |random| {
        on_a_program(random, Shape::ALL, |program, n| {
            let (items, model) = (Erased::<false>(program), || program.items.iter().copied());
            let key = |item: &u64| item % n as u64;
            assert_eq!(items.count(), model().count());
            assert_eq!(items.sum::<u64>(), model().sum());
            assert_eq!(items.min_by_key(key), model().min_by_key(key));
            assert_eq!(items.max_by_key(key), model().max_by_key(key));
            assert_eq!(items.reduce_with(|_, later| later), model().next_back());
            let runs = items.try_fold(Vec::new, |run, item| Ok(push(run, failing(n)(item)?)));
            let outcome = runs.try_reduce(Vec::new, |left, right| Ok(concat(left, right)));
            same_outcome(outcome, program.items.clone(), n);
        })
    });
}

#[test]
fn methods_without_an_order_give_a_possible_result() {
    for_seeds(150, |random| {
        on_a_program(random, Shape::ALL, |program, n| {
            let (items, all, is_hit) = (Erased::<false>(program), &program.items, multiple(n));
            let some_of_all = |kept: Vec<u64>| {
                let mut rest = all.iter();
                assert!(kept.iter().all(|item| rest.any(|next| next == item)));
                kept
            };
            let has_hit = all.iter().any(is_hit);
            assert_eq!(items.any(|item| is_hit(&item)), has_hit);
            let found = items.find_any(is_hit);
            assert_eq!(
                found.is_some_and(|hit| is_hit(&hit) && all.contains(&hit)),
                has_hit
            );
            assert_eq!(
                some_of_all(items.take_any(n).collect()).len(),
                all.len().min(n)
            );
            assert_eq!(
                some_of_all(items.skip_any(n).collect()).len(),
                all.len().saturating_sub(n)
            );
            let before = some_of_all(items.take_any_while(|item| !is_hit(item)).collect());
            assert!(!before.iter().any(is_hit) && (has_hit || before == *all));
            let before = some_of_all(
                items
                    .map(|item| failing(n)(item).ok())
                    .while_some()
                    .collect(),
            );
            assert!(!before.iter().any(is_hit) && (has_hit || before == *all));
            let after = some_of_all(items.skip_any_while(|item| !is_hit(item)).collect());
            let hits = |items: &[u64]| items.iter().copied().filter(is_hit).fold(1, mix);
            assert_eq!((hits(&after), after.is_empty()), (hits(all), !has_hit));
        })
    });
}

#[test]
fn indexed_consumers_give_the_sequential_result() {
    for_seeds(200, |random| {
        on_a_program(random, Shape::INDEXED, |program, n| {
            let (items, all) = (Erased::<true>(program), &program.items);
            let is_hit = |item| multiple(n)(&item);
            assert_eq!(
                items.position_first(is_hit),
                all.iter().copied().position(is_hit)
            );
            assert_eq!(
                items.position_last(is_hit),
                all.iter().copied().rposition(is_hit)
            );
            let other = Vec::from_iter(
                all.iter()
                    .map(|&item| if is_hit(item) { item ^ 1 } else { item }),
            );
            assert_eq!(items.cmp(other.clone()), all.cmp(&other));
            let (mut left, mut right) = (vec![1; n], vec![2]);
            items.collect_into_vec(&mut left);
            assert_eq!(left, *all);
            items
                .map(|item| (item / 8, item % 8))
                .unzip_into_vecs(&mut left, &mut right);
            assert_eq!(
                (left, right),
                all.iter().map(|item| (item / 8, item % 8)).unzip()
            );
        })
    });
}
