//! Parallel iterators over `start..end`.
//!
//! ```
//! use tine::prelude::*;
//! assert_eq!((-3..3).into_par_iter().sum::<i32>(), -3);
//! ```

use std::ops::Range;

super::span::range_source!(
    Range,
    |range| Span {
        first: range.start,
        more: (!range.is_empty()).then(|| range.start.steps_to(range.end) - 1),
    },
    |steps| T::prefer(range, steps)
);
