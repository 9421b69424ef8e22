use super::super::lib::{self, prelude::*};
use super::super::{IS_RAYON, on_each_pool, stall};
use super::{fail, payload_of};
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};

fn runs(items: impl ParallelIterator) -> Vec<usize> {
    let count = |count: usize, _| (stall(&(count as u64)), count + 1).1;
    items.fold(|| 0, count).filter(|count| *count > 0).collect()
}

#[test]
fn runs_keep_to_their_limits() {
    on_each_pool(|| {
        let items = |len| (0..len).into_par_iter();
        assert_eq!(runs(items(16).with_min_len(10).with_max_len(15)), [16]);
        assert_eq!(runs(items(64).with_max_len(1)), [1; 64]);
        assert_eq!(runs(items(4).with_max_len(0)), [1; 4]);
        let (coarse, fine) = (items(999).with_min_len(70), items(999).with_min_len(3));
        assert!(
            runs(fine.clone().zip(coarse.clone()))
                .iter()
                .all(|len| *len >= 70)
        );
        assert!(runs(coarse.interleave(fine)).iter().all(|len| *len >= 70));
        let (coarse, fine) = (items(512).with_max_len(64), items(512).with_max_len(8));
        assert!(runs(coarse.zip(fine.clone())).iter().all(|len| *len <= 8));
        assert!(
            runs(items(3).flat_map(|_| fine.clone()))
                .iter()
                .all(|len| *len <= 8)
        );
        assert!(
            runs(items(64).by_uniform_blocks(8))
                .iter()
                .all(|len| *len <= 8)
        );
    });
}

#[test]
fn blocks_run_one_after_the_other_and_end_with_the_one_that_has_the_hit() {
    on_each_pool(|| {
        let (items, log) = ((0..5000_usize).into_par_iter(), Mutex::new(Vec::new()));
        let note = |item: &usize| (stall(&(*item as u64)), log.lock().unwrap().push(*item)).1;
        let take_log = || std::mem::take(&mut *log.lock().unwrap());
        assert!(
            items
                .clone()
                .by_uniform_blocks(50)
                .inspect(note)
                .any(|item| item == 310)
        );
        let seen = take_log();
        assert!(seen.is_sorted_by_key(|item| item / 50) && seen.last().unwrap() / 50 == 6);
        assert!(
            items
                .by_exponential_blocks()
                .inspect(note)
                .any(|item| item == 310)
        );
        let (seen, block) = (take_log(), |item: &usize| {
            (item / lib::current_num_threads() + 1).ilog2()
        });
        assert!(seen.is_sorted_by_key(block) && seen.last().map(block) == Some(block(&310)));
    });
}

#[test]
fn a_failed_fold_leaves_the_others_alone() {
    on_each_pool(|| {
        let items = (0..8).into_par_iter().with_max_len(1);
        let folds = items.try_fold(|| 0, |_, item| (item != 2).then_some(item));
        assert_eq!(folds.flatten().collect::<Vec<_>>(), [0, 1, 3, 4, 5, 6, 7]);
    });
}

#[test]
fn the_value_for_each_run_is_gone_when_the_loop_returns() {
    on_each_pool(|| {
        let (sender, receiver) = mpsc::channel();
        (0..500)
            .into_par_iter()
            .for_each_with(sender, |sender, item| sender.send(item).unwrap());
        assert_eq!(receiver.try_iter().sum::<i32>(), 124_750);
        assert_eq!(receiver.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    });
}

#[test]
fn skipped_and_counted_items_are_computed_and_surplus_ones_are_not() {
    on_each_pool(|| {
        let calls = AtomicUsize::new(0);
        let items = (0..100)
            .into_par_iter()
            .inspect(|_| _ = calls.fetch_add(1, SeqCst));
        assert_eq!(
            (items.clone().skip(30).count(), calls.swap(0, SeqCst)),
            (70, 100)
        );
        assert_eq!(
            (items.clone().take(30).count(), calls.swap(0, SeqCst)),
            (30, 30)
        );
        assert_eq!(
            (items.clone().skip(300).count(), calls.swap(0, SeqCst)),
            (0, 100)
        );
        assert_eq!(
            (items.clone().rev().take(5).count(), calls.swap(0, SeqCst)),
            (5, 5)
        );
    });
}

#[test]
fn a_fuse_ends_an_endless_loop_after_a_panic() {
    on_each_pool(|| {
        let calls = AtomicUsize::new(0);
        let item = |_| {
            if calls.fetch_add(1, SeqCst) == 500 {
                fail(4)
            }
        };
        assert_eq!(
            payload_of(|| (0..usize::MAX).into_par_iter().panic_fuse().for_each(item)),
            4
        );
    });
}

#[test]
fn a_size_of_zero_is_refused() {
    let items = || (0..4).into_par_iter();
    assert!(catch_unwind(|| items().chunks(0)).is_err());
    assert!(catch_unwind(|| items().fold_chunks(0, || 0, i32::max)).is_err());
    assert!(catch_unwind(|| items().by_uniform_blocks(0)).is_err());
    assert!(catch_unwind(|| items().step_by(0).count()).is_err());
    assert!(catch_unwind(|| [1].par_chunks(0).count()).is_err());
    assert!(catch_unwind(|| [1].par_windows(0).count()).is_err());
}

#[test]
fn only_rayon_starts_with_a_separator_after_an_empty_part() {
    on_each_pool(|| {
        let letters = vec!['a']
            .into_par_iter()
            .filter(|_| false)
            .chain(vec!['b', 'c']);
        assert_eq!(
            letters.intersperse(',').collect::<String>(),
            if IS_RAYON { ",b,c" } else { "b,c" }
        );
    });
}

#[test]
fn floats_without_an_order_compare_as_in_std() {
    on_each_pool(|| {
        let (a, b) = ([1.0, f64::NAN, 0.0], [1.0, 2.0, 3.0]);
        assert_eq!(a.par_iter().partial_cmp(&b), None);
        assert!(a.par_iter().ne(&a) && !a.par_iter().le(&b) && !a.par_iter().ge(&b));
        assert!(a[..1].par_iter().lt(&b));
        assert!([-0.0_f64; 50].par_iter().sum::<f64>().is_sign_negative());
    });
}

#[test]
fn a_walk_in_no_promised_order_starts_at_the_root_only_on_tine() {
    on_each_pool(|| {
        let nodes: Vec<_> =
            lib::iter::walk_tree(2, |&node| node.min(1) * (node - 1)..node).collect();
        assert_eq!(nodes, if IS_RAYON { [0, 1, 2] } else { [2, 1, 0] });
    });
}
