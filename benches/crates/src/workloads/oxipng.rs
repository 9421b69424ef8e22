use oxipng::{BitDepth, ColorType, Options, RawImage};
use rayon::prelude::*;

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

pub const ONE: Workload = Workload {
    name: "oxipng-one",
    sizes: &[Size::Small(32), Size::Large(256)],
    prepare: one,
    timed: true,
};

pub const MANY: Workload = Workload {
    name: "oxipng-many",
    sizes: &[Size::Small(4), Size::Large(64)],
    prepare: icons,
    timed: true,
};

// Each file yields until its spawns have run. The stack overflows if other files run there instead.
pub const THOUSANDS: Workload = Workload {
    name: "oxipng-thousands",
    sizes: &[Size::Large(12_000)],
    prepare: dots,
    timed: false,
};

/// Optimises one file with that many pixels on a side.
fn one(side: usize) -> Job {
    let file = png(side, 5);
    job(move || optimize(&file), |file| file)
}

/// Optimises that many icons.
fn icons(files: usize) -> Job {
    many((0..files as u64).map(|seed| png(16, seed)).collect())
}

/// Optimises that many files of four pixels. Few differ, since writing one is slow too.
fn dots(files: usize) -> Job {
    let different: Vec<_> = (0..61).map(|seed| png(2, seed)).collect();
    many(different.iter().cycle().take(files).cloned().collect())
}

/// A parallel loop over the files, as in the crate's command.
fn many(files: Vec<Vec<u8>>) -> Job {
    job(
        move || files.par_iter().map(|file| optimize(file)).collect(),
        |files: Vec<_>| files,
    )
}

fn optimize(file: &[u8]) -> Vec<u8> {
    oxipng::optimize_from_memory(file, &Options::default()).unwrap()
}

/// A file written with the least effort, so that there is something to gain.
fn png(side: usize, seed: u64) -> Vec<u8> {
    let (pixels, side) = (inputs::picture(side, seed), u32::try_from(side).unwrap());
    let rgb = ColorType::RGB {
        transparent_color: None,
    };
    let image = RawImage::new(side, side, rgb, BitDepth::Eight, pixels).unwrap();
    image
        .create_optimized_png(&Options::from_preset(0))
        .unwrap()
}
