//! `tine::executor` and `tine::task`, through their public interface.

mod admission;
mod asynchronous;
mod batches;
mod handles;
mod hooks;
mod identity;
mod load;
mod model;
mod rejection;
mod scheduled;
mod shutdown;
mod support;
mod threads;
