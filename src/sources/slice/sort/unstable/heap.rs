//! Heapsort, which bounds the worst case.

use super::super::Order;

#[cold]
#[inline(never)]
pub(super) fn sort<T>(v: &mut [T], order: &impl Order<T>) {
    for root in (0..v.len() / 2).rev() {
        sink(v, root, order);
    }
    for last in (1..v.len()).rev() {
        v.swap(0, last);
        sink(&mut v[..last], 0, order);
    }
}

/// Moves the item at `node` down until no child is greater.
#[inline(never)]
fn sink<T>(heap: &mut [T], mut node: usize, order: &impl Order<T>) {
    loop {
        let first = 2 * node + 1;
        let child = match heap.get(first..) {
            Some([a, b, ..]) => first + usize::from(order.is_less(a, b)),
            Some([_]) => first,
            _ => return,
        };
        if !order.is_less(&heap[node], &heap[child]) {
            return;
        }
        heap.swap(node, child);
        node = child;
    }
}
