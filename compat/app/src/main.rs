//! Runs crates that implement their own producers and consumers for rayon, unchanged, on tine.

use indicatif::{ParallelProgressIterator, ProgressBar};
use ndarray::{Array2, Axis, Zip};
use rayon::prelude::*;

fn main() {
    let pool = tine::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .expect("threads");
    pool.install(|| {
        // Only one and the same library can know that this thread is in that pool.
        assert_eq!(
            (
                rayon::current_num_threads(),
                rayon_core::current_num_threads()
            ),
            (3, 3)
        );

        let mut grid = Array2::from_shape_fn((300, 200), |(row, column)| (row * column) as u64);
        let expected = (&grid * 2 + 1).sum_axis(Axis(1));
        grid.par_mapv_inplace(|cell| cell * 2);
        let grid = Zip::from(&grid).par_map_collect(|cell| cell + 1);
        let rows = grid.axis_iter(Axis(0)).into_par_iter();
        assert_eq!(
            rows.map(|row| row.sum()).collect::<Vec<_>>(),
            expected.to_vec()
        );

        let squares = || (0..5000_u64).into_par_iter().map(|n| (n, n * n));
        let hashed: hashbrown::HashMap<_, _> = squares().collect();
        let ordered: indexmap::IndexMap<_, _> = squares().collect();
        assert_eq!(hashed.par_values().sum::<u64>(), ordered.values().sum());
        assert!(ordered.par_keys().copied().eq(0..5000));

        #[expect(deprecated, reason = "it is rayon's `repeatn`")]
        let twos = p3_maybe_rayon::iter::repeat_n(2, 21);
        assert_eq!(twos.sum::<u32>(), 42);

        let bar = ProgressBar::hidden();
        assert_eq!(squares().progress_with(bar.clone()).count(), 5000);
        assert_eq!(bar.position(), 5000);
    });
    println!("ndarray, hashbrown, indexmap, p3-maybe-rayon and indicatif ran on tine");
}
