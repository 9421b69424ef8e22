//! Fifty different parallel chains, of the kinds that programs use most.

#[cfg(feature = "rayon")]
use rayon::prelude::*;
#[cfg(feature = "tine")]
use tine::prelude::*;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::hint::black_box;

fn show(result: &dyn Debug) {
    println!("{result:?}");
}

#[rustfmt::skip]
fn main() {
    let n = black_box(1000_usize);
    let v: Vec<u64> = (0..n as u64).map(|i| i * 7919 % 1009).collect();
    let mut x: Vec<f64> = v.iter().map(|&i| i as f64).collect();
    let words: Vec<String> = v.iter().map(|i| format!("w{i}")).collect();
    let text = words.join(" ");
    let mut out = vec![0_u32; n];

    show(&v.par_iter().sum::<u64>());
    show(&v.par_iter().map(|i| i * i).sum::<u64>());
    show(&v.par_iter().filter(|i| **i % 3 == 0).count());
    show(&v.par_iter().map(|i| i + 1).collect::<Vec<_>>());
    show(&v.par_iter().filter(|i| **i > 500).copied().collect::<Vec<_>>());
    show(&v.par_iter().filter_map(|i| i.checked_sub(900)).collect::<Vec<_>>());
    show(&v.par_iter().max());
    show(&v.par_iter().min_by_key(|i| **i ^ 77));
    show(&v.par_iter().any(|i| *i == 5));
    show(&v.par_iter().all(|i| *i < 2000));
    show(&v.par_iter().find_first(|i| **i > 1000));
    show(&v.par_iter().position_any(|i| *i == 8));
    show(&v.par_iter().enumerate().map(|(at, i)| at as u64 * i).sum::<u64>());
    show(&v.par_iter().zip(&x).map(|(i, f)| *i as f64 * f).sum::<f64>());
    show(&v.par_iter().copied().reduce(|| 0, |a, b| a ^ b));
    show(&v.par_iter().fold(|| 0, |sum, i| sum + i % 7).sum::<u64>());
    show(&v.par_iter().flat_map(|i| 0..i % 4).sum::<u64>());
    show(&v.par_iter().flat_map_iter(|i| [*i, 1]).collect::<Vec<_>>());
    show(&v.par_iter().map(|i| u16::try_from(*i)).collect::<Result<Vec<_>, _>>());
    show(&v.par_iter().try_for_each(|i| u8::try_from(i / 8).map(drop)));
    show(&v.par_iter().rev().map(|i| *i as u32).collect::<Vec<_>>());
    show(&v.par_iter().chain(&v).map(|i| i % 5).sum::<u64>());
    show(&v.par_iter().with_min_len(64).map(|i| i.count_ones()).sum::<u32>());
    show(&v.par_iter().map(|i| (*i, i * 2)).collect::<BTreeMap<_, _>>());
    show(&v.par_iter().map(|i| i % 10).collect::<HashSet<_>>().len());
    show(&v.par_iter().partition::<Vec<u64>, Vec<u64>, _>(|i| **i < 300));
    show(&v.par_iter().map(|i| (*i as u8, *i as f32)).unzip::<_, _, Vec<_>, Vec<_>>());
    show(&v.par_chunks(10).map(|chunk| chunk.iter().sum::<u64>()).collect::<Vec<_>>());
    show(&v.par_windows(2).filter(|pair| pair[0] < pair[1]).count());
    show(&v.clone().into_par_iter().map(|i| i.to_string()).collect::<Vec<_>>());
    show(&v.iter().par_bridge().map(|i| i / 3).sum::<u64>());
    show(&(0..n).into_par_iter().map(|i| i * 3).collect::<Vec<_>>());
    show(&(0..n as u64).into_par_iter().filter(|i| i % 7 == 1).sum::<u64>());
    show(&(1..=n as u32).into_par_iter().map(|i| i.trailing_zeros()).max());
    show(&(0..n).into_par_iter().step_by(3).map(|i| v[i]).sum::<u64>());
    show(&(0..n).into_par_iter().map(|i| v[..i].par_iter().filter(|j| **j == 3).count()).sum::<usize>());
    show(&(0..n).into_par_iter().map_init(Vec::new, |b, i| { b.clear(); b.extend(0..i % 9); b.len() }).sum::<usize>());
    x.par_iter_mut().for_each(|f| *f = f.sqrt());
    x.par_iter_mut().zip(&v).for_each(|(f, i)| *f += *i as f64);
    x.par_chunks_mut(8).enumerate().for_each(|(at, chunk)| chunk[0] = at as f64);
    show(&x.par_iter().copied().max_by(f64::total_cmp));
    out.par_iter_mut().enumerate().for_each(|(at, slot)| *slot = at as u32);
    out.par_extend(v.par_iter().map(|i| *i as u32 / 2));
    out.par_sort_unstable();
    show(&out);
    show(&words.par_iter().map(|word| word.len()).sum::<usize>());
    show(&words.par_iter().map(|word| word.to_uppercase()).collect::<String>());
    show(&words.par_iter().map(|word| (word.as_str(), word.len())).collect::<HashMap<_, _>>().len());
    show(&text.par_split_whitespace().filter(|word| word.ends_with('7')).count());
    show(&text.par_chars().filter(char::is_ascii_digit).count());
    let mut sorted = words.clone();
    sorted.par_sort_by_key(String::len);
    show(&sorted);
}
