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
    target_feature = "sse2",
    not(any(debug_assertions, miri, tine_loom, tine_sim)),
    not(all(
        target_feature = "avx2",
        target_feature = "bmi2",
        target_feature = "fma"
    ))
))]
mod imp {
    use std::mem::ManuallyDrop;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static IS_CHOSEN: AtomicBool = AtomicBool::new(false);

    macro_rules! features {
        ($($feature:tt)*) => {
            fn is_supported() -> bool {
                $(is_x86_feature_detected!($feature))&&*
            }

            /// # Safety
            /// As for `body`.
            $(#[target_feature(enable = $feature)])*
            unsafe fn wide<F: FnOnce(bool) -> R, R>(work: *const F, _: bool) -> R {
                // SAFETY: the caller's promise.
                unsafe { copy::<false, F, R>(work) }
            }
        };
    }

    features!("avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe" "popcnt");

    pub(super) fn choose(is_allowed: bool) {
        IS_CHOSEN.store(is_allowed && is_supported(), Relaxed);
    }

    /// Runs `work`, with all that only it calls, in the best copy. If it `is_brief`, a call would
    /// cost too much, so a narrow copy may be inlined. `work` is told that too.
    #[inline(always)]
    pub(crate) fn run<F: FnOnce(bool) -> R, R>(is_brief: bool, work: F) -> R {
        // By address: a move would read with wide loads what was just stored, and stall.
        // SAFETY: it is not used again.
        unsafe {
            match is_brief {
                true => copy::<true, F, R>(&raw const *ManuallyDrop::new(work)),
                false => dispatch(&raw const *ManuallyDrop::new(work)),
            }
        }
    }

    /// Not inlined, so that both copies are compiled once, and in one unit.
    ///
    /// # Safety
    /// As for `body`.
    #[inline(never)]
    unsafe fn dispatch<F: FnOnce(bool) -> R, R>(work: *const F) -> R {
        let chosen: Body<F, R> = if IS_CHOSEN.load(Relaxed) { wide } else { body };
        // SAFETY: the caller's promise. The wide one is chosen only if the CPU has its features.
        unsafe { chosen(work, false) }
    }

    type Body<F, R> = unsafe fn(*const F, bool) -> R;

    /// # Safety
    /// `work` is valid, and is moved from.
    #[inline(always)]
    unsafe fn body<F: FnOnce(bool) -> R, R>(work: *const F, is_brief: bool) -> R {
        // SAFETY: the caller's promise.
        (unsafe { work.read() })(is_brief)
    }

    /// A copy of `body`, made after the user's closures have been inlined into that.
    ///
    /// The compiler inlines a long closure only into its one caller, and what it does not inline
    /// stays narrow. `call` hides this use of `body` until then. The copy is not forced into `wide`, so
    /// the compiler still checks that the two pass vectors alike.
    ///
    /// # Safety
    /// As for `body`.
    #[inline]
    unsafe fn copy<const IS_BRIEF: bool, F: FnOnce(bool) -> R, R>(work: *const F) -> R {
        // A local, as the compiler would see through a reference to a constant at once.
        let body: Body<F, R> = body;
        // SAFETY: the caller's promise, and every x86-64 has SSE2.
        unsafe { call(&body, work, IS_BRIEF) }
    }

    /// The feature only keeps rustc from inlining this before LLVM does.
    ///
    /// # Safety
    /// As for `body`.
    #[inline]
    #[target_feature(enable = "sse2")]
    unsafe fn call<F, R>(body: &Body<F, R>, work: *const F, is_brief: bool) -> R {
        // SAFETY: the caller's promise.
        unsafe { body(work, is_brief) }
    }
}

/// One copy.
#[cfg(not(all(
    target_arch = "x86_64",
    target_feature = "sse2",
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
    pub(crate) fn run<R>(is_brief: bool, work: impl FnOnce(bool) -> R) -> R {
        work(is_brief)
    }
}
