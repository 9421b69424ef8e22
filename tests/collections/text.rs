//! Text gives std's items wherever it is cut.

use crate::support::{on_each_pool, seeded};
use proptest::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tine::prelude::*;

/// Repeats make long pieces, and long runs of separators.
fn texts() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "a", "é", "€", "🌲", " ", "\t", "\u{b}", "\u{a0}", "\u{2003}", "\n", "\r", "\r\n", ",",
    ];
    let part = (
        proptest::sample::select(PARTS),
        prop_oneof![9 => 1..2usize, 1 => 0..40usize],
    );
    let part = part.prop_map(|(part, times)| part.repeat(times));
    let count = prop_oneof![0..5usize, 0..120usize];
    let parts = count.prop_flat_map(move |count| proptest::collection::vec(part.clone(), count));
    parts.prop_map(|parts| parts.concat())
}

macro_rules! same {
    ($text:ident, $pattern:tt: $($std:ident $ours:ident),*) => {$(
        assert_eq!($text.$ours $pattern.collect::<Vec<_>>(), Vec::from_iter($text.$std $pattern), stringify!($ours));
    )*};
}

macro_rules! same_by_pattern {
    ($text:ident: $($pattern:expr),*) => {$(
        same!($text, ($pattern): split par_split, split_terminator par_split_terminator,
            split_inclusive par_split_inclusive, matches par_matches, match_indices par_match_indices);
    )*};
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn characters_words_and_lines(text in texts()) {
        on_each_pool(|| {
            same!(text, (): chars par_chars, char_indices par_char_indices, bytes par_bytes,
                encode_utf16 par_encode_utf16, lines par_lines, split_whitespace par_split_whitespace,
                split_ascii_whitespace par_split_ascii_whitespace);
        });
    }

    #[test]
    fn every_kind_of_pattern(text in texts()) {
        let borrowed = &['\r', '€'];
        on_each_pool(|| {
            same_by_pattern!(text: ',', '🌲', [' ', 'é'], borrowed, &borrowed[..], |c: char| !c.is_ascii());
        });
    }

    #[test]
    fn searches_keep_the_order(text in texts()) {
        on_each_pool(|| {
            let is_long = |line: &&str| line.len() > 5;
            assert_eq!(text.par_lines().find_first(is_long), text.lines().find(is_long));
            assert_eq!(text.par_lines().find_last(is_long), text.lines().rfind(is_long));
        });
    }
}

#[test]
fn a_long_piece_is_read_a_few_times_at_most() {
    let long = "é".repeat(50_000);
    let text = format!(",{long}");
    on_each_pool(|| {
        let looks = AtomicUsize::new(0);
        let is_comma = |letter| {
            looks.fetch_add(1, Relaxed);
            letter == ','
        };
        assert_eq!(long.par_split(is_comma).collect::<Vec<_>>(), [&long]);
        assert_eq!(looks.swap(0, Relaxed), 50_000);
        assert_eq!(text.par_split(is_comma).collect::<Vec<_>>(), ["", &long]);
        assert!(looks.into_inner() <= 3 * 50_001);
    });
}
