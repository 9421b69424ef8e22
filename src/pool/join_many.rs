//! Joining more than two closures, as a balanced tree of joins.

use super::join::join;

/// Runs two to twelve closures, at the same time if threads are free, and returns their results as
/// one flat tuple.
///
/// It is a tree of [`join`](fn@join)s, so no closure should wait for another.
///
/// # Panics
///
/// Every closure always runs. If any panic, so does `join!`, with the payload of the first as written.
///
/// # Examples
///
/// ```
/// let text = "to be or not to be";
/// let (words, shout, last) = tine::join!(
///     || text.split(' ').count(),
///     || text.to_uppercase(),
///     || text.chars().last(),
/// );
/// assert_eq!((words, &*shout, last), (6, "TO BE OR NOT TO BE", Some('e')));
/// ```
#[macro_export]
macro_rules! join {
    ($only:expr $(,)?) => {
        ::core::compile_error!("`join!` takes two to twelve closures")
    };
    ($($arm:expr),* $(,)?) => {
        $crate::pool::join_many::Arms::tine_join(($($crate::pool::join_many::arm($arm),)*))
    };
}

/// Has the compiler infer `FnOnce`, as it does for an argument of `join`.
#[inline(always)]
pub fn arm<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}

/// A tuple of closures.
#[diagnostic::on_unimplemented(message = "`join!` takes two to twelve closures")]
pub trait Arms {
    type Results;

    fn tine_join(self) -> Self::Results;
}

impl<A: FnOnce() -> RA + Send, RA: Send> Arms for (A,) {
    type Results = (RA,);

    #[inline(always)]
    fn tine_join(self) -> (RA,) {
        (self.0(),)
    }
}

/// Implements [`Arms`] for each tuple, given the closure and result types of its two halves.
macro_rules! arms {
    ($([$($left:ident $lr:ident)+] [$($right:ident $rr:ident)+];)+) => {$(
        impl<$($left: FnOnce() -> $lr + Send, $lr: Send,)+ $($right: FnOnce() -> $rr + Send, $rr: Send,)+>
            Arms for ($($left,)+ $($right,)+)
        {
            type Results = ($($lr,)+ $($rr,)+);

            #[inline(always)]
            #[expect(non_snake_case, reason = "values are named after their types")]
            fn tine_join(self) -> Self::Results {
                let ($($left,)+ $($right,)+) = self;
                let (($($lr,)+), ($($rr,)+)) =
                    join(move || ($($left,)+).tine_join(), move || ($($right,)+).tine_join());
                ($($lr,)+ $($rr,)+)
            }
        }
    )+};
}

arms! {
    [A RA] [B RB];
    [A RA] [B RB C RC];
    [A RA B RB] [C RC D RD];
    [A RA B RB] [C RC D RD E RE];
    [A RA B RB C RC] [D RD E RE F RF];
    [A RA B RB C RC] [D RD E RE F RF G RG];
    [A RA B RB C RC D RD] [E RE F RF G RG H RH];
    [A RA B RB C RC D RD] [E RE F RF G RG H RH I RI];
    [A RA B RB C RC D RD E RE] [F RF G RG H RH I RI J RJ];
    [A RA B RB C RC D RD E RE] [F RF G RG H RH I RI J RJ K RK];
    [A RA B RB C RC D RD E RE F RF] [G RG H RH I RI J RJ K RK L RL];
}
