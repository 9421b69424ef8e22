//! Ranges at the edges of their types.

use crate::support::*;
use tine::prelude::*;

#[test]
fn every_integer_type_reaches_its_ends() {
    macro_rules! check {
        ($($int:ty)*) => {$(
            let (low, high) = (<$int>::MIN, <$int>::MAX);
            for (start, end) in [(low, low), (low, low + 70), (high - 70, high), (high, high), (high, low)] {
                assert!((start..end).into_par_iter().collect::<Vec<_>>().into_iter().eq(start..end));
                assert!((start..=end).into_par_iter().rev().collect::<Vec<_>>().into_iter().eq((start..=end).rev()));
                assert!((start..=end).into_par_iter().step_by(7).collect::<Vec<_>>().into_iter().eq((start..=end).step_by(7)));
            }
            assert_eq!((low..=high).into_par_iter().find_first(|item| *item > low + 99), Some(low + 100));
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    assert_eq!((i8::MIN..=i8::MAX).into_par_iter().len(), 256);
}

#[test]
fn characters_skip_the_surrogates() {
    for pool in pools() {
        for range in [
            '\u{D700}'..='\u{E100}',
            '\u{E000}'..='\u{E001}',
            '\u{D7FF}'..='\u{D7FF}',
            '\u{D7FF}'..='\u{E000}',
            '\0'..='z',
            '\u{10FF00}'..=char::MAX,
        ] {
            let all: Vec<_> = pool.install(|| range.clone().into_par_iter().collect());
            assert!(all.into_iter().eq(range.clone()));
            let total: u64 = pool.install(|| range.clone().into_par_iter().map(u64::from).sum());
            assert_eq!(total, range.clone().map(u64::from).sum());
            let open = *range.start()..*range.end();
            assert_eq!(open.clone().into_par_iter().len(), open.count());
        }
    }
}

#[test]
fn a_used_up_inclusive_range_is_empty() {
    let mut range = 5..=5;
    range.next();
    assert_eq!(range.into_par_iter().count(), 0);
}

#[test]
fn the_item_type_is_inferred_from_the_result() {
    let total: u64 = (0..200_000).into_par_iter().sum();
    assert_eq!(total, 19_999_900_000);
    assert_eq!(
        (0..=200_000_u64).into_par_iter().sum::<u64>(),
        20_000_100_000
    );
}

#[test]
fn a_range_longer_than_usize_has_no_length() {
    assert_eq!((0..=u64::MAX).into_par_iter().opt_len(), None);
    assert_eq!(
        (0..=u128::MAX)
            .into_par_iter()
            .take_any(5)
            .collect::<Vec<_>>()
            .len(),
        5
    );
}
