//! `PerThread`.

use crate::support::*;
use proptest::prelude::*;
use std::collections::HashSet;
use std::thread;
use tine::PerThread;
use tine::prelude::*;

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_values_add_up_to_the_sequential_histogram(bytes in prop::collection::vec(any::<u8>(), 0..5000)) {
        let mut expected = [0; 256];
        bytes.iter().for_each(|&byte| expected[byte as usize] += 2);
        in_both_kinds(|| {
            let counts = PerThread::new(|| [0; 256]);
            for _ in 0..2 {
                bytes.par_iter().for_each(|&byte| counts.with(|counts| counts[byte as usize] += 1));
            }
            let counts = Vec::from_iter(counts);
            let total = |byte| counts.iter().map(|counts| counts[byte]).sum::<u32>();
            assert_eq!(std::array::from_fn(total), expected);
        });
    }
}

#[test]
fn each_thread_has_one_value_and_keeps_it_across_calls() {
    let [_, fixed] = both_kinds(4);
    let users = PerThread::new(Vec::new);
    for _ in 0..3 {
        let meeting = Meeting::of(4);
        let visit = |_| {
            users.with(|users| users.push(thread::current().id()));
            meeting.attend();
        };
        fixed.install(|| (0..4).into_par_iter().for_each(visit));
    }
    let users = Vec::from_iter(users);
    assert!(users.iter().all(|users| *users == [users[0]; 3]));
    assert_eq!(HashSet::<_>::from_iter(users.concat()).len(), 4);
}

#[test]
fn a_nested_call_gets_another_value_and_loses_nothing() {
    in_both_kinds(|| {
        let mut sums = PerThread::new(|| 0);
        let inner = |_| sums.with(|sum| *sum += 1);
        (0..30).into_par_iter().for_each(|_| {
            sums.with(|sum| {
                let before = *sum;
                (0..30).into_par_iter().for_each(inner);
                *sum = before + 1000;
            });
        });
        assert_eq!(sums.iter_mut().map(|sum| *sum).sum::<u32>(), 30_900);
    });
}

#[test]
fn nested_values_are_used_again() {
    let depths = PerThread::new(Vec::new);
    for _ in 0..2 {
        depths.with(|outer| {
            outer.push(0);
            depths.with(|inner| inner.push(1));
        });
    }
    let mut depths = Vec::from_iter(depths);
    depths.sort();
    assert_eq!(depths, [[0, 0], [1, 1]]);
}

#[test]
fn a_panic_or_an_early_stop_leaves_the_values_usable() {
    in_both_kinds(|| {
        let census = Census::default();
        let lists = PerThread::new(Vec::new);
        let add = |item| {
            lists.with(|list| {
                list.push(census.make(item));
                (item != 500).then_some(())
            })
        };
        let items = || (0..1000).into_par_iter();
        let add_or_fail = |item| lists.with(|_| add(item).unwrap_or_else(|| fail("item")));
        assert_eq!(panic_of(|| items().for_each(add_or_fail)), "item");
        assert_eq!(items().try_for_each(add), None);
        let kept = Vec::from_iter(lists.into_iter().flatten());
        assert_eq!(kept.iter().filter(|item| item.0 == 500).count(), 2);
        assert_eq!(census.alive(), kept.len() as isize);
    });
}

#[test]
fn a_panic_in_init_makes_no_value() {
    let values = PerThread::new(|| -> u8 { fail("init") });
    for _ in 0..2 {
        assert_eq!(panic_of(|| values.with(|value| *value)), "init");
    }
    assert_eq!(values.into_iter().count(), 0);
}

#[test]
fn a_value_whose_drop_panics_leaks_no_other() {
    struct Bomb(Counted);
    impl Drop for Bomb {
        fn drop(&mut self) {
            if self.0.0 == 0 && !thread::panicking() {
                fail("drop")
            }
        }
    }
    let (census, meeting) = (Census::default(), Meeting::of(4));
    let bombs = PerThread::new(|| Bomb(census.make(0)));
    let visit = |_| bombs.with(|_| meeting.attend());
    pool(4).install(|| (0..4).into_par_iter().for_each(visit));
    assert_eq!(panic_of(|| drop(bombs)), "drop");
    assert_eq!(census.alive(), 0);
}
