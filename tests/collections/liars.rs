//! An iterator that is wrong about its length causes a panic, and nothing worse.

use crate::support::{Census, on_each_pool, panic_of};
use std::sync::Arc;
use tine::iter::plumbing::UnindexedConsumer;
use tine::prelude::*;

/// An iterator, and the length that it claims.
#[derive(Clone)]
struct Liar<I>(I, usize);

impl<I: ParallelIterator> ParallelIterator for Liar<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        self.0.drive_unindexed(consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.1)
    }
}

fn is_refused<R>(collect: impl FnOnce() -> R) {
    let message = panic_of(collect);
    assert!(message.starts_with("a parallel iterator"), "{message}");
}

fn every_collect_is_refused(liar: impl ParallelIterator + Clone) {
    is_refused(|| liar.clone().collect::<Vec<_>>());
    is_refused(|| liar.clone().collect::<Arc<[_]>>());
    is_refused(|| liar.clone().map(Some).collect::<Option<Vec<_>>>());
    is_refused(|| liar.map(|item| (0, item)).collect::<(Vec<_>, Vec<_>)>());
}

#[test]
fn a_wrong_length() {
    on_each_pool(|| {
        let census = Census::default();
        let items = (0..500).into_par_iter().map(|id| census.make(id));
        for claimed in [0, 499, 501, 5000] {
            every_collect_is_refused(Liar(items.clone(), claimed));
        }
        assert_eq!(census.alive(), 0);
    });
}

#[test]
fn items_that_go_missing_or_multiply() {
    on_each_pool(|| {
        let census = Census::default();
        let items = |times| {
            let ids = (0..500).into_par_iter();
            let repeat = move |id| std::iter::repeat_n(id, if id == 250 { times } else { 1 });
            Liar(ids.flat_map_iter(repeat).map(|id| census.make(id)), 500)
        };
        every_collect_is_refused(items(0));
        every_collect_is_refused(items(2));
        assert_eq!(census.alive(), 0);
    });
}
