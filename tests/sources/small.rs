use crate::support::*;
use proptest::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tine::iter::{Either, empty, once, repeat, repeat_n, split};
use tine::prelude::*;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn tuples_end_with_their_shortest_source(a in lengths(), b in lengths()) {
        let sources = (Vec::from_iter(0..a), Vec::from_iter(9..9 + b));
        on_each_pool(|| {
            assert_indexed(|| (0..a,).into_par_iter(), (0..a).map(|x| (x,)));
            assert_indexed(|| (0..a, 1..b + 1, 2..900_usize).into_par_iter(), (0..a.min(b)).map(|x| (x, x + 1, x + 2)));
            assert_indexed(|| sources.par_iter(), sources.0.iter().zip(&sources.1));
            let mut copy = sources.clone();
            copy.par_iter_mut().for_each(|(x, y)| std::mem::swap(x, y));
            assert_eq!(copy.0[..a.min(b)], sources.1[..a.min(b)]);
        });
    }

    #[test]
    fn either_and_repeat_match_std(len in lengths()) {
        let choose = |left| if left { Either::Left((0..len).into_par_iter()) } else { Either::Right(repeat_n(7, len)) };
        on_each_pool(|| {
            assert_indexed(|| choose(true), 0..len);
            assert_indexed(|| choose(false), vec![7; len]);
            assert_indexed(|| repeat('x').zip(0..len), (0..len).map(|item| ('x', item)));
            assert_eq!(repeat('x').take_any(len).collect::<Vec<_>>(), vec!['x'; len]);
        });
    }

    #[test]
    fn the_parts_of_a_split_make_up_the_whole(len in lengths()) {
        on_each_pool(|| {
            let parts = split(0..len, |part| match part.start + part.len() / 2 {
                middle if middle == part.start => (part, None),
                middle => (part.start..middle, Some(middle..part.end)),
            });
            let parts: Vec<_> = parts.collect();
            assert!(parts.len() > 1 || len < 2 || tine::current_num_threads() == 1);
            assert!(parts.into_iter().flatten().eq(0..len));
        });
    }
}

#[test]
fn sources_of_one_item_at_most_match_std() {
    on_each_pool(|| {
        assert_indexed(|| once(3), [3]);
        assert_indexed(empty::<u8>, []);
        for mut result in [Ok(3), Err("none")] {
            let mut option = result.ok();
            assert_indexed(|| option.into_par_iter(), option);
            assert_indexed(|| option.par_iter(), &option);
            assert_indexed(|| result.into_par_iter(), result);
            assert_indexed(|| result.par_iter(), &result);
            let expected = option.map(|item| item + 1);
            option
                .par_iter_mut()
                .chain(&mut result)
                .for_each(|item| *item += 1);
            assert_eq!((option, result.ok()), (expected, expected));
        }
    });
}

#[test]
fn the_longest_tuple_keeps_its_order() {
    let sources = ([0], [1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11]);
    assert_indexed(
        || sources.into_par_iter(),
        [(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)],
    );
}

#[test]
fn a_panic_stops_an_endless_repeat_and_drops_its_clones() {
    on_each_pool(|| {
        let (value, seen) = (Arc::new(()), AtomicUsize::new(0));
        assert_fails(|| {
            repeat(value.clone()).for_each(|_| {
                if seen.fetch_add(1, Relaxed) == 20_000 {
                    fail();
                }
            })
        });
        assert_eq!(Arc::strong_count(&value), 1);
    });
}
