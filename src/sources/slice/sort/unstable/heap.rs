//! Heapsort, which bounds the worst case.

use super::super::IsLess;

#[cold]
#[inline(never)]
pub(super) fn sort<T>(v: &mut [T], is_less: &impl IsLess<T>) {
    for root in (0..v.len() / 2).rev() {
        sink(v, root, is_less);
    }
    for last in (1..v.len()).rev() {
        v.swap(0, last);
        sink(&mut v[..last], 0, is_less);
    }
}

/// Moves the item at `node` down until no child is greater.
#[inline(never)]
fn sink<T>(heap: &mut [T], mut node: usize, is_less: &impl IsLess<T>) {
    loop {
        let first = 2 * node + 1;
        let child = match heap.get(first..) {
            Some([a, b, ..]) => first + usize::from(is_less(a, b)),
            Some([_]) => first,
            _ => return,
        };
        if !is_less(&heap[node], &heap[child]) {
            return;
        }
        heap.swap(node, child);
        node = child;
    }
}
