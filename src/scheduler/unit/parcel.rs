//! A box for values that live briefly and often end on another thread, such as a task's closure.
//!
//! Each thread packs its values one after another into a *chunk*, which goes with its last value.
//! So the allocator is called once for many of them. A value that lingers keeps its whole chunk.

use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::sync::Arc;

const CHUNK_BYTES: usize = 4096;

#[repr(align(16))]
struct Chunk(UnsafeCell<MaybeUninit<[u8; CHUNK_BYTES]>>);

// SAFETY: each byte is handed out once, and only the parcel that got it uses it.
unsafe impl Sync for Chunk {}

thread_local! {
    /// The chunk that this thread is filling, and how many of its bytes are gone.
    static OPEN: Cell<Option<(Arc<Chunk>, usize)>> = const { Cell::new(None) };
}

/// Owns a `T`, which leaks unless the parcel is opened.
pub(super) struct Parcel<T> {
    value: NonNull<T>,
    /// `None` if the value is in a box of its own.
    chunk: Option<Arc<Chunk>>,
}

// SAFETY: it owns the value, as a `Box` does.
unsafe impl<T: Send> Send for Parcel<T> {}

impl<T> Parcel<T> {
    const FITS: bool = size_of::<T>() <= CHUNK_BYTES / 4 && align_of::<T>() <= align_of::<Chunk>();

    #[inline]
    pub(super) fn new(value: T) -> Parcel<T> {
        let Some((chunk, offset)) = Self::FITS.then(|| room(size_of::<T>())).flatten() else {
            return Parcel {
                value: Box::leak(Box::new(value)).into(),
                chunk: None,
            };
        };
        let place = chunk.0.get().wrapping_byte_add(offset).cast::<T>();
        // SAFETY: `room` gave these bytes to us alone, and they are as aligned as the chunk.
        unsafe { place.write(value) };
        Parcel {
            value: NonNull::new(place).expect("it is inside an allocation"),
            chunk: Some(chunk),
        }
    }

    #[inline]
    pub(super) fn open(self) -> T {
        match self.chunk {
            // SAFETY: `new` wrote it, this is its only use, and the chunk lasts through this arm.
            Some(_chunk) => unsafe { self.value.read() },
            // SAFETY: `new` leaked this box.
            None => *unsafe { Box::from_raw(self.value.as_ptr()) },
        }
    }
}

/// A chunk, and the offset of `size` unused bytes in it. `None` on a thread that is ending.
fn room(size: usize) -> Option<(Arc<Chunk>, usize)> {
    let size = size.next_multiple_of(align_of::<Chunk>());
    let take = |open: &Cell<Option<(Arc<Chunk>, usize)>>| {
        let (chunk, used) = match open.take() {
            Some((chunk, used)) if used + size <= CHUNK_BYTES => (chunk, used),
            _ => (Arc::new(Chunk(UnsafeCell::new(MaybeUninit::uninit()))), 0),
        };
        open.set(Some((chunk.clone(), used + size)));
        (chunk, used)
    };
    OPEN.try_with(take).ok()
}
