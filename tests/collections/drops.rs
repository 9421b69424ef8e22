//! After a panic or an error, every item has been dropped once.

use crate::sources::wrapped;
use crate::support::{Census, Counted, on_each_pool, panic_of};
use std::collections::*;
use std::sync::Arc;
use tine::prelude::*;

const LEN: usize = 2000;

/// Gives `check` a census, a position to fail at, and a limit for `with_max_len`.
fn leaves_nothing(check: impl Fn(&Census, usize, usize) + Sync) {
    on_each_pool(|| {
        for (bad, max) in [
            (0, usize::MAX),
            (900, 300),
            (900, usize::MAX),
            (LEN - 1, 70),
        ] {
            let census = Census::default();
            check(&census, bad, max);
            assert_eq!(census.alive(), 0);
        }
    });
}

/// Skips the panic hook, whose output and backtrace are slow.
fn fail_if(is_bad: bool) {
    if is_bad {
        std::panic::resume_unwind(Box::new("bad item"));
    }
}

fn fails<R>(work: impl FnOnce() -> R) {
    assert_eq!(panic_of(work), "bad item");
}

#[test]
fn a_panic_while_collecting() {
    leaves_nothing(|census, bad, max| {
        let ids = (0..LEN).into_par_iter().with_max_len(max);
        let items = ids
            .inspect(|&id| fail_if(id == bad))
            .map(|id| census.make(id));
        let entries = items.clone().map(|item| (item.0, item));
        let pairs = items.clone().map(|item| (census.make(0), item));
        fails(|| items.clone().collect::<Vec<_>>());
        fails(|| items.clone().collect::<Arc<[_]>>());
        fails(|| items.clone().collect::<LinkedList<_>>());
        fails(|| items.clone().filter(|_| true).collect::<Vec<_>>());
        fails(|| items.clone().map(Some).collect::<Option<Vec<_>>>());
        fails(|| entries.clone().collect::<HashMap<_, _>>());
        fails(|| entries.collect::<BTreeMap<_, _>>());
        fails(|| pairs.clone().collect::<(Vec<_>, VecDeque<_>)>());
        fails(|| pairs.unzip_into_vecs(&mut Vec::new(), &mut Vec::new()));

        let mut kept = vec![census.make(LEN)];
        fails(|| kept.par_extend(items.clone()));
        fails(|| kept.par_extend(items.filter(|_| true)));
        assert_eq!((kept.len(), kept[0].0, census.alive()), (1, LEN, 1));
    });
}

#[test]
fn errors_while_collecting() {
    leaves_nothing(|census, bad, max| {
        let items = (0..LEN)
            .into_par_iter()
            .with_max_len(max)
            .map(|id| census.make(id));
        let results = items.map(|item| match item.0 >= bad && item.0 % 2 == bad % 2 {
            true => Err(item),
            false => Ok(item),
        });
        let in_place: Result<Vec<_>, _> = results.clone().collect();
        let in_runs: Result<Vec<_>, _> = results.filter(|_| true).collect();
        assert_eq!([in_place.unwrap_err().0, in_runs.unwrap_err().0], [bad; 2]);
    });
}

#[test]
fn runs_that_are_joined() {
    leaves_nothing(|census, _, max| {
        let items = (0..LEN)
            .into_par_iter()
            .with_max_len(max)
            .map(|id| census.make(id));
        let joined: Vec<_> = items.filter(|_| true).collect();
        assert!(joined.iter().map(|item| item.0).eq(0..LEN));
        assert_eq!(census.alive(), LEN as isize);
    });
}

#[test]
fn a_panic_while_draining() {
    leaves_nothing(|census, bad, _| {
        let items = || (0..LEN).map(|id| census.make(id));
        let visit = |item: Counted| fail_if(item.0 == bad);
        for range in [bad..bad + 1, bad / 9..LEN] {
            let mut deque = wrapped(items());
            fails(|| deque.par_drain(range.clone()).for_each(visit));
            let others = (0..LEN).filter(|id| !range.contains(id));
            assert!(deque.iter().map(|item| item.0).eq(others));
        }
        let mut map: HashMap<_, _> = items().enumerate().collect();
        fails(|| map.par_drain().for_each(|(_, item)| visit(item)));
        assert!(map.is_empty());
        let mut heap = BinaryHeap::from_iter(0..LEN);
        fails(|| heap.par_drain().for_each(|id| fail_if(id == bad)));
        assert!(heap.is_empty() && heap.capacity() >= LEN);
    });
}
