//! The protocol between the two ends of a parallel iterator. You need it only to write a source,
//! an adaptor or a consumer of your own.
//!
//! A [`Producer`] is a run of items that can be cut at any index; an [`UnindexedProducer`] chooses
//! where it is cut. A [`Consumer`] is cut at the same places. Each part that is not cut further
//! becomes a [`Folder`] and is fed its items in order, and the [`Reducer`] of each cut merges the
//! results of its two sides. The `bridge` functions decide where to cut, and on which threads.
//!
//! ```
//! use tine::iter::plumbing::{UnindexedConsumer, UnindexedProducer, Folder, bridge_unindexed};
//! use tine::prelude::*;
//!
//! /// The set bits of a word, from the lowest.
//! struct Bits(u64);
//!
//! impl UnindexedProducer for Bits {
//!     type Item = u32;
//!
//!     fn split(self) -> (Self, Option<Self>) {
//!         let rest = self.0 & self.0.wrapping_sub(1);
//!         (Bits(self.0 ^ rest), (rest != 0).then_some(Bits(rest)))
//!     }
//!
//!     fn fold_with<F: Folder<u32>>(self, folder: F) -> F {
//!         folder.consume_iter((0..64).filter(|bit| self.0 >> bit & 1 == 1))
//!     }
//! }
//!
//! impl ParallelIterator for Bits {
//!     type Item = u32;
//!
//!     fn drive_unindexed<C: UnindexedConsumer<u32>>(self, consumer: C) -> C::Result {
//!         bridge_unindexed(self, consumer)
//!     }
//! }
//!
//! assert_eq!(Bits(0b10110).collect::<Vec<_>>(), [1, 2, 4]);
//! ```

mod consumer;
mod order;
mod producer;

pub(crate) use super::drive::{Source, bridge_source, is_too_short_to_share};
pub use super::drive::{bridge, bridge_producer_consumer, bridge_unindexed};
pub use consumer::{Consumer, Folder, Reducer, UnindexedConsumer};
pub(crate) use consumer::{End, STRIDE, consume_in_strides, cut_without_position, merge};
pub(crate) use consumer::{promise_order, split_off_first};
pub(crate) use order::{JobState, Place, SegmentId, Sequencer, Streaming, streams_through};
pub(crate) use producer::Cutting;
pub use producer::{Producer, ProducerCallback, UnindexedProducer};
