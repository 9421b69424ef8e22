//! tine under the name `rayon`, so that `[patch.crates-io]` can move a whole dependency tree onto it.

pub use tine::*;
