use ndarray::parallel::prelude::*;
use ndarray::{Array1, Array2, Zip};

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

pub const EDGES: Workload = Workload {
    name: "ndarray",
    sizes: &[Size::Small(100), Size::Large(2000)],
    prepare: edges,
    timed: true,
};

/// Finds the slope at each cell of a grid with that many on a side, and sums it by row.
fn edges(side: usize) -> Job {
    let heights = Array1::from_iter(inputs::fractions(4).take(side * side));
    let heights = heights.into_shape_with_order((side, side)).unwrap();
    job(
        move || {
            let mut slopes: Array2<f32> =
                Zip::from(heights.windows((3, 3))).par_map_collect(|near| {
                    let (dx, dy) = (near[(1, 2)] - near[(1, 0)], near[(2, 1)] - near[(0, 1)]);
                    dx * dx + dy * dy
                });
            slopes.par_mapv_inplace(f32::sqrt);
            let rows = slopes.outer_iter().into_par_iter();
            let sums: Vec<f32> = rows.map(|row| row.sum()).collect();
            (slopes, sums)
        },
        |(slopes, sums)| Vec::from_iter(slopes.into_iter().chain(sums).map(f32::to_bits)),
    )
}
