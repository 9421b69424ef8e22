//! The adaptors. Most are a few lines on top of [`adapt`] (item by item) or [`reshape`] (by position).

pub(super) mod adapt;
mod applied;
pub(super) mod blocks;
pub(super) mod chain;
pub(super) mod enumerate;
pub(super) mod filter;
pub(super) mod flat_iter;
pub(super) mod flat_map;
pub(super) mod fold;
pub(super) mod groups;
pub(super) mod interleave;
pub(super) mod intersperse;
mod lent;
pub(super) mod limits;
pub(super) mod map;
pub(super) mod pairing;
pub(super) mod panic_fuse;
pub(super) mod reshape;
pub(super) mod rev;
pub(super) mod step_by;
pub(super) mod thread_bound;
pub(super) mod window;
pub(super) mod zip;

use std::fmt;

/// `Producer`'s limits, for a producer that wraps those in these fields.
macro_rules! limits_of {
    ($first:tt $(, $other:tt)?) => {
        #[inline]
        fn min_len(&self) -> usize {
            self.$first.min_len()$(.max(self.$other.min_len()))?
        }

        #[inline]
        fn max_len(&self) -> usize {
            self.$first.max_len()$(.min(self.$other.max_len()))?
        }

        #[inline]
        fn tine_max_threads(&self) -> usize {
            self.$first.tine_max_threads()$(.min(self.$other.tine_max_threads()))?
        }
    };
}
pub(super) use limits_of;

/// Shows an adaptor by its base and the bare name of `Kind`, since closures cannot be shown.
fn debug_adaptor<Kind>(base: &dyn fmt::Debug, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let path = std::any::type_name::<Kind>().split('<').next();
    let name = path.and_then(|path| path.rsplit("::").next());
    let mut fields = f.debug_struct(name.unwrap_or_default().trim_end_matches("Op"));
    fields.field("base", base).finish_non_exhaustive()
}
