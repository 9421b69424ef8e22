//! The stable sort: a merge sort on top, a quicksort below.
//!
//! The input is halved until each thread has a piece, and further wherever it looks ordered, since
//! merges profit from order. A piece that looks shuffled goes to a stable quicksort, which is faster
//! there and profits from equal keys. Each pass moves the items between the slice and one buffer.

mod merge;
mod partition;
mod piece;

use super::fork::{MIN_SORT, fork_if, threads_for};
use super::survey::{self, Trend};
use super::{Order, bulk, permute, pivot, ranks};
use crate::platform::HugePages;
use piece::{Piece, Side};

/// From this size on, moving an item in every pass costs more than reaching it through a reference.
const HEAVY_BYTES: usize = 192;
/// This many items are sorted sooner than a buffer is allocated.
const TINY: usize = 6;

/// Sorts `v`, keeping equal items in order, with room for at most `v.len()` more.
pub(in super::super) fn stable<T: Send>(v: &mut [T], order: &impl Order<T>) {
    if v.len() <= TINY {
        return insertion_sort(v, order);
    }
    if size_of::<T>() == 0 || survey::sort_if_run(v, order) {
        return;
    }
    if const { size_of::<T>() >= HEAVY_BYTES } {
        let mut room = Vec::with_capacity(v.len());
        permute::by_reference(v, room.spare_capacity_mut(), |items| {
            sort_with_buffer(items, &order.by_reference());
        });
    } else {
        sort_with_buffer(v, order);
    }
}

fn insertion_sort<T>(v: &mut [T], order: &impl Order<T>) {
    for mut i in 1..v.len() {
        while i > 0 && order.is_less(&v[i], &v[i - 1]) {
            v.swap(i, i - 1);
            i -= 1;
        }
    }
}

fn sort_with_buffer<T: Send>(v: &mut [T], order: &impl Order<T>) {
    let len = v.len();
    let mut buffer = Vec::with_capacity(len);
    let _pages = HugePages::of_vector(&buffer, len);
    let mut piece = Piece::new(v, buffer.spare_capacity_mut());
    let plan = Plan {
        goal: Side::Slice,
        threads: threads_for(len),
        depth_left: pivot::depth_limit(len),
    };
    sort_unordered(&mut piece, plan, order);
    piece.move_to(Side::Slice);
}

#[derive(Clone, Copy)]
struct Plan {
    /// The side on which the caller would like the sorted items.
    goal: Side,
    /// How many threads should be able to start on the piece at once.
    threads: usize,
    /// How many more uneven splits may nest. At zero, pieces are only halved and merged.
    depth_left: u32,
}

/// Sorts a piece that is not a single run. It may end on either side.
fn sort_unordered<T: Send>(piece: &mut Piece<'_, T>, plan: Plan, order: &impl Order<T>) {
    let len = piece.items().len();
    let must_halve = len > ranks::MAX_LEN && (plan.threads > 1 || plan.depth_left == 0);
    let mid = if must_halve {
        len / 2
    } else if survey::trend(piece.items(), order) != Trend::Mixed {
        survey::central_break(piece.items(), order)
    } else {
        return quicksort(piece, plan, Origin::default(), order);
    };
    let half_plan = Plan {
        goal: plan.goal.other(),
        threads: plan.threads.div_ceil(2),
        depth_left: plan.depth_left.saturating_sub(1),
    };
    let sort_half = |half: &mut Piece<'_, T>| {
        if !survey::sort_if_run(half.items(), order) {
            sort_unordered(half, half_plan, order);
        }
    };
    piece.split(mid, half_plan.goal, |left, right| {
        fork_if(
            mid.min(len - mid) >= MIN_SORT,
            &mut || sort_half(left),
            &mut || sort_half(right),
        );
    });
    let items = piece.items();
    if order.is_less(&items[mid], &items[mid - 1]) {
        piece.merge(mid, order);
    }
}

/// What the partitions so far say about a piece.
#[derive(Clone, Copy, Default)]
struct Origin {
    /// Its items lie in the reverse of their order in the input.
    backwards: bool,
    /// The index of an item that no other is less than.
    least: Option<usize>,
}

/// Sorts a piece. It may end on either side.
fn quicksort<T: Send>(
    piece: &mut Piece<'_, T>,
    mut plan: Plan,
    origin: Origin,
    order: &impl Order<T>,
) {
    let items = piece.items();
    let len = items.len();
    if len <= ranks::MAX_LEN {
        if origin.backwards {
            items.reverse();
        }
        return piece.sort_small(plan.goal, order);
    }
    if order.sort_by_radix(items, origin.backwards) {
        return piece.move_to(plan.goal);
    }
    if plan.depth_left == 0 {
        if origin.backwards {
            bulk::reverse(items);
        }
        return sort_unordered(piece, plan, order);
    }
    plan.depth_left -= 1;

    let pivot = pivot::choose(items, order);
    // If the pivot is a least item, its equals are split off, and need no more sorting.
    let pivot_is_least = origin
        .least
        .is_some_and(|least| least == pivot || !order.is_less(&items[least], &items[pivot]));
    let (mid, pivot) = if pivot_is_least {
        piece.partition::<true>(pivot, order)
    } else {
        piece.partition::<false>(pivot, order)
    };
    let left_origin = Origin {
        least: None,
        ..origin
    };
    let right_origin = Origin {
        backwards: !origin.backwards,
        least: pivot.checked_sub(mid),
    };
    piece.split(mid, plan.goal, |left, right| {
        if pivot_is_least {
            if origin.backwards {
                bulk::reverse(left.items());
            }
            left.move_to(plan.goal);
            return quicksort(right, plan, right_origin, order);
        }
        fork_if(
            mid.min(len - mid) >= MIN_SORT,
            &mut || quicksort(left, plan, left_origin, order),
            &mut || quicksort(right, plan, right_origin, order),
        );
    });
}
