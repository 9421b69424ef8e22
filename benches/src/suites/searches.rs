//! Searches, with the hit at different depths.

use crate::{Case, Contender, race};

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for len in [10_000_u64, 4_000_000] {
        for (place, depth) in [
            ("near", len / 1000),
            ("a quarter in", len / 4),
            ("absent", len),
        ] {
            let mut add = |name, prepare: fn((Vec<u64>, u64)) -> Vec<Contender>| {
                let input = move || prepare(((0..len).collect(), depth));
                cases.push(Case::new(
                    "searches",
                    format!("{name}, {place}, {len}"),
                    input,
                ));
            };
            add("position_first", |input| {
                race!(
                    input,
                    |(v, hit)| v.iter().position(|n| n == hit),
                    v.par_iter().position_first(|n| n == hit)
                )
            });
            add("find_last", |(v, depth)| {
                let hit = (v.len() as u64 - 1).wrapping_sub(depth);
                race!(
                    (v, hit),
                    |(v, hit)| v.iter().rfind(|n| *n == hit).copied(),
                    v.par_iter().find_last(|n| *n == hit).copied()
                )
            });
            add("any", |input| {
                race!(
                    input,
                    |(v, hit)| v.iter().any(|n| n * 3 == hit * 3),
                    v.par_iter().any(|n| n * 3 == hit * 3)
                )
            });
            add("try_for_each", |input| {
                race!(
                    input,
                    |(v, hit)| v
                        .iter()
                        .try_for_each(|n| if n == hit { Err(*n) } else { Ok(()) }),
                    v.par_iter()
                        .try_for_each(|n| if n == hit { Err(*n) } else { Ok(()) })
                )
            });
        }
    }
    cases
}
