//! A module for each crate, and one for cheap loops, each behind the feature of its name.

#[cfg(feature = "ark-poly")]
mod ark_poly;
#[cfg(feature = "blake3")]
mod blake3;
#[cfg(feature = "cheap")]
mod cheap;
#[cfg(feature = "jpeg-decoder")]
mod jpeg_decoder;
#[cfg(feature = "ndarray")]
mod ndarray;
#[cfg(feature = "oxipng")]
mod oxipng;
#[cfg(feature = "p3-maybe-rayon")]
mod p3_maybe_rayon;
#[cfg(feature = "rapier3d")]
mod rapier3d;
#[cfg(feature = "tokenizers")]
mod tokenizers;

use crate::case::{Case, Workload};

const ALL: &[Workload] = &[
    #[cfg(feature = "ark-poly")]
    ark_poly::FFT,
    #[cfg(feature = "blake3")]
    blake3::HASH,
    #[cfg(feature = "cheap")]
    cheap::SUM,
    #[cfg(feature = "cheap")]
    cheap::COLLECT,
    #[cfg(feature = "cheap")]
    cheap::UPDATE,
    #[cfg(feature = "jpeg-decoder")]
    jpeg_decoder::DECODE,
    #[cfg(feature = "ndarray")]
    ndarray::EDGES,
    #[cfg(feature = "oxipng")]
    oxipng::ONE,
    #[cfg(feature = "oxipng")]
    oxipng::MANY,
    #[cfg(feature = "oxipng")]
    oxipng::THOUSANDS,
    #[cfg(feature = "p3-maybe-rayon")]
    p3_maybe_rayon::FOLD,
    #[cfg(feature = "rapier3d")]
    rapier3d::BOXES,
    #[cfg(feature = "tokenizers")]
    tokenizers::ENCODE,
    #[cfg(feature = "tokenizers")]
    tokenizers::TRAIN,
];

pub fn cases() -> impl Iterator<Item = Case> {
    ALL.iter().flat_map(|workload| {
        let sizes = workload.sizes.iter();
        sizes.map(move |&size| Case { workload, size })
    })
}
