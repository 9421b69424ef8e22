use crate::support::*;
use proptest::prelude::*;
use std::mem;
use std::ops::{Bound, Range};
use tine::prelude::*;

fn ranges() -> impl Strategy<Value = (usize, Range<usize>)> {
    lengths()
        .prop_flat_map(|len| (0..=len, 0..=len).prop_map(move |(a, b)| (len, a.min(b)..a.max(b))))
}

const ENDINGS: usize = 5;

/// Ends `items` in one of the ways that leave some unused. `target` is one of them, if there are any.
fn end(items: impl IndexedParallelIterator<Item = Counted>, ending: usize, target: usize) {
    let len = items.len();
    match ending {
        0 => drop(items),
        1 => assert_eq!(items.any(|item| item.id == target), len > 0),
        2 => assert_eq!(
            items.skip(1).take(2).rev().count(),
            len.saturating_sub(1).min(2)
        ),
        3 => assert_eq!(items.zip(0..len / 2).count(), len / 2),
        _ if len == 0 => assert_eq!(items.count(), 0),
        _ => assert_fails(|| {
            items
                .map(|item| if item.id == target { fail() } else { item })
                .collect::<Vec<_>>()
        }),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn drain_matches_std((len, range) in ranges()) {
        on_each_pool(|| {
            let mut ours: Vec<String> = (0..len).map(|item| item.to_string()).collect();
            let (mut std, capacity) = (ours.clone(), ours.capacity());
            let taken: Vec<_> = ours.par_drain(range.clone()).collect();
            assert_eq!(taken, Vec::from_iter(std.drain(range.clone())));
            assert_eq!((&ours, ours.capacity()), (&std, capacity));

            let mut units = vec![(); len];
            assert_eq!(units.par_drain(range.clone()).count(), range.len());
            assert_eq!(units.len(), len - range.len());
        });
    }

    #[test]
    fn a_drain_removes_its_range_however_it_ends((len, range) in ranges(), ending in 0..ENDINGS) {
        on_each_pool(|| {
            let (census, mut items) = Census::of(len);
            end(items.par_drain(range.clone()), ending, range.start + range.len() / 2);
            assert!(items.into_iter().map(|item| item.id).eq((0..range.start).chain(range.end..len)));
            census.assert_each_dropped_once();
        });
    }
}

#[test]
fn a_forgotten_drain_leaves_the_vector_whole() {
    let (census, mut items) = Census::of(9);
    mem::forget(items.par_drain(2..5));
    assert!(items.into_iter().map(|item| item.id).eq(0..9));
    census.assert_each_dropped_once();
}

#[test]
fn a_drain_takes_every_kind_of_bound() {
    let mut items: Vec<u8> = (0..9).collect();
    let inner = (Bound::Excluded(0), Bound::Included(2));
    assert_eq!(items.par_drain(inner).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(items.par_drain(7..).count(), 0);
    assert_eq!(
        items.par_drain(..).collect::<Vec<_>>(),
        [0, 3, 4, 5, 6, 7, 8]
    );
}

#[test]
fn arrays_and_boxes_drop_each_item_once() {
    on_each_pool(|| {
        for ending in 0..ENDINGS {
            let (census, items) = Census::of(70);
            let array: [Counted; 70] = items.try_into().ok().unwrap();
            end(array.into_par_iter(), ending, 40);
            census.assert_each_dropped_once();

            let (census, items) = Census::of(70);
            end(items.into_boxed_slice().into_par_iter(), ending, 40);
            census.assert_each_dropped_once();
        }
    });
}

#[test]
fn arrays_match_std() {
    let words: [String; 37] = std::array::from_fn(|item| item.to_string());
    on_each_pool(|| {
        assert_indexed(|| words.clone().into_par_iter(), words.clone());
        assert_indexed(|| words.par_iter(), &words);
        assert_indexed(|| [0_u8; 0].into_par_iter(), []);
        assert_indexed(|| [(); 5].into_par_iter(), [(); 5]);
    });
}
