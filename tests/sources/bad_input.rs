use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use tine::prelude::*;

thread_local! {
    static LAST_PANIC: Cell<Option<(String, String, u32)>> = const { Cell::new(None) };
}

/// The message, the file and the line of the panic of `work`.
fn panic_of(work: impl FnOnce()) -> Option<(String, String, u32)> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let (payload, place) = (info.payload(), info.location().unwrap());
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref().copied()).unwrap_or("");
            LAST_PANIC.set(Some((message.into(), place.file().into(), place.line())));
            usual(info);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(work)).err()?;
    LAST_PANIC.take()
}

/// The call must stand on the line where the macro does.
macro_rules! refused {
    ($call:expr, $message:expr) => {
        assert_eq!(
            panic_of(|| _ = $call),
            Some(($message.into(), file!().into(), line!()))
        )
    };
}

#[test]
fn a_size_of_zero_is_refused_at_the_caller_s_line() {
    let (mut items, message) = ([1, 2], "chunk_size must not be zero");
    refused!(items.par_chunks(0), message);
    refused!(items.par_chunks_exact(0), message);
    refused!(items.par_rchunks(0), message);
    refused!(items.par_rchunks_exact(0), message);
    refused!(items.par_chunks_mut(0), message);
    refused!(items.par_chunks_exact_mut(0), message);
    refused!(items.par_rchunks_mut(0), message);
    refused!(items.par_rchunks_exact_mut(0), message);
    let message = "window_size must not be zero";
    refused!(items.par_windows(0), message);
    refused!(items.par_array_windows::<0>(), message);
}

#[test]
fn a_bad_range_is_named_and_nothing_is_lost() {
    let (mut items, len) = (vec![1, 2], 2);
    let too_long = |range: &str| format!("the range {range} goes past the length, which is 2");
    refused!(items.par_drain(1..3), too_long("1..3"));
    refused!(items.par_drain(3..), too_long("3..3"));
    refused!(items.par_drain(len..1), "the range 2..1 runs backwards");
    let all = format!("0..{}", usize::MAX as u128 + 1);
    refused!(items.par_drain(..=usize::MAX), too_long(&all));
    assert_eq!(items, [1, 2]);
}
