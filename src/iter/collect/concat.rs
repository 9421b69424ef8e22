//! Moving the items of several vectors onto the end of one, in parallel.

use crate::platform::HugePages;
use crate::pool::join;
use std::mem::MaybeUninit;
use std::slice;

type Bytes = [MaybeUninit<u8>];

/// One thread copies this much, in about the time that it takes to wake another.
const LONGEST_COPY: usize = 128 << 10;

/// Empties `runs` into `target`, which has room for them.
pub(in crate::iter) fn concat<T>(target: &mut Vec<T>, runs: &mut [Vec<T>]) {
    let len = runs.iter().map(Vec::len).sum();
    let _pages = HugePages::of_vector(target, len);
    let room = &mut target.spare_capacity_mut()[..len];
    // SAFETY: the same memory, which may hold any bytes.
    let room = unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), size_of_val(room)) };
    // SAFETY: the same memory, which we have borrowed exclusively, so nothing changes it.
    let bytes = |run: &[T]| unsafe { slice::from_raw_parts(run.as_ptr().cast(), size_of_val(run)) };
    let parts: Vec<&Bytes> = runs.iter().map(|run| bytes(run)).collect();
    copy_parts(room, &parts);
    for run in runs {
        // SAFETY: its items have moved.
        unsafe { run.set_len(0) };
    }
    // SAFETY: they fill the `len` slots after the old end.
    unsafe { target.set_len(target.len() + len) };
}

/// Works on bytes, so that it is compiled once.
fn copy_parts(room: &mut Bytes, parts: &[&Bytes]) {
    let is_long = room.len() > LONGEST_COPY;
    match parts {
        [] => {}
        [part] if !is_long => room.copy_from_slice(part),
        [part] => {
            let (left, right) = part.split_at(part.len() / 2);
            copy_parts(room, &[left, right]);
        }
        _ => {
            let (left, right) = parts.split_at(parts.len() / 2);
            let (front, back) = room.split_at_mut(left.iter().map(|part| part.len()).sum());
            if is_long {
                join(|| copy_parts(front, left), || copy_parts(back, right));
            } else {
                copy_parts(front, left);
                copy_parts(back, right);
            }
        }
    }
}
