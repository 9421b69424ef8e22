//! Parallel iterators over slices, and parallel sorts.

mod iter;
mod methods;
mod methods_mut;
mod sort;

pub use iter::{Iter, IterMut};
pub use methods::ParallelSlice;
pub use methods_mut::ParallelSliceMut;
