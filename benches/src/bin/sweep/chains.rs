//! One short chain for each public source, adaptor and consumer.

use crate::data::Data;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hint::black_box;
use std::rc::Rc;
use tine::iter::Either;
use tine_benches::{Case, race};

/// Each entry is a name and a parallel chain, and then the sequential one if it reads differently.
macro_rules! chains {
    ($family:ident, $len:ident, $d:ident; $($name:literal: $parallel:expr $(, or $sequential:expr)?;)*) => {{
        let data = Rc::new(LazyCell::new(move || Data::new($len)));
        vec![$({
            let data = data.clone();
            Case::new($family, format!("{}, {}", $name, $len), move || {
                race!(data.clone(), |data| {
                    #[allow(unused_imports)]
                    use crate::in_turn::*;
                    let $d: &Data = data;
                    chains!(@first $($sequential,)? $parallel)
                }, {
                    let $d: &Data = data;
                    $parallel
                })
            })
        }),*]
    }};
    (@first $chosen:expr $(, $other:expr)?) => { $chosen };
}

/// `f` is the work on each item. Its results are below 2^32.
#[rustfmt::skip]
#[expect(clippy::map_flatten, clippy::unnecessary_to_owned, reason = "they mirror the parallel chains")]
pub fn cases(family: &'static str, len: usize, f: impl Fn(u64) -> u64 + Copy + Send + Sync + 'static) -> Vec<Case> {
    let g = move |item: &u64| f(*item);
    let odd = move |item: &u64| f(*item) % 2 == 1;
    let never = move |item: &u64| f(*item) == *item + (1 << 40);
    let first = move |part: &[u64]| part.first().map_or(0, g);
    let size = move |part: &str| f(part.len() as u64);
    let is_gap = |item: &u64| item.is_multiple_of(16);
    let pair = move |(a, b): (&u64, &u64)| f(a + b);
    let add = |a: u64, b: u64| a + b;
    let push = |mut bytes: Vec<u8>, item: u64| { bytes.push(item as u8); bytes };
    chains! { family, len, d;
        "range": (0..d.len as u64).into_par_iter().map(f).sum::<u64>();
        "inclusive range": (1..=d.len as u32).into_par_iter().map(|n| f(n.into())).sum::<u64>();
        "char range": ('\0'..char::from_u32(d.len as u32).unwrap_or(char::MAX)).into_par_iter().map(|c| f(c.into())).sum::<u64>();
        "slice": d.v.par_iter().map(g).sum::<u64>();
        "slice, mutable": { let mut v = d.v.clone(); v.par_iter_mut().for_each(|n| *n = f(*n)); v }, or { let mut v = d.v.clone(); v.iter_mut().for_each(|n| *n = f(*n)); v };
        "vec": d.v.clone().into_par_iter().map(f).sum::<u64>();
        "drain": d.v.clone().par_drain(1..).map(f).sum::<u64>(), or d.v.clone().drain(1..).map(f).sum::<u64>();
        "par_chunks": d.v.par_chunks(4).map(first).sum::<u64>(), or d.v.chunks(4).map(first).sum::<u64>();
        "par_chunks_exact": d.v.par_chunks_exact(4).map(first).sum::<u64>(), or d.v.chunks_exact(4).map(first).sum::<u64>();
        "par_rchunks": d.v.par_rchunks(4).map(first).sum::<u64>(), or d.v.rchunks(4).map(first).sum::<u64>();
        "par_chunks_mut": { let mut v = d.v.clone(); v.par_chunks_mut(4).for_each(|c| c[0] = f(c[0])); v }, or { let mut v = d.v.clone(); v.chunks_mut(4).for_each(|c| c[0] = f(c[0])); v };
        "par_windows": d.v.par_windows(3).map(first).sum::<u64>(), or d.v.windows(3).map(first).sum::<u64>();
        "par_array_windows": d.v.par_array_windows().map(|[a, b]| f(a ^ b)).sum::<u64>(), or d.v.windows(2).map(|w| f(w[0] ^ w[1])).sum::<u64>();
        "par_chunk_by": d.v.par_chunk_by(|a, b| a < b).map(first).sum::<u64>(), or d.v.chunk_by(|a, b| a < b).map(first).sum::<u64>();
        "slice par_split": d.v.par_split(is_gap).map(first).sum::<u64>(), or d.v.split(is_gap).map(first).sum::<u64>();
        "slice par_split_inclusive": d.v.par_split_inclusive(is_gap).map(first).sum::<u64>(), or d.v.split_inclusive(is_gap).map(first).sum::<u64>();
        "par_chars": d.text().par_chars().map(|c| f(c.into())).sum::<u64>(), or d.text().chars().map(|c| f(c.into())).sum::<u64>();
        "par_char_indices": d.text().par_char_indices().map(|(at, _)| f(at as u64)).sum::<u64>(), or d.text().char_indices().map(|(at, _)| f(at as u64)).sum::<u64>();
        "par_bytes": d.text().par_bytes().map(|b| f(b.into())).sum::<u64>(), or d.text().bytes().map(|b| f(b.into())).sum::<u64>();
        "par_encode_utf16": d.text().par_encode_utf16().map(|u| f(u.into())).sum::<u64>(), or d.text().encode_utf16().map(|u| f(u.into())).sum::<u64>();
        "par_lines": d.text().par_lines().map(size).sum::<u64>(), or d.text().lines().map(size).sum::<u64>();
        "par_split": d.text().par_split(' ').map(size).sum::<u64>(), or d.text().split(' ').map(size).sum::<u64>();
        "par_split_terminator": d.text().par_split_terminator(' ').map(size).sum::<u64>(), or d.text().split_terminator(' ').map(size).sum::<u64>();
        "par_split_whitespace": d.text().par_split_whitespace().map(size).sum::<u64>(), or d.text().split_whitespace().map(size).sum::<u64>();
        "par_split_ascii_whitespace": d.text().par_split_ascii_whitespace().map(size).sum::<u64>(), or d.text().split_ascii_whitespace().map(size).sum::<u64>();
        "par_matches": d.text().par_matches(char::is_lowercase).map(size).sum::<u64>(), or d.text().matches(char::is_lowercase).map(size).sum::<u64>();
        "par_match_indices": d.text().par_match_indices(' ').map(|(at, _)| f(at as u64)).sum::<u64>(), or d.text().match_indices(' ').map(|(at, _)| f(at as u64)).sum::<u64>();
        "HashMap": d.std().hash_map.par_iter().map(pair).sum::<u64>();
        "HashSet": d.std().hash_set.par_iter().map(g).sum::<u64>();
        "BTreeMap": d.std().btree_map.par_iter().map(pair).sum::<u64>();
        "BTreeSet": d.std().btree_set.par_iter().map(g).sum::<u64>();
        "BinaryHeap": d.std().heap.par_iter().map(g).sum::<u64>();
        "LinkedList": d.std().list.par_iter().map(g).sum::<u64>();
        "VecDeque": d.std().deque.par_iter().map(g).sum::<u64>();
        "tuple": (&d.v, &d.v).into_par_iter().map(pair).sum::<u64>(), or d.v.iter().zip(&d.v).map(pair).sum::<u64>();
        "repeat_n": lib::iter::repeat_n(7, d.len).map(|n| f(black_box(n))).sum::<u64>(), or std::iter::repeat_n(7, d.len).map(|n| f(black_box(n))).sum::<u64>();
        "split": lib::iter::split(&d.v[..], |v| if v.len() < 2 { (v, None) } else { let (a, b) = v.split_at(v.len() / 2); (a, Some(b)) }).map(|v| v.iter().map(g).sum::<u64>()).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();
        "par_bridge": d.few().iter().par_bridge().map(g).sum::<u64>(), or d.few().iter().map(g).sum::<u64>();

        "map_with": d.v.par_iter().map_with(1, |one, n| g(n) + *one).sum::<u64>(), or d.v.iter().map(|n| g(n) + 1).sum::<u64>();
        "map_init": d.v.par_iter().map_init(|| 1, |one, n| g(n) + *one).sum::<u64>(), or d.v.iter().map(|n| g(n) + 1).sum::<u64>();
        "map_init, enumerate": d.v.par_iter().map_init(|| 1, |one, n| g(n) + *one).enumerate().map(|(at, n)| n ^ at as u64).sum::<u64>(), or d.v.iter().enumerate().map(|(at, n)| (g(n) + 1) ^ at as u64).sum::<u64>();
        "copied, zip": d.v.par_iter().copied().zip(d.v.par_iter().cloned()).map(|(a, b)| f(a + b)).sum::<u64>();
        "inspect": d.v.par_iter().inspect(|n| _ = black_box(g(n))).count();
        "update": d.v.par_iter().copied().update(|n| *n = f(*n)).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();
        "filter": d.v.par_iter().filter(|n| odd(n)).sum::<u64>();
        "filter_map": d.v.par_iter().filter_map(|n| g(n).checked_sub(1 << 20)).sum::<u64>();
        "flat_map": d.few().par_iter().flat_map(|n| [g(n), 1]).sum::<u64>();
        "flat_map of ranges": d.few().par_iter().flat_map(|n| 0..g(n) % 8).sum::<u64>();
        "flatten of options": d.few().par_iter().map(|n| odd(n).then_some(*n)).flatten().sum::<u64>();
        "flat_map_iter": d.v.par_iter().flat_map_iter(|n| [g(n), 1]).sum::<u64>(), or d.v.iter().flat_map(|n| [g(n), 1]).sum::<u64>();
        "flat_map_iter, collect": d.v.par_iter().flat_map_iter(|n| (g(n) as u32).to_le_bytes()).collect::<Vec<_>>(), or d.v.iter().flat_map(|n| (g(n) as u32).to_le_bytes()).collect::<Vec<_>>();
        "flatten_iter": d.v.par_iter().map(|n| [g(n), 1]).flatten_iter().sum::<u64>(), or d.v.iter().flat_map(|n| [g(n), 1]).sum::<u64>();
        "fold": d.v.par_iter().map(g).fold(|| 0, add).sum::<u64>(), or d.v.iter().map(g).fold(0, add);
        "fold into a Vec": d.v.par_iter().map(g).fold(Vec::new, push).collect::<Vec<_>>(), or d.v.iter().map(g).fold(Vec::new(), push);
        "fold_with": d.v.par_iter().map(g).fold_with(0, add).sum::<u64>(), or d.v.iter().map(g).fold(0, add);
        "try_fold": d.v.par_iter().map(g).try_fold(|| 0, u64::checked_add).try_reduce(|| 0, u64::checked_add), or d.v.iter().map(g).try_fold(0, u64::checked_add);
        "chain": d.v.par_iter().chain(&d.v).map(g).sum::<u64>();
        "chain, skip": d.v.par_iter().chain(&d.v).skip(1).map(g).sum::<u64>();
        "chain, enumerate": d.v.par_iter().chain(&d.v).enumerate().map(|(at, n)| g(n) ^ at as u64).sum::<u64>();
        "zip": d.v.par_iter().zip(&d.v).map(pair).sum::<u64>();
        "zip with a range": (0..d.len).into_par_iter().zip(&d.v).map(|(a, b)| f(a as u64 ^ b)).sum::<u64>();
        "enumerate": d.v.par_iter().enumerate().map(|(at, n)| g(n) ^ at as u64).sum::<u64>();
        "rev": d.v.par_iter().rev().map(g).sum::<u64>();
        "skip and take": d.v.par_iter().skip(d.len / 8).take(d.len / 2).map(g).sum::<u64>();
        "step_by": d.v.par_iter().step_by(3).map(g).sum::<u64>();
        "interleave": d.v.par_iter().interleave(&d.v).map(g).sum::<u64>(), or d.v.iter().zip(&d.v).flat_map(|(a, b)| [a, b]).map(g).sum::<u64>();
        "interleave_shortest": d.v.par_iter().interleave_shortest(&d.v[1..]).map(g).sum::<u64>(), or d.v.iter().zip(&d.v[1..]).flat_map(|(a, b)| [a, b]).map(g).sum::<u64>();
        "intersperse": d.v.par_iter().map(g).intersperse(1).sum::<u64>(), or d.v.iter().flat_map(|n| [1, g(n)]).skip(1).sum::<u64>();
        "intersperse, collect": d.v.par_iter().map(g).intersperse(1).collect::<Vec<_>>(), or d.v.iter().flat_map(|n| [1, g(n)]).skip(1).collect::<Vec<_>>();
        "chunks": d.v.par_iter().copied().chunks(16).map(|c| first(&c)).sum::<u64>(), or d.v.chunks(16).map(|c| first(black_box(&c.to_vec()))).sum::<u64>();
        "fold_chunks": d.v.par_iter().map(g).fold_chunks(16, || 0, add).max(), or d.v.chunks(16).map(|c| c.iter().map(g).sum::<u64>()).max();
        "positions": d.v.par_iter().positions(odd).sum::<usize>(), or d.v.iter().enumerate().filter(|(_, n)| odd(n)).map(|(at, _)| at).sum::<usize>();
        "while_some": d.v.par_iter().map(|n| (!never(n)).then_some(n)).while_some().sum::<u64>(), or d.v.iter().take_while(|n| !never(n)).sum::<u64>();
        "take_any": d.v.par_iter().map(g).take_any(d.len / 2).sum::<u64>(), or d.v.iter().map(g).take(d.len / 2).sum::<u64>();
        "skip_any": d.v.par_iter().map(g).skip_any(d.len / 2).sum::<u64>(), or d.v.iter().map(g).enumerate().filter(|(at, _)| *at >= d.len / 2).map(|(_, n)| n).sum::<u64>();
        "take_any_while": d.v.par_iter().take_any_while(|n| !never(n)).sum::<u64>(), or d.v.iter().take_while(|n| !never(n)).sum::<u64>();
        "skip_any_while": d.v.par_iter().skip_any_while(|n| odd(n)).map(g).sum::<u64>(), or d.v.iter().skip_while(|n| odd(n)).map(g).sum::<u64>();
        "panic_fuse": d.v.par_iter().panic_fuse().map(g).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();
        "with_min_len": d.v.par_iter().with_min_len(32).map(g).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();
        "with_max_len(1)": d.few().par_iter().with_max_len(1).map(g).sum::<u64>(), or d.few().iter().map(g).sum::<u64>();
        "with_max_len(1000)": d.v.par_iter().with_max_len(1000).map(g).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();
        "by_exponential_blocks": d.v.par_iter().by_exponential_blocks().map(g).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();
        "by_uniform_blocks": d.v.par_iter().by_uniform_blocks(d.len / 10).map(g).sum::<u64>(), or d.v.iter().map(g).sum::<u64>();

        "for_each": d.v.par_iter().for_each(|n| _ = black_box(g(n)));
        "for_each_with": d.v.par_iter().for_each_with(0, |last, n| *last = black_box(g(n))), or d.v.iter().for_each(|n| _ = black_box(g(n)));
        "try_for_each": d.v.par_iter().try_for_each(|n| (!never(n)).then_some(()));
        "count": d.v.par_iter().filter(|n| odd(n)).count();
        "float sum": d.v.par_iter().map(|n| g(n) as f64).sum::<f64>();
        "product": d.v.par_iter().map(|n| std::num::Wrapping(g(n) | 1)).product::<std::num::Wrapping<u64>>();
        "reduce": d.v.par_iter().map(g).reduce(|| 0, add), or d.v.iter().map(g).fold(0, add);
        "reduce_with": d.v.par_iter().map(g).reduce_with(add), or d.v.iter().map(g).reduce(add);
        "try_reduce": d.v.par_iter().map(|n| Some(g(n))).try_reduce(|| 0, u64::checked_add), or d.v.iter().map(g).try_fold(0, u64::checked_add);
        "try_reduce_with": d.v.par_iter().map(|n| Some(g(n))).try_reduce_with(u64::checked_add), or d.v.iter().map(g).try_fold(0, u64::checked_add);
        "min": d.v.par_iter().map(g).min();
        "max, with many ties": d.v.par_iter().map(|n| g(n) % 4).max();
        "max_by": d.v.par_iter().map(|n| g(n) as f64).max_by(f64::total_cmp);
        "min_by_key": d.v.par_iter().min_by_key(|n| g(n)).copied();
        "any": d.v.par_iter().any(never);
        "all": d.v.par_iter().all(|n| !never(n));
        "find_any": d.v.par_iter().find_any(|n| never(n)).copied(), or d.v.iter().find(|n| never(n)).copied();
        "find_first": d.v.par_iter().find_first(|n| never(n)).copied(), or d.v.iter().find(|n| never(n)).copied();
        "find_last": d.v.par_iter().find_last(|n| never(n)).copied(), or d.v.iter().rfind(|n| never(n)).copied();
        "filter, find_map_first": d.v.par_iter().filter(|n| **n > 9).find_map_first(|n| never(n).then_some(*n)), or d.v.iter().filter(|n| **n > 9).find_map(|n| never(n).then_some(*n));
        "position_any": d.v.par_iter().position_any(never), or d.v.iter().position(never);
        "position_last": d.v.par_iter().position_last(never), or d.v.iter().rposition(never);
        "eq": d.v.par_iter().map(g).eq(black_box(&d.v).par_iter().map(g));
        "cmp": d.v.par_iter().map(g).cmp(black_box(&d.v).par_iter().map(g));
        "collect Vec": d.v.par_iter().map(g).collect::<Vec<_>>();
        "collect Vec of a range": (0..d.len as u64).into_par_iter().map(f).collect::<Vec<_>>();
        "collect filtered Vec": d.v.par_iter().copied().filter(odd).collect::<Vec<_>>();
        "collect_into_vec": { let mut v = Vec::new(); d.v.par_iter().map(g).collect_into_vec(&mut v); v }, or d.v.iter().map(g).collect::<Vec<_>>();
        "collect_vec_list": d.v.par_iter().map(g).collect_vec_list(), or d.v.iter().map(g).collect::<Vec<_>>();
        "collect Result": d.v.par_iter().map(|n| if never(n) { Err(()) } else { Ok(*n) }).collect::<Result<Vec<_>, _>>();
        "collect Option": d.v.par_iter().map(|n| (!never(n)).then_some(*n)).collect::<Option<Vec<_>>>();
        "collect String": d.v.par_iter().map(|n| char::from(g(n) as u8)).collect::<String>();
        "collect VecDeque": d.v.par_iter().map(g).collect::<VecDeque<_>>();
        "collect LinkedList": d.few().par_iter().map(g).collect::<LinkedList<_>>();
        "collect BinaryHeap": d.few().par_iter().map(g).collect::<BinaryHeap<_>>();
        "collect HashMap": d.few().par_iter().map(|n| (*n, g(n))).collect::<HashMap<_, _>>();
        "collect HashSet": d.few().par_iter().map(g).collect::<HashSet<_>>();
        "collect HashSet, few keys": d.few().par_iter().filter(|n| odd(n)).map(|n| n % 1000).collect::<HashSet<_>>();
        "collect BTreeMap": d.few().par_iter().map(|n| (*n, g(n))).collect::<BTreeMap<_, _>>();
        "collect BTreeSet": d.few().par_iter().map(g).collect::<BTreeSet<_>>();
        "unzip": { let both: (Vec<_>, Vec<_>) = d.v.par_iter().map(|n| (*n, g(n))).unzip(); both };
        "partition": { let both: (Vec<u64>, Vec<u64>) = d.v.par_iter().copied().partition(odd); both };
        "partition_map": { let both: (Vec<u64>, Vec<u64>) = d.v.par_iter().partition_map(|n| if odd(n) { Either::Left(*n) } else { Either::Right(*n) }); both }, or { let both: (Vec<u64>, Vec<u64>) = d.v.iter().copied().partition(odd); both };
    }
}
