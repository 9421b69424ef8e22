//! A value for each thread, owned by one object.

use crate::unwind::then_drop;
use crossbeam_utils::CachePadded;
use std::cell::{OnceCell, RefCell, RefMut};
use std::{fmt, iter, mem, vec};
use thread_local::ThreadLocal;

/// One value for each thread that uses it, made on first use and kept until this is dropped.
///
/// Use it for totals that are merged at the end, and for buffers that should last from one loop to
/// the next. It works on any thread, in a pool or not. A new thread may inherit the value of one that
/// has ended. Which items meet in a value depends on timing, so a merge should not depend on order.
///
/// ```
/// use tine::{PerThread, prelude::*};
///
/// let counts = PerThread::new(|| vec![0_u64; 256]);
/// "abracadabra".par_bytes().for_each(|byte| counts.with(|counts| counts[byte as usize] += 1));
/// assert_eq!(counts.into_iter().map(|counts| counts[b'a' as usize]).sum::<u64>(), 5);
/// ```
pub struct PerThread<T: Send, F = fn() -> T> {
    slots: ThreadLocal<CachePadded<Slot<T>>>,
    init: F,
}

struct Slot<T> {
    value: RefCell<Option<T>>,
    /// For calls of `with` that begin while `value` is lent.
    nested: OnceCell<Box<Slot<T>>>,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Slot {
            value: RefCell::new(None),
            nested: OnceCell::new(),
        }
    }
}

impl<T> Slot<T> {
    #[inline]
    fn lend(&self) -> RefMut<'_, Option<T>> {
        let mut slot = self;
        loop {
            match slot.value.try_borrow_mut() {
                Ok(value) => return value,
                Err(_) => slot = slot.nested(),
            }
        }
    }

    #[cold]
    fn nested(&self) -> &Slot<T> {
        self.nested.get_or_init(Box::default)
    }

    fn values(&mut self) -> impl Iterator<Item = &mut Option<T>> {
        let mut next = Some(self);
        iter::from_fn(move || {
            let slot = next.take()?;
            next = slot.nested.get_mut().map(Box::as_mut);
            Some(slot.value.get_mut())
        })
    }
}

impl<T: Send, F: Fn() -> T> PerThread<T, F> {
    /// Makes no value yet. Each thread calls `init` when it first needs one.
    ///
    /// ```
    /// let buffers: tine::PerThread<String> = tine::PerThread::new(String::new);
    /// assert_eq!(buffers.into_iter().count(), 0);
    /// ```
    pub fn new(init: F) -> Self {
        PerThread {
            slots: ThreadLocal::new(),
            init,
        }
    }

    /// Lends this thread's value to `work`.
    ///
    /// A call from inside `work`, as by a nested loop, gets a further value, which is kept like the
    /// others. If `work` panics, its value stays as it was left.
    ///
    /// ```
    /// let calls = tine::PerThread::new(|| 0);
    /// calls.with(|calls| *calls += 1);
    /// assert_eq!(calls.with(|calls| *calls), 1);
    /// ```
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut value = self.slots.get_or_default().lend();
        work(value.get_or_insert_with(&self.init))
    }
}

impl<T: Send, F> PerThread<T, F> {
    /// The values so far, in no particular order. They stay with their threads.
    ///
    /// ```
    /// use tine::prelude::*;
    ///
    /// let mut sums = tine::PerThread::new(|| 0);
    /// for _round in 0..3 {
    ///     (1..=10).into_par_iter().for_each(|n| sums.with(|sum| *sum += n));
    ///     assert_eq!(sums.iter_mut().map(std::mem::take).sum::<i32>(), 55);
    /// }
    /// ```
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.places().flatten()
    }

    fn places(&mut self) -> impl Iterator<Item = &mut Option<T>> {
        self.slots.iter_mut().flat_map(|slot| slot.values())
    }

    fn take_all(&mut self) -> Vec<T> {
        self.places().filter_map(mem::take).collect()
    }
}

/// Yields the values, in no particular order.
impl<T: Send, F> IntoIterator for PerThread<T, F> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(mut self) -> vec::IntoIter<T> {
        then_drop(self.take_all(), self).into_iter()
    }
}

impl<T: Send + Default> Default for PerThread<T> {
    fn default() -> Self {
        PerThread::new(T::default)
    }
}

impl<T: Send, F> Drop for PerThread<T, F> {
    fn drop(&mut self) {
        // A vector drops the other values even if one of them panics.
        drop(self.take_all());
    }
}

impl<T: Send, F> fmt::Debug for PerThread<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PerThread").finish_non_exhaustive()
    }
}
