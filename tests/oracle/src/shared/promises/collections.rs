use super::super::lib::prelude::*;
use super::super::{IS_RAYON, each_pool, on_each_pool};
use super::{fail, payload_of};
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::{OsStr, OsString};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

#[test]
fn a_drain_removes_its_items_and_keeps_the_room_however_far_it_runs() {
    macro_rules! check {
        ($($full:expr, ($($range:expr)?) leaves $left:literal;)*) => {$(
            for wanted in [None, Some(3), Some(usize::MAX)] {
                let mut collection = $full;
                let (room, drain) = (collection.capacity(), collection.par_drain($($range)?));
                let taken = wanted.map(|wanted| drain.take_any(wanted).count());
                assert_eq!(taken, wanted.map(|wanted| wanted.min(200 - $left)));
                assert_eq!((collection.len(), collection.capacity()), ($left, room));
            }
        )*};
    }
    on_each_pool(|| {
        check! {
            Vec::from_iter(0..200), (5..190) leaves 15;
            VecDeque::from_iter(0..200), (5..190) leaves 15;
            VecDeque::from_iter(0..200), (..10) leaves 190;
            "x".repeat(200), (..) leaves 0;
            BinaryHeap::from_iter(0..200), () leaves 0;
            HashSet::<_>::from_iter(0..200), () leaves 0;
            HashMap::<_, _>::from_iter((0..200).zip(0..)), () leaves 0;
        }
    });
}

#[test]
fn a_vector_with_room_keeps_its_buffer() {
    on_each_pool(|| {
        let mut vector = Vec::with_capacity(5000);
        let (buffer, items) = (vector.as_ptr(), (0..2000).into_par_iter());
        vector.par_extend(items.clone().filter(|item| item % 2 == 0));
        vector.par_extend(items.clone().filter(|item| item % 2 == 1));
        assert_eq!((vector.len(), vector.as_ptr()), (2000, buffer));
        items.collect_into_vec(&mut vector);
        assert_eq!((vector.len(), vector.as_ptr()), (2000, buffer));
    });
}

/// The numbers from 1, with a panic in place of 60.
fn doomed() -> impl IndexedParallelIterator<Item = usize> {
    (1..100)
        .into_par_iter()
        .map(|item| if item == 60 { fail(1) } else { item })
}

fn after_panic<C: ParallelExtend<T>, T: Send>(
    mut collection: C,
    items: impl ParallelIterator<Item = T>,
) -> C {
    assert_eq!(payload_of(|| collection.par_extend(items)), 1);
    collection
}

#[test]
fn an_extend_that_panics_leaves_a_sequence_as_it_was() {
    on_each_pool(|| {
        assert_eq!(after_panic(vec![0], doomed()), [0]);
        assert_eq!(after_panic(vec![0], doomed().filter(|_| true)), [0]);
        assert_eq!(after_panic(VecDeque::from([0]), doomed()), [0]);
        assert_eq!(after_panic(LinkedList::from([0]), doomed()), [0].into());
        assert_eq!(after_panic(String::from("é"), doomed().map(|_| '木')), "é");
        let words = doomed().with_max_len(4).map(|_| OsStr::new("oak"));
        assert_eq!(after_panic(OsString::from("é"), words), "é");
        let mut vector = vec![0];
        payload_of(|| doomed().collect_into_vec(&mut vector));
        assert_eq!(vector, []);
    });
}

#[test]
fn an_extend_that_panics_may_add_the_first_items_to_a_set_only_on_tine() {
    on_each_pool(|| {
        for kept in [
            after_panic(BTreeSet::from([0]), doomed()),
            BTreeSet::from_iter(after_panic(HashSet::from([0]), doomed())),
            BTreeSet::from_iter(after_panic(BinaryHeap::from([0]), doomed())),
        ] {
            assert!((1..=if IS_RAYON { 1 } else { 60 }).contains(&kept.len()));
            assert_eq!(kept, BTreeSet::from_iter(0..kept.len()));
        }
    });
}

fn scrambled(len: u32) -> Vec<(u32, u32)> {
    let key = |at: u32| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 12) % 1000;
    (0..len).map(|at| (key(at), at)).collect()
}

#[test]
fn an_unstable_sort_leaves_ties_in_the_same_order_on_every_pool() {
    let mut orders = each_pool().map(|pool| {
        let mut items = scrambled(70_000);
        pool.install(|| items.par_sort_unstable_by_key(|item| item.0));
        items
    });
    let first = orders.next().unwrap();
    assert!(first.is_sorted_by_key(|item| item.0));
    assert!(orders.all(|order| order == first));
}

#[test]
fn a_cached_key_is_made_once() {
    on_each_pool(|| {
        let (mut items, calls) = (scrambled(3000), AtomicUsize::new(0));
        items.par_sort_by_cached_key(|item| (calls.fetch_add(1, SeqCst), item.0).1);
        assert!(items.is_sorted());
        assert_eq!(calls.into_inner(), 3000);
    });
}
