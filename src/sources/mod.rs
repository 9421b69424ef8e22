//! Parallel iterators over std's types, and the ways to collect into them. The crate root exports
//! each module under the name of its counterpart in std.

pub mod array;
mod bounds;
pub mod collections;
mod drain;
mod integer;
pub mod option;
mod optional;
mod os_string;
mod owned;
pub mod range;
pub mod range_inclusive;
pub mod result;
mod shared_slice;
pub mod slice;
mod span;
pub mod str;
pub mod string;
pub mod vec;

/// Implements `IntoParallelIterator` for each `[generics] type => iterator, |value| expression;`.
macro_rules! into_par_iter {
    ($([$($generics:tt)*] $source:ty => $iter:ty, |$value:pat_param| $make:expr;)*) => {$(
        impl<$($generics)*> $crate::iter::IntoParallelIterator for $source {
            type Iter = $iter;
            type Item = <$iter as $crate::iter::ParallelIterator>::Item;

            #[inline]
            fn into_par_iter(self) -> $iter {
                let $value = self;
                $make
            }
        }
    )*};
}
use into_par_iter;
