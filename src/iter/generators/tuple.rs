//! A tuple of indexed iterators is their zip.

use crate::iter::source::indexed_source;
use crate::iter::{
    IndexedParallelIterator, IntoParallelIterator, IntoParallelRefIterator,
    IntoParallelRefMutIterator, ParallelIterator,
};

/// The parallel iterator of a tuple of up to twelve indexed sources, or of a reference to one.
///
/// Each item is a flat tuple with one item from every source. The shortest source ends it.
///
/// ```
/// use tine::prelude::*;
///
/// let mut totals = [0; 2];
/// (&mut totals, [3, 5], 10..20)
///     .into_par_iter()
///     .for_each(|(total, count, price)| *total = count * price);
/// assert_eq!(totals, [30, 55]);
/// ```
#[derive(Clone, Debug)]
pub struct MultiZip<T>(T);

macro_rules! zipped {
    ($last:ident) => { $last };
    ($first:ident $($rest:ident)+) => { $first.zip(zipped!($($rest)+)) };
}

/// The pattern of an item of `zipped!`.
macro_rules! nested {
    ($last:ident) => { $last };
    ($first:ident $($rest:ident)+) => { ($first, nested!($($rest)+)) };
}

macro_rules! conversion {
    ($($life:lifetime)?, $tuple:ty, $bound:ident::$method:ident, $($kind:ident $name:ident)+) => {
        conversion!(@ [$($life,)?] $tuple, $bound<$($life)?>, $method, $($kind $name)+);
    };
    (@ [$($life:tt)*] $tuple:ty, $bound:path, $method:ident, $($kind:ident $name:ident)+) => {
        impl<$($life)* $($kind),+> IntoParallelIterator for $tuple
        where
            $($kind: $bound, <$kind>::Iter: IndexedParallelIterator,)+
        {
            type Iter = MultiZip<($($kind::Iter,)+)>;
            type Item = ($($kind::Item,)+);

            #[inline]
            fn into_par_iter(self) -> Self::Iter {
                let ($($name,)+) = self;
                MultiZip(($($name.$method(),)+))
            }
        }
    };
}

macro_rules! multi_zip {
    ($($kind:ident $name:ident)+) => {
        conversion!(, ($($kind,)+), IntoParallelIterator::into_par_iter, $($kind $name)+);
        conversion!('a, &'a ($($kind,)+), IntoParallelRefIterator::par_iter, $($kind $name)+);
        conversion!('a, &'a mut ($($kind,)+), IntoParallelRefMutIterator::par_iter_mut, $($kind $name)+);

        indexed_source! {
            [$($kind: IndexedParallelIterator),+] MultiZip<($($kind,)+)> => ($($kind::Item,)+),
            len: |MultiZip(($($name,)+))| usize::MAX$(.min($name.len()))+,
            with_producer: |MultiZip(($($name,)+)), callback| {
                // Not a closure, whose type would depend on the callback's.
                fn flatten<$($kind),+>(nested!($($name)+): nested!($($kind)+)) -> ($($kind,)+) {
                    ($($name,)+)
                }
                zipped!($($name)+).map(flatten).with_producer(callback)
            },
        }
    };
}

/// Calls `multi_zip!` for each prefix of the list.
macro_rules! prefixes {
    ([$($done:ident)*]) => {};
    ([$($done:ident)*] $kind:ident $name:ident $($rest:ident)*) => {
        multi_zip!($($done)* $kind $name);
        prefixes!([$($done)* $kind $name] $($rest)*);
    };
}

prefixes!([] A a B b C c D d E e F f G g H h I i J j K k L l);
