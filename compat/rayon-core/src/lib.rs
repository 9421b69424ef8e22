//! tine's pool under the name `rayon_core`, for `[patch.crates-io]`.

pub use tine::pool::*;
