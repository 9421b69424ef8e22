//! Taking from a deque that others are taking from too.

use crate::sync::deque::Steal;

/// Repeats a steal until it has an answer.
#[inline]
pub(crate) fn pop<T>(mut steal: impl FnMut() -> Steal<T>) -> Option<T> {
    loop {
        match steal() {
            Steal::Success(item) => return Some(item),
            Steal::Empty => return None,
            Steal::Retry => {}
        }
    }
}
