//! The traits that parallel iterators need in scope: `use tine::prelude::*;`.

pub use crate::iter::{
    ByKey, CartesianProduct, ForEachOrdered, FromParallelIterator, IndexedParallelIterator,
    IntoParallelIterator, IntoParallelRefIterator, IntoParallelRefMutIterator, ParallelBridge,
    ParallelDrainFull, ParallelDrainRange, ParallelExtend, ParallelIterator, ParallelMapOrdered,
    PrefixScan, ReproducibleReduction, WithMaxThreads, WithThreshold,
};
pub use crate::slice::{ParallelSlice, ParallelSliceMut};
pub use crate::str::ParallelString;
