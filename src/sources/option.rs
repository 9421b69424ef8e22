//! Parallel iterators over the value of an `Option`.
//!
//! ```
//! use tine::prelude::*;
//! let numbers = ["4", "x", "6"].into_par_iter().flat_map(|text| text.parse::<u8>().ok());
//! assert_eq!(numbers.sum::<u8>(), 10);
//! ```

super::optional::optional_source!(Option<T>, "Some", std::convert::identity);
