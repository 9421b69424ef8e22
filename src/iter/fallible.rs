//! The types that the `try_` methods understand.

use std::ops::ControlFlow::{self, Break, Continue};
use std::task::Poll;

/// A stand-in for std's unstable `Try`. Users cannot name or implement it.
pub trait Try: Sized {
    /// What a success holds.
    type Output;

    fn from_output(output: Self::Output) -> Self;

    /// The success's value, or the failure as it is.
    fn branch(self) -> ControlFlow<Self, Self::Output>;

    fn is_failure(&self) -> bool;

    #[inline]
    fn then(self, next: impl FnOnce(Self::Output) -> Self) -> Self {
        match self.branch() {
            Continue(output) => next(output),
            Break(failure) => failure,
        }
    }
}

macro_rules! fallible {
    ([$($param:ident),*] $kind:ty => $output:ty, fails as $failure:pat,
     $([$($success:tt)*] <=> [$($value:tt)*]),*) => {
        impl<$($param),*> Try for $kind {
            type Output = $output;

            #[inline]
            fn from_output(output: $output) -> Self {
                match output {
                    $($($value)* => $($success)*,)*
                }
            }

            #[inline]
            fn branch(self) -> ControlFlow<Self, $output> {
                match self {
                    $($($success)* => Continue($($value)*),)*
                    failure => Break(failure),
                }
            }

            #[inline]
            #[allow(clippy::redundant_pattern_matching, reason = "one form for all types")]
            fn is_failure(&self) -> bool {
                matches!(self, $failure)
            }
        }
    };
}

fallible!([T] Option<T> => T, fails as None, [Some(value)] <=> [value]);
fallible!([T, E] Result<T, E> => T, fails as Err(_), [Ok(value)] <=> [value]);
fallible!([B, T] ControlFlow<B, T> => T, fails as Break(_), [Continue(value)] <=> [value]);
fallible!([T, E] Poll<Result<T, E>> => Poll<T>, fails as Poll::Ready(Err(_)),
    [Poll::Ready(Ok(value))] <=> [Poll::Ready(value)],
    [Poll::Pending] <=> [Poll::Pending]);
fallible!([T, E] Poll<Option<Result<T, E>>> => Poll<Option<T>>, fails as Poll::Ready(Some(Err(_))),
    [Poll::Ready(Some(Ok(value)))] <=> [Poll::Ready(Some(value))],
    [Poll::Ready(None)] <=> [Poll::Ready(None)],
    [Poll::Pending] <=> [Poll::Pending]);
