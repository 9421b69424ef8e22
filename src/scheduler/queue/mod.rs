//! Where work lies until a thread takes it.

mod bitmap;
mod injector;
mod lane;
mod outbox;
mod retry;
mod stack;
mod work_map;

pub(super) use bitmap::Bitmap;
pub(super) use injector::Injector;
pub(super) use lane::{Deques, Epoch, Lane};
pub(super) use retry::pop;
pub(super) use stack::{Counter, Detached, LaneStack, Local};
pub(super) use work_map::WorkMap;
