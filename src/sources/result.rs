//! Parallel iterators over the value of a `Result`. An error yields nothing.
//!
//! ```
//! use tine::prelude::*;
//! assert_eq!("x".parse::<u8>().into_par_iter().count(), 0);
//! ```

super::optional::optional_source!(Result<T, E>, "Ok", Result::ok);
