//! Compiling a loop a second time for x86-64-v3, and choosing a copy at run time.

use super::environment::Variable;
pub(crate) use imp::run;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Relaxed, as is the choice: both copies give the same results.
static IS_TURNED_OFF: AtomicBool = AtomicBool::new(false);

/// Has later calls use the wide copy, if the CPU can run it and the user has not said no.
pub(crate) fn detect() {
    static WIDE_LOOPS: Variable = Variable::new("TINE_WIDE_LOOPS");
    IS_TURNED_OFF.store(WIDE_LOOPS.is_on() == Some(false), Relaxed);
    imp::choose(!is_turned_off());
}

pub(crate) fn is_turned_off() -> bool {
    IS_TURNED_OFF.load(Relaxed)
}

#[cfg(all(
    target_arch = "x86_64",
    not(any(debug_assertions, miri, tine_loom, tine_sim)),
    not(all(
        target_feature = "avx2",
        target_feature = "bmi2",
        target_feature = "fma"
    ))
))]
mod imp {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static IS_CHOSEN: AtomicBool = AtomicBool::new(false);

    macro_rules! features {
        ($($feature:tt)*) => {
            fn is_supported() -> bool {
                $(is_x86_feature_detected!($feature))&&*
            }

            $(#[target_feature(enable = $feature)])*
            fn wide<F: FnOnce() -> R, R>(work: F) -> R {
                copy(call, work)
            }
        };
    }

    features!("avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe" "popcnt");

    pub(super) fn choose(is_allowed: bool) {
        IS_CHOSEN.store(is_allowed && is_supported(), Relaxed);
    }

    /// Runs `work`, with all that only it calls, in the best copy.
    ///
    /// Not inlined, so that both copies are compiled once, and in one unit.
    #[inline(never)]
    pub(crate) fn run<F: FnOnce() -> R, R>(work: F) -> R {
        let copy: unsafe fn(F) -> R = if IS_CHOSEN.load(Relaxed) { wide } else { body };
        // SAFETY: the wide one is chosen only if the CPU has its features.
        unsafe { copy(work) }
    }

    #[inline(always)]
    fn body<F: FnOnce() -> R, R>(work: F) -> R {
        work()
    }

    /// A second copy of `body`, made after the user's closures have been inlined into that.
    ///
    /// The compiler inlines a long closure only into its one caller, and what it does not inline
    /// stays narrow. `call` hides this use of `body` until then. The copy has one caller too, and is
    /// not forced into it, so the compiler still checks that the two pass vectors alike.
    #[inline]
    fn copy<F: FnOnce() -> R, R>(call: impl FnOnce(&fn(F) -> R, F) -> R, work: F) -> R {
        call(&(body as fn(F) -> R), work)
    }

    #[inline]
    fn call<F, R>(body: &fn(F) -> R, work: F) -> R {
        body(work)
    }
}

/// One copy.
#[cfg(not(all(
    target_arch = "x86_64",
    not(any(debug_assertions, miri, tine_loom, tine_sim)),
    not(all(
        target_feature = "avx2",
        target_feature = "bmi2",
        target_feature = "fma"
    ))
)))]
mod imp {
    pub(super) fn choose(_: bool) {}

    #[inline(always)]
    pub(crate) fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
