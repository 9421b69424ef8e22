//! What becomes of the values of one key.

use crate::iter::collect::concat;

pub(super) trait Combine<V>: Sync {
    /// What some neighbouring values come to.
    type Total: Send;
    type Out: Send;

    /// Whether a total is smaller than its values, so that combining them early saves memory.
    const SHRINKS: bool;

    fn start(value: V) -> Self::Total;

    fn add(&self, total: &mut Self::Total, value: V);

    fn merge(&self, total: &mut Self::Total, later: Self::Total);

    fn finish(total: Self::Total) -> Self::Out;
}

pub(super) struct Reduce<OP>(pub(super) OP);

impl<V: Send, OP: Fn(V, V) -> V + Sync> Combine<V> for Reduce<OP> {
    /// Empty while `op` has the value.
    type Total = Option<V>;
    type Out = V;
    const SHRINKS: bool = true;

    #[inline]
    fn start(value: V) -> Option<V> {
        Some(value)
    }

    #[inline]
    fn add(&self, total: &mut Option<V>, value: V) {
        *total = Some(self.0(Self::finish(total.take()), value));
    }

    #[inline]
    fn merge(&self, total: &mut Option<V>, later: Option<V>) {
        self.add(total, Self::finish(later));
    }

    #[inline]
    fn finish(total: Option<V>) -> V {
        total.expect("a table is not used after a panic")
    }
}

pub(super) struct Group;

/// A longer group is copied by several threads, since a few keys may have all the values.
const LONG_GROUP_BYTES: usize = 256 << 10;

impl<V: Send> Combine<V> for Group {
    type Total = Vec<V>;
    type Out = Vec<V>;
    const SHRINKS: bool = false;

    #[inline]
    fn start(value: V) -> Vec<V> {
        vec![value]
    }

    #[inline]
    fn add(&self, group: &mut Vec<V>, value: V) {
        group.push(value);
    }

    fn merge(&self, group: &mut Vec<V>, mut later: Vec<V>) {
        if size_of_val(&later[..]) < LONG_GROUP_BYTES {
            return group.append(&mut later);
        }
        group.reserve(later.len());
        concat(group, &mut [later]);
    }

    #[inline]
    fn finish(group: Vec<V>) -> Vec<V> {
        group
    }
}
