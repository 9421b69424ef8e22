//! Finding where a run ends.

/// The length of the longest start of `v` in which all neighbours fit.
pub(super) fn run_len<T>(v: &[T], fit: impl Fn(&T, &T) -> bool) -> usize {
    let mut rest = v;
    // Four pairs a turn: with one, the loop costs more than comparing numbers does.
    while let [a, b, c, d, e, ..] = rest
        && fit(a, b)
        && fit(b, c)
        && fit(c, d)
        && fit(d, e)
    {
        rest = &rest[4..];
    }
    while let [a, b, ..] = rest
        && fit(a, b)
    {
        rest = &rest[1..];
    }
    v.len() - rest.len().saturating_sub(1)
}
