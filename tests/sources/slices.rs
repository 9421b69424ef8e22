use crate::support::*;
use proptest::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tine::prelude::*;

/// Marks each item with the first item and the length of its piece.
fn stamp(piece: &mut [usize]) -> Vec<usize> {
    let before = piece.to_vec();
    piece
        .iter_mut()
        .for_each(|item| *item += before[0] * 1000 + before.len());
    before
}

macro_rules! assert_same_edits {
    ($items:expr, $ours:ident, $std:ident, $argument:expr $(, $adaptor:ident)?) => {
        let (mut ours, mut std) = ($items.clone(), $items.clone());
        let pieces: Vec<_> = ours.$ours($argument)$(.$adaptor())?.map(stamp).collect();
        assert_eq!(pieces, std.$std($argument)$(.$adaptor())?.map(stamp).collect::<Vec<_>>());
        assert_eq!(ours, std);
    };
}

/// Items of which one in `spacing` is zero, on average.
fn separated() -> impl Strategy<Value = Vec<usize>> {
    let spacings = prop::sample::select(vec![1_usize, 2, 5, 50, 5000]);
    (spacings, lengths()).prop_flat_map(|(spacing, len)| prop::collection::vec(0..spacing, len))
}

fn sizes() -> impl Strategy<Value = usize> {
    prop_oneof![4 => 1..5_usize, 4 => 1..70_usize, 1 => Just(usize::MAX)]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn chunks_and_windows_match_std(len in lengths(), size in sizes()) {
        let items: Vec<usize> = (0..len).collect();
        on_each_pool(|| {
            assert_indexed(|| items.par_chunks(size), items.chunks(size));
            assert_indexed(|| items.par_rchunks(size), items.rchunks(size));
            assert_indexed(|| items.par_chunks_exact(size), items.chunks_exact(size));
            assert_indexed(|| items.par_rchunks_exact(size), items.rchunks_exact(size));
            assert_indexed(|| items.par_windows(size), items.windows(size));
            let arrays = items.windows(3).map(|window| window.first_chunk().unwrap());
            assert_indexed(|| items.par_array_windows::<3>(), arrays);
        });
    }

    #[test]
    fn mutable_chunks_match_std(len in lengths(), size in sizes()) {
        let items: Vec<usize> = (0..len).collect();
        on_each_pool(|| {
            assert_same_edits!(items, par_chunks_mut, chunks_mut, size);
            assert_same_edits!(items, par_rchunks_mut, rchunks_mut, size, rev);
            assert_same_edits!(items, par_chunks_exact_mut, chunks_exact_mut, size, rev);
            assert_same_edits!(items, par_rchunks_exact_mut, rchunks_exact_mut, size);
        });
    }

    #[test]
    fn remainders_match_std(len in lengths(), size in sizes()) {
        let items: Vec<usize> = (0..len).collect();
        let (back, front) = (items.chunks_exact(size).remainder(), items.rchunks_exact(size).remainder());
        assert_eq!(items.par_chunks_exact(size).remainder(), back);
        assert_eq!(items.par_rchunks_exact(size).remainder(), front);
        let mut copy = items.clone();
        assert_eq!(copy.par_chunks_exact_mut(size).into_remainder(), back);
        let mut chunks = copy.par_rchunks_exact_mut(size);
        assert_eq!(chunks.take_remainder(), front);
        assert!(chunks.remainder().is_empty());
        assert_eq!(chunks.count(), len / size);
    }

    #[test]
    fn splits_match_std(items in separated()) {
        let is_zero = |item: &usize| *item == 0;
        let goes_on = |_: &usize, next: &usize| *next != 0;
        on_each_pool(|| {
            let ours: Vec<_> = items.par_split(is_zero).collect();
            assert_eq!(ours, Vec::from_iter(items.split(is_zero)));
            // This consumer cannot hand over, so the slice is halved and not peeled.
            let folded = items.par_split(is_zero).fold(Vec::new, |all, piece| [all, vec![piece]].concat());
            assert_eq!(folded.find_map_first(|all| all.first().copied()), ours.first().copied());
            let ours: Vec<_> = items.par_split_inclusive(is_zero).collect();
            assert_eq!(ours, Vec::from_iter(items.split_inclusive(is_zero)));
            let ours: Vec<_> = items.par_chunk_by(|a, b| a <= b).collect();
            assert_eq!(ours, Vec::from_iter(items.chunk_by(|a, b| a <= b)));
            assert_same_edits!(items, par_split_mut, split_mut, is_zero);
            assert_same_edits!(items, par_split_inclusive_mut, split_inclusive_mut, is_zero);
            assert_same_edits!(items, par_chunk_by_mut, chunk_by_mut, goes_on);
        });
    }
}

#[test]
fn the_longest_slice_of_zero_sized_items_is_cut_without_overflow() {
    let (items, half) = (&[(); usize::MAX][..], usize::MAX / 2 + 1);
    on_each_pool(|| {
        assert_indexed(|| items.par_chunks(half).map(<[()]>::len), [half, half - 1]);
        assert_indexed(
            || items.par_rchunks(half).map(<[()]>::len),
            [half, half - 1],
        );
        assert_indexed(
            || items.par_windows(usize::MAX - 2).map(<[()]>::len),
            [usize::MAX - 2; 3],
        );
        assert_eq!(items.par_split(|()| true).take_any(5).count(), 5);
        assert_eq!(items[..99].par_split(|()| true).count(), 100);
    });
}

#[test]
fn the_predicate_sees_each_position_once() {
    let items: Vec<usize> = (1..=50_000).collect();
    on_each_pool(|| {
        for spacing in [1, 7, 20_000, usize::MAX] {
            let calls = AtomicUsize::new(0);
            let ends = |item: &usize| {
                calls.fetch_add(1, Relaxed);
                item.is_multiple_of(spacing)
            };
            assert_eq!(items.par_split(ends).count(), items.len() / spacing + 1);
            assert_eq!(calls.swap(0, Relaxed), items.len());
            let groups = items.par_chunk_by(|item, _| !ends(item)).count();
            assert_eq!(groups, items.len().div_ceil(spacing));
            assert_eq!(calls.into_inner(), items.len() - 1);
        }
    });
}

#[test]
fn two_slow_pieces_run_at_once() {
    pool(2).install(|| {
        let meetings = [2; 3].map(Meeting::of);
        [1, 2]
            .par_chunk_by(|a, b| a == b)
            .for_each(|_| meetings[0].attend());
        [0].par_split(|&item| item == 0)
            .for_each(|_| meetings[1].attend());
        [1, 1, 1, 0, 1]
            .par_split(|&item| item == 0)
            .for_each(|_| meetings[2].attend());
    });
}

#[test]
fn a_predicate_s_panic_reaches_the_caller() {
    let items: Vec<usize> = (0..5000).collect();
    let ends = |&item: &usize| if item == 3210 { fail() } else { item % 9 == 0 };
    on_each_pool(|| assert_fails(|| items.par_split(ends).count()));
}
