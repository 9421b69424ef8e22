// The derived code asks for a feature that only the arkworks crates have.
#![allow(unexpected_cfgs)]

use ark_ff::{Fp256, MontBackend, MontConfig};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};

use crate::case::{Job, Size, Workload, job};
use crate::inputs;

// Up to 1,024 points, the butterflies are sequential.
pub const FFT: Workload = Workload {
    name: "ark-poly",
    sizes: &[Size::Small(1 << 11), Size::Large(1 << 16)],
    prepare: fft,
    timed: true,
};

/// The scalar field of BLS12-381. Its own crate would bring in the curve too.
#[derive(MontConfig)]
#[modulus = "52435875175126190479447740508185965837690552500527637822603658699938581184513"]
#[generator = "7"]
struct Scalars;

type Scalar = Fp256<MontBackend<Scalars, 4>>;

/// Evaluates a polynomial at that many points, and interpolates it again.
fn fft(points: usize) -> Job {
    let domain = Radix2EvaluationDomain::<Scalar>::new(points).unwrap();
    let coefficients: Vec<Scalar> = inputs::numbers(1).take(points).map(Scalar::from).collect();
    job(
        move || {
            let values = domain.fft(&coefficients);
            (domain.ifft(&values), values)
        },
        |both| both,
    )
}
