//! The stand-ins have rayon's deprecated names, and none of those that tine adds.

use rayon::iter::*;
#[allow(
    unused_imports,
    reason = "`iter` has its traits too, but it must add no others"
)]
use rayon::prelude::*;
use rayon::*;

/// A program's own items, named as some of tine's are.
mod own {
    pub trait Extras: Sized {
        fn with_threshold(self) -> u8 {
            1
        }
        fn with_max_threads(self) -> u8 {
            2
        }
        fn prefix_scan(self) -> u8 {
            3
        }
        fn reproducible(self) -> u8 {
            4
        }
        fn par_map_ordered(self) -> u8 {
            5
        }
        fn submit(&self) -> u8 {
            6
        }
        fn stats(&self) -> u8 {
            7
        }
        fn shutdown_and_wait(self) -> u8 {
            8
        }
    }

    pub trait Pairs: Sized {
        fn reduce_by_key(self) -> &'static str {
            "own"
        }
        fn group_by_key(self) -> &'static str {
            "own"
        }
        fn for_each_ordered(self) -> &'static str {
            "own"
        }
        fn try_for_each_ordered(self) -> &'static str {
            "own"
        }
        fn cartesian_product(self) -> &'static str {
            "own"
        }
    }

    impl<T> Pairs for T {}

    pub struct PerThread;

    impl<T> Extras for T {}

    pub struct Threshold;
    pub struct Fork;

    pub fn submit(_: Threshold, _: Fork) -> u8 {
        task::ID
    }

    pub mod task {
        pub const ID: u8 = 9;
    }
}
use own::*;

#[test]
fn a_programs_own_names_are_the_ones_found() {
    let items = || repeat_n(0, 3).into_par_iter();
    let pool = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let answers = [
        items().with_threshold(),
        items().with_max_threads(),
        items().prefix_scan(),
        items().reproducible(),
        (0..3).par_map_ordered(),
        pool.submit(),
        pool.stats(),
        pool.shutdown_and_wait(),
        submit(Threshold, Fork),
        task::ID,
    ];
    assert_eq!(answers, [1, 2, 3, 4, 5, 6, 7, 8, 9, 9]);
}

#[test]
fn a_programs_own_methods_for_pairs_are_the_ones_found() {
    let pairs = || repeat_n((0, 0), 3);
    let PerThread = PerThread;
    assert_eq!(pairs().reduce_by_key(), "own");
    assert_eq!(pairs().group_by_key(), "own");
    assert_eq!(pairs().for_each_ordered(), "own");
    assert_eq!(pairs().try_for_each_ordered(), "own");
    assert_eq!(pairs().cartesian_product(), "own");
}

#[test]
fn the_function_join_leaves_the_macros_name_free() {
    mod macros {
        macro_rules! own_join {
            () => {
                "own"
            };
        }
        pub(crate) use own_join as join;
    }
    use macros::join;
    use rayon::join;
    assert_eq!(join(|| join!(), || 2), ("own", 2));
}

#[test]
#[expect(deprecated)]
fn deprecated_items_work() {
    assert_eq!([3, 5, 8].par_iter().find(|n| *n % 2 == 0), Some(&8));
    assert_eq!([3, 5, 8].par_iter().position(|n| *n == 5), Some(1));
    assert_eq!(repeatn(2, 21).sum::<u32>(), 42);

    let configuration = rayon_core::Configuration::new().breadth_first();
    let configuration = configuration.thread_name(|index| format!("old-{index}"));
    let pool = ThreadPool::new(configuration.num_threads(2)).unwrap();
    let names = pool.broadcast(|_| std::thread::current().name().unwrap().to_owned());
    assert_eq!(names, ["old-0", "old-1"]);
}
