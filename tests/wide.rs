//! Loops that a release build compiles twice. `.ci/wide` runs this on each copy.

mod support;

use support::*;
use tine::prelude::*;

fn floats() -> Vec<f32> {
    let scrambled = (0..10_007_u32).map(|at| at.wrapping_mul(0x9E37_79B9));
    std::hint::black_box(scrambled.map(|bits| bits as i32 as f32 / 1e5).collect())
}

#[test]
fn arithmetic_has_the_bits_of_the_sequential_loop() {
    let items = floats();
    let each = |x: &f32| [x.mul_add(*x, 0.1), x * x + 0.1, x.floor(), x.round()].map(f32::to_bits);
    let bits = |x: &f32| (x.to_bits().count_ones() + x.to_bits().leading_zeros()) % 7;
    let row = |row: &[f32]| row.iter().map(|x| (x * 0.3).ceil() as i64).sum::<i64>();
    on_each_pool(|| {
        let mapped: Vec<_> = items.par_iter().map(each).collect();
        assert_eq!(mapped, items.iter().map(each).collect::<Vec<_>>());
        assert_eq!(
            items.par_iter().map(bits).sum::<u32>(),
            items.iter().map(bits).sum()
        );
        assert_eq!(
            items.par_chunks(99).map(row).max(),
            items.chunks(99).map(row).max()
        );
    });
}

#[test]
fn a_float_sum_is_grouped_alike_on_any_cpu() {
    let items = floats();
    // On one thread, the blocks are the first item and the rest.
    let lane = |lane: usize| items[1 + lane..].iter().step_by(64).sum::<f32>();
    let mut lanes: Vec<f32> = (0..64).map(lane).collect();
    while lanes.len() > 1 {
        let upper = lanes.split_off(lanes.len() / 2);
        (lanes.iter_mut().zip(upper)).for_each(|(lower, upper)| *lower += upper);
    }
    let sum: f32 = pools()[0].install(|| items.par_iter().sum());
    assert_eq!(sum.to_bits(), (items[0] + lanes[0]).to_bits());
}

#[test]
fn integers_sort_alike_on_any_cpu() {
    let scrambled = (0..300_000_i64).map(|at| at.wrapping_mul(0x1E37_79B9_7F4A_7C15));
    let items: Vec<i64> = scrambled.collect();
    let mut expected = items.clone();
    expected.sort_unstable();
    on_each_pool(|| {
        let mut sorted = items.clone();
        sorted.par_sort_unstable();
        assert!(sorted == expected);
    });
}
