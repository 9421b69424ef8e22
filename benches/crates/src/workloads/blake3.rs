use crate::case::{Job, Size, Workload, job};
use crate::inputs;

// The crate advises against threads for less than 128 KiB.
pub const HASH: Workload = Workload {
    name: "blake3",
    sizes: &[Size::Small(128 << 10), Size::Large(32 << 20)],
    prepare: hash,
    timed: true,
};

/// Hashes that many bytes.
fn hash(bytes: usize) -> Job {
    let words = inputs::numbers(2).take(bytes / 8);
    let input: Vec<u8> = words.flat_map(u64::to_le_bytes).collect();
    job(
        move || blake3::Hasher::new().update_rayon(&input).finalize(),
        |hash| hash,
    )
}
