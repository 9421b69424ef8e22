//! Lengths, comparisons and counted items for the sources' tests.

use crate::shared::panic_of;
pub use crate::shared::{Meeting, on_each_pool, pool, seeded};
use proptest::prelude::*;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tine::prelude::*;

pub fn lengths() -> impl Strategy<Value = usize> {
    prop_oneof![0..3_usize, 0..20_usize, 62..67_usize, 0..600_usize]
}

/// Compares the length, and the items forwards, backwards, and when cut at every position.
#[track_caller]
pub fn assert_indexed<I>(make: impl Fn() -> I, expected: impl IntoIterator<Item = I::Item>)
where
    I: IndexedParallelIterator<Item: PartialEq + Debug>,
{
    let mut expected: Vec<_> = expected.into_iter().collect();
    let len = expected.len();
    assert_eq!((make().len(), make().opt_len()), (len, Some(len)));
    assert_eq!(make().collect::<Vec<_>>(), expected);
    assert_eq!(make().with_max_len(1).collect::<Vec<_>>(), expected);
    for cut in [0, len / 3, len] {
        assert_eq!(make().take(cut).collect::<Vec<_>>(), expected[..cut]);
        assert_eq!(make().skip(cut).collect::<Vec<_>>(), expected[cut..]);
    }
    expected.reverse();
    assert_eq!(make().rev().collect::<Vec<_>>(), expected);
}

/// Panics without the hook's output.
pub fn fail() -> ! {
    crate::shared::fail("planned")
}

#[track_caller]
pub fn assert_fails<R>(work: impl FnOnce() -> R) {
    assert_eq!(panic_of(work), "planned");
}

/// Counts how often each of its items has been dropped.
pub struct Census(Arc<[AtomicUsize]>);

pub struct Counted {
    pub id: usize,
    drops: Arc<[AtomicUsize]>,
}

impl Census {
    pub fn of(len: usize) -> (Census, Vec<Counted>) {
        let census = Census((0..len).map(|_| AtomicUsize::new(0)).collect());
        let counted = |id| Counted {
            id,
            drops: census.0.clone(),
        };
        let items = (0..len).map(counted).collect();
        (census, items)
    }

    #[track_caller]
    pub fn assert_each_dropped_once(&self) {
        for (id, drops) in self.0.iter().enumerate() {
            assert_eq!(drops.load(SeqCst), 1, "drops of item {id}");
        }
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.drops[self.id].fetch_add(1, SeqCst);
    }
}
