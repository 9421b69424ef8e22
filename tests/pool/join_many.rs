//! `join!`.

use crate::support::*;
use proptest::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

/// Checks `join!` with each prefix of these indices, from two of them on.
macro_rules! each_arity {
    ($check:ident, [$($done:tt)*]) => {};
    ($check:ident, [$($done:tt)*] $next:tt $($rest:tt)*) => {
        $check!($($done)* $next);
        each_arity!($check, [$($done)* $next] $($rest)*);
    };
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn results_keep_their_places(sizes in prop::array::uniform12(0..14_u32)) {
        macro_rules! check {
            ($($at:tt)*) => {
                let results = tine::join!($(|| ($at, fib(sizes[$at]))),*);
                $(assert_eq!(results.$at, ($at, fib(sizes[$at])));)*
            };
        }
        in_both_kinds(|| {
            each_arity!(check, [0] 1 2 3 4 5 6 7 8 9 10 11);
        });
    }

    #[test]
    fn every_closure_runs_and_the_first_panic_comes_out(failing in 1..32_u32) {
        const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
        in_both_kinds(|| {
            let (census, ran) = (Census::default(), AtomicU32::new(0));
            let arm = |at: usize| {
                ran.fetch_add(1, SeqCst);
                if failing >> at & 1 == 1 { fail(NAMES[at]) } else { census.make(at) }
            };
            let message = panic_of(|| tine::join!(|| arm(0), || arm(1), || arm(2), || arm(3), || arm(4)));
            assert_eq!(message, NAMES[failing.trailing_zeros() as usize]);
            assert_eq!((ran.into_inner(), census.alive()), (5, 0));
        });
    }
}

#[test]
fn twelve_closures_run_at_once() {
    for pool in both_kinds(12) {
        let meeting = Meeting::of(12);
        let a = || meeting.attend();
        pool.install(|| tine::join!(a, a, a, a, a, a, a, a, a, a, a, a));
    }
}

#[test]
fn closures_may_give_away_what_they_capture() {
    let (mut list, text) = ([1, 2], String::from("moved"));
    let (first, text, ()) = tine::join!(|| &mut list[0], || text, || (),);
    *first += 1;
    assert_eq!((list, &*text), ([2, 2], "moved"));
}
