//! Finding out how keys are spread.

use super::super::scatter::scatter;
use super::entry::{Entry, for_each_unrolled};
use super::word::Word;

pub(super) const SAMPLES: usize = 32;

/// One key from each of some equal stretches.
#[inline(never)]
pub(super) fn sample<W: Word>(len: usize, key_at: &dyn Fn(usize) -> W) -> [W; SAMPLES] {
    let stride = len / SAMPLES;
    std::array::from_fn(|i| key_at(i * stride + scatter(i, stride)))
}

/// The key that is nearest to `base`, and the greatest distance of another from it.
#[inline(never)]
pub(super) fn range<E: Entry>(v: &[E], base: E::Key) -> (E::Key, E::Key) {
    let (mut least, mut span) = (v[0].key(), E::Key::MIN);
    let mut include = |entry: E, ()| {
        if entry.key().distance_from(least) > span {
            let (old, new) = (least.distance_from(base), entry.key().distance_from(base));
            span = new.max(old.wrapping_add(span)).distance_from(old.min(new));
            least = base.wrapping_add(old.min(new));
        }
    };
    // With both ends in, the range seldom widens, even if the keys mostly rise or fall.
    include(v[v.len() - 1], ());
    for_each_unrolled(v, |_| (), include);
    (least, span)
}
