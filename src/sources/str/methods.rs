//! The methods that text gets.

use super::iters::*;
use super::pattern::Pattern;

/// Parallel ways to go over a `str`. The [module](super) says what a separator or pattern can be.
pub trait ParallelString {
    /// The text that the other methods work on.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(String::from("oak").as_parallel_string(), "oak");
    /// ```
    fn as_parallel_string(&self) -> &str;

    /// The characters.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("größer".par_chars().filter(|letter| !letter.is_ascii()).count(), 2);
    /// ```
    #[inline]
    fn par_chars(&self) -> Chars<'_> {
        Chars(self.as_parallel_string())
    }

    /// The characters, each with its byte position.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("né!".par_char_indices().collect::<Vec<_>>(), [(0, 'n'), (1, 'é'), (3, '!')]);
    /// ```
    #[inline]
    fn par_char_indices(&self) -> CharIndices<'_> {
        CharIndices(self.as_parallel_string())
    }

    /// The bytes. Those of one character stay in one run of a `fold`. For an indexed iterator, use
    /// `as_bytes().par_iter()`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("né".par_bytes().collect::<Vec<_>>(), [0x6E, 0xC3, 0xA9]);
    /// ```
    #[inline]
    fn par_bytes(&self) -> Bytes<'_> {
        Bytes(self.as_parallel_string())
    }

    /// The UTF-16 code units. Those of one character stay in one run of a `fold`.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("a🌲".par_encode_utf16().collect::<Vec<_>>(), [0x61, 0xD83C, 0xDF32]);
    /// ```
    #[inline]
    fn par_encode_utf16(&self) -> EncodeUtf16<'_> {
        EncodeUtf16(self.as_parallel_string())
    }

    /// The pieces between separators, empty ones included.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("oak,,elm,".par_split(',').collect::<Vec<_>>(), ["oak", "", "elm", ""]);
    /// ```
    #[inline]
    fn par_split<P: Pattern>(&self, separator: P) -> Split<'_, P> {
        Split(self.as_parallel_string(), separator)
    }

    /// The pieces, each with the separator that ends it. There is no empty piece at the end.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("Go. Now!".par_split_inclusive(['.', '!']).collect::<Vec<_>>(), ["Go.", " Now!"]);
    /// ```
    #[inline]
    fn par_split_inclusive<P: Pattern>(&self, separator: P) -> SplitInclusive<'_, P> {
        SplitInclusive(self.as_parallel_string(), separator)
    }

    /// Like [`par_split`](Self::par_split), but leaves out the last piece if it is empty.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("oak;;elm;".par_split_terminator(';').collect::<Vec<_>>(), ["oak", "", "elm"]);
    /// ```
    #[inline]
    fn par_split_terminator<P: Pattern>(&self, terminator: P) -> SplitTerminator<'_, P> {
        SplitTerminator(self.as_parallel_string(), terminator)
    }

    /// The lines, without their `\n` or `\r\n`. The last line needs no ending.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("oak\r\n\nelm".par_lines().collect::<Vec<_>>(), ["oak", "", "elm"]);
    /// ```
    #[inline]
    fn par_lines(&self) -> Lines<'_> {
        Lines(self.as_parallel_string())
    }

    /// The words between runs of Unicode whitespace.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(" oak\u{a0}elm\n".par_split_whitespace().collect::<Vec<_>>(), ["oak", "elm"]);
    /// ```
    #[inline]
    fn par_split_whitespace(&self) -> SplitWhitespace<'_> {
        SplitWhitespace(self.as_parallel_string())
    }

    /// The words between runs of ASCII whitespace.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!(" oak\u{a0}elm\tash".par_split_ascii_whitespace().count(), 2);
    /// ```
    #[inline]
    fn par_split_ascii_whitespace(&self) -> SplitAsciiWhitespace<'_> {
        SplitAsciiWhitespace(self.as_parallel_string())
    }

    /// The characters that match, as slices of the text.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("Old Oak".par_matches(char::is_uppercase).collect::<String>(), "OO");
    /// ```
    #[inline]
    fn par_matches<P: Pattern>(&self, pattern: P) -> Matches<'_, P> {
        Matches(self.as_parallel_string(), pattern)
    }

    /// The characters that match, as slices of the text, each with its byte position.
    ///
    /// ```
    /// # use tine::prelude::*;
    /// assert_eq!("é-a-".par_match_indices('-').collect::<Vec<_>>(), [(2, "-"), (4, "-")]);
    /// ```
    #[inline]
    fn par_match_indices<P: Pattern>(&self, pattern: P) -> MatchIndices<'_, P> {
        MatchIndices(self.as_parallel_string(), pattern)
    }
}

impl ParallelString for str {
    #[inline]
    fn as_parallel_string(&self) -> &str {
        self
    }
}
