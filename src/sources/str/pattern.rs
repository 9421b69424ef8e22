//! What a text can be searched for.

/// A test of one character. Users cannot name or implement it.
///
/// Std's own `Pattern` cannot be a bound, so this forwards the methods that take one.
pub trait Pattern: Sized + Sync + Send {
    fn split<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str>;
    fn split_terminator<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str>;
    fn split_inclusive<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str>;
    fn matches<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str>;
    fn match_indices<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)>;
}

macro_rules! patterns {
    ($([$($generics:tt)*] $name:ty, |$this:ident| $std:expr;)*) => {$(
        impl<$($generics)*> Pattern for $name {
            patterns!(@forward |$this| $std; split: &'t str, split_terminator: &'t str,
                split_inclusive: &'t str, matches: &'t str, match_indices: (usize, &'t str));
        }
    )*};
    (@forward |$this:ident| $std:expr; $($method:ident: $item:ty),*) => {$(
        #[inline]
        fn $method<'t>(&self, text: &'t str) -> impl Iterator<Item = $item> {
            let $this = self;
            text.$method($std)
        }
    )*};
}

patterns! {
    [] char, |letter| *letter;
    [] &[char], |letters| *letters;
    [const N: usize] [char; N], |letters| letters;
    [const N: usize] &[char; N], |letters| *letters;
    [F: Fn(char) -> bool + Sync + Send] F, |test| test;
}
