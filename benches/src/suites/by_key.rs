//! `reduce_by_key` and `group_by_key`, beside the three ways to do it with rayon.

use crate::inputs::numbers;
use crate::{Case, Contender, with};
use dashmap::DashMap;
use std::collections::HashMap;
use std::rc::Rc;

const LEN: usize = 4_000_000;

type Pairs = [(u64, u64)];

/// Runs `work` on the shared input.
fn on<R>(
    name: &'static str,
    pairs: &Rc<Vec<(u64, u64)>>,
    work: impl Fn(&Pairs) -> R + 'static,
) -> Contender {
    let pairs = pairs.clone();
    Contender::new(name, move || work(&pairs))
}

/// The best of these is the one to beat. Under `dashmap`, a key's values meet in no order.
fn idioms<T: Default + Send + Sync + 'static>(
    pairs: &Rc<Vec<(u64, u64)>>,
    add: impl Fn(&mut T, u64) + Copy + Send + Sync + 'static,
    merge: impl Fn(&mut T, T) + Copy + Send + Sync + 'static,
) -> Vec<Contender> {
    use rayon::prelude::*;
    let fold_and_merge = move |pairs: &Pairs| {
        let maps = (pairs.par_iter()).fold(HashMap::<u64, T>::new, |mut map, &(key, value)| {
            add(map.entry(key).or_default(), value);
            map
        });
        maps.reduce_with(|mut left, right| {
            for (key, total) in right {
                merge(left.entry(key).or_default(), total);
            }
            left
        })
    };
    let sort = move |pairs: &Pairs| {
        let mut sorted: Vec<_> = pairs.par_iter().copied().collect();
        sorted.par_sort_by_key(|pair| pair.0);
        let total = |group: &Pairs| {
            let mut total = T::default();
            group.iter().for_each(|pair| add(&mut total, pair.1));
            (group[0].0, total)
        };
        let groups = sorted.par_chunk_by(|a, b| a.0 == b.0);
        groups.map(total).collect::<Vec<_>>()
    };
    let shared = move |pairs: &Pairs| {
        let map = DashMap::<u64, T>::new();
        (pairs.par_iter()).for_each(|&(key, value)| add(&mut map.entry(key).or_default(), value));
        map
    };
    vec![
        on("rayon", pairs, fold_and_merge),
        on("rayon-sort", pairs, sort),
        on("dashmap", pairs, shared),
    ]
}

fn sums(pairs: &Rc<Vec<(u64, u64)>>) -> Vec<Contender> {
    let add = |total: &mut u64, value| *total += value;
    let mut contenders = idioms(pairs, add, add);
    contenders.push(on("tine", pairs, |pairs| {
        with!(tine, pairs.par_iter().copied().reduce_by_key(|a, b| a + b))
    }));
    contenders
}

fn groups(pairs: &Rc<Vec<(u64, u64)>>) -> Vec<Contender> {
    let mut contenders = idioms(pairs, Vec::push, Vec::extend);
    contenders.push(on("tine", pairs, |pairs| {
        with!(tine, pairs.par_iter().copied().group_by_key())
    }));
    contenders
}

/// The chance of the key `k`, below a million, is about in proportion to `1 / k`.
fn zipf(random: u64) -> u64 {
    1e6_f64.powf(random as f64 / f64::from(u32::MAX)) as u64
}

pub fn cases() -> Vec<Case> {
    let spreads = [
        ("100 keys", (|random| random % 100) as fn(u64) -> u64),
        ("a million keys", |random| random % 1_000_000),
        ("Zipf", zipf),
    ];
    let mut cases = Vec::new();
    for (spread, key_of) in spreads {
        let pairs = move || Rc::new(numbers(LEN).into_iter().map(key_of).zip(0..).collect());
        let name = |method| format!("{method}, {spread}");
        cases.push(Case::new("by key", name("reduce_by_key"), move || {
            sums(&pairs())
        }));
        cases.push(Case::new("by key", name("group_by_key"), move || {
            groups(&pairs())
        }));
    }
    cases
}
