//! Parallel iterators over `start..=end`.
//!
//! ```
//! use tine::prelude::*;
//! assert_eq!(('a'..='z').into_par_iter().count(), 26);
//! ```

use std::ops::RangeInclusive;

super::span::range_source!(RangeInclusive, |range| Span {
    first: *range.start(),
    more: (!range.is_empty()).then(|| range.start().steps_to(*range.end())),
});
