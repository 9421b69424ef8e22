//! Drains take their items whether or not they are used, and refuse bad ranges.

use crate::sources::wrapped;
use crate::support::{numbers, on_each_pool, panic_of, seeded};
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::*;
use std::{mem, panic};
use tine::prelude::*;

macro_rules! drains_like_std {
    ($make:expr, $($range:expr)?) => {
        let mut expected = $make;
        let (mut used, mut unused) = (expected.clone(), expected.clone());
        let capacity = used.capacity();
        let taken: Vec<_> = used.par_drain($($range)?).collect();
        drop(unused.par_drain($($range)?));
        assert_eq!(taken, Vec::from_iter(expected.drain($($range)?)));
        assert_eq!(used.capacity(), capacity);
        assert_eq!(format!("{used:?} {unused:?}"), format!("{expected:?} {expected:?}"));
    };
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn whole_collections(numbers in numbers()) {
        let items = || numbers.iter().copied();
        on_each_pool(|| {
            drains_like_std!(BinaryHeap::from_iter(items()),);
            drains_like_std!(HashSet::<u16>::from_iter(items()),);
            drains_like_std!(HashMap::<u16, u16>::from_iter(items().zip(0..)),);
        });
    }

    #[test]
    fn ranges(numbers in numbers(), a: usize, b: usize) {
        let within = |len: usize| (a % (len + 1)).min(b % (len + 1))..(a % (len + 1)).max(b % (len + 1));
        let text: String = numbers.iter().filter_map(|&n| char::from_u32(n.into())).collect();
        let bytes = within(text.len());
        let floor = |at| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap();
        let bytes = floor(bytes.start)..floor(bytes.end);
        on_each_pool(|| {
            drains_like_std!(text.clone(), bytes.clone());
            drains_like_std!(wrapped(numbers.clone()), ..);
            let (mut deque, mut expected) = (wrapped(numbers.clone()), numbers.clone());
            let taken: Vec<u16> = deque.par_drain(within(numbers.len())).collect();
            assert_eq!(taken, Vec::from_iter(expected.drain(within(numbers.len()))));
            assert_eq!(deque, expected);
        });
    }
}

#[test]
fn a_forgotten_drain_leaves_a_valid_collection() {
    let (mut text, mut deque) = (String::from("été"), wrapped(0..9));
    mem::forget(text.par_drain(..2));
    mem::forget(deque.par_drain(2..));
    assert_eq!((text, deque), ("été".into(), wrapped(0..9)));
}

#[test]
fn a_bad_range_panics_at_the_caller_and_loses_nothing() {
    thread_local!(static FILE: RefCell<String> = RefCell::default());
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        FILE.set(info.location().unwrap().file().into());
        report(info);
    }));
    let refuses = |cause, drain: &mut dyn FnMut()| {
        let message = panic_of(drain);
        assert!(message.contains(cause), "{message}");
        assert_eq!(FILE.take(), file!());
    };
    let (mut text, mut deque, two) = (String::from("été"), wrapped(0..3), 2);
    refuses("inside a character", &mut || drop(text.par_drain(1..)));
    refuses("inside a character", &mut || drop(text.par_drain(..4)));
    refuses("past the length", &mut || drop(text.par_drain(..6)));
    refuses("past the length", &mut || {
        drop(deque.par_drain(..=usize::MAX))
    });
    refuses("backwards", &mut || drop(deque.par_drain(two..1)));
    assert_eq!((text, deque), ("été".into(), wrapped(0..3)));
}
