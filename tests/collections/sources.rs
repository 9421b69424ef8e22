//! Each collection's parallel iterators give the items of its sequential ones, in their order.

use crate::support::{numbers, on_each_pool, seeded};
use proptest::prelude::*;
use std::collections::*;
use tine::prelude::*;

/// A deque that wraps around the end of its buffer.
pub fn wrapped<T>(items: impl IntoIterator<Item = T>) -> VecDeque<T> {
    let mut items = Vec::from_iter(items);
    let mut deque = VecDeque::with_capacity(items.len());
    deque.extend(items.split_off(items.len() / 3));
    items
        .into_iter()
        .rev()
        .for_each(|item| deque.push_front(item));
    deque
}

macro_rules! same_items {
    ($($collection:expr),*) => {$(
        let collection = $collection;
        assert_eq!(collection.par_iter().clone().collect::<Vec<_>>(), Vec::from_iter(&collection));
        let expected = Vec::from_iter(collection.clone());
        assert_eq!(collection.into_par_iter().collect::<Vec<_>>(), expected);
    )*};
}

macro_rules! same_changes {
    ($change:expr; $($collection:expr),*) => {$(
        let (mut ours, mut expected) = ($collection, $collection);
        ours.par_iter_mut().for_each($change);
        expected.iter_mut().for_each($change);
        assert_eq!(ours, expected);
    )*};
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn shared_owned_and_mutable(numbers in numbers()) {
        let items = || numbers.iter().copied();
        let entries = || items().zip(0u16..);
        on_each_pool(|| {
            same_items!(wrapped(items()), LinkedList::from_iter(items()), BinaryHeap::from_iter(items()),
                BTreeSet::from_iter(items()), HashSet::<u16>::from_iter(items()),
                BTreeMap::from_iter(entries()), HashMap::<u16, u16>::from_iter(entries()));
            same_changes!(|n| *n += 1; wrapped(items()), LinkedList::from_iter(items()));
            same_changes!(|(key, value)| *value += key;
                BTreeMap::from_iter(entries()), HashMap::<u16, u16>::from_iter(entries()));
            let deque = wrapped(items());
            let backwards: Vec<_> = deque.par_iter().enumerate().rev().collect();
            assert_eq!(backwards, Vec::from_iter(numbers.iter().enumerate().rev()));
        });
    }
}
