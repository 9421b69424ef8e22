//! Parallel iterators over text. [`ParallelString`] makes them.
//!
//! They give the same items as std's, in the same order. A separator is one character, described by
//! a `char`, a slice or array of them, or a closure `Fn(char) -> bool`, which may be asked about a
//! character more than once.
//!
//! ```
//! use tine::prelude::*;
//!
//! let log = "ok 12\r\nfail 3\r\nok 30\r\n";
//! let passed = log.par_lines().filter_map(|line| line.strip_prefix("ok ")?.parse::<u32>().ok());
//! assert_eq!(passed.sum::<u32>(), 42);
//! ```

mod block;
mod iters;
mod methods;
mod pattern;

pub use iters::{
    Bytes, CharIndices, Chars, EncodeUtf16, Lines, MatchIndices, Matches, Split,
    SplitAsciiWhitespace, SplitInclusive, SplitTerminator, SplitWhitespace,
};
pub use methods::ParallelString;
