//! Parallel iterators over slices, and parallel sorts.

mod chunks;
mod iter;
mod methods;
mod methods_mut;
mod pieces;
mod sort;
mod split;
mod view;
mod windows;

pub use chunks::{
    Chunks, ChunksExact, ChunksExactMut, ChunksMut, RChunks, RChunksExact, RChunksExactMut,
    RChunksMut,
};
pub use iter::{Iter, IterMut};
pub use methods::ParallelSlice;
pub use methods_mut::ParallelSliceMut;
pub use split::{ChunkBy, ChunkByMut, Split, SplitInclusive, SplitInclusiveMut, SplitMut};
pub use windows::{ArrayWindows, Windows};
