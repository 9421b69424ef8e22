use super::super::lib::prelude::*;
use super::super::{IS_RAYON, on_each_pool, stall};

/// Every text of up to four of these letters.
fn texts() -> Vec<String> {
    let mut texts = vec![String::new()];
    for shorter in 0..1 + 5 + 25 + 125 {
        texts.extend(['a', 'é', ' ', '\r', '\n'].map(|last| format!("{}{last}", texts[shorter])));
    }
    texts
}

#[test]
fn texts_are_cut_as_std_cuts_them() {
    macro_rules! same {
        ($text:ident: $($parallel:ident $sequential:ident ($($pattern:expr)?)),*) => {$(
            let expected = Vec::from_iter($text.$sequential($($pattern)?));
            assert_eq!(Vec::from_par_iter($text.$parallel($($pattern)?)), expected, "{} of {:?}", stringify!($parallel), $text);
        )*};
    }
    let texts = texts();
    on_each_pool(|| {
        for text in &texts {
            same!(text: par_split split('é'), par_split_terminator split_terminator('é'),
                par_split_inclusive split_inclusive('é'), par_match_indices match_indices('é'),
                par_split_ascii_whitespace split_ascii_whitespace(), par_encode_utf16 encode_utf16(), par_bytes bytes());
            let (bytes, is_space) = (text.as_bytes(), |byte: &u8| *byte == b' ');
            same!(bytes: par_split split(is_space), par_split_inclusive split_inclusive(is_space));
            let mut lines = Vec::from_iter(text.lines());
            // Rayon also takes a `\r` off a last line that has no `\n`.
            if IS_RAYON && text.ends_with('\r') {
                let last = lines.last_mut().unwrap();
                *last = &last[..last.len() - 1];
            }
            assert_eq!(Vec::from_par_iter(text.par_lines()), lines, "{text:?}");
        }
    });
}

#[test]
fn the_units_of_a_character_stay_in_one_run() {
    fn push<T>(mut run: Vec<T>, unit: T) -> Vec<T> {
        stall(&(run.len() as u64));
        run.push(unit);
        run
    }
    on_each_pool(|| {
        for repeats in [1, 2, 7, 300] {
            let text = "🌲木é🌳".repeat(repeats);
            let runs = text.par_bytes().fold(Vec::new, push);
            assert_eq!(
                runs.map(|run| String::from_utf8(run).unwrap())
                    .collect::<String>(),
                text
            );
            let runs = text.par_encode_utf16().fold(Vec::new, push);
            assert_eq!(
                runs.map(|run| String::from_utf16(&run).unwrap())
                    .collect::<String>(),
                text
            );
        }
    });
}
