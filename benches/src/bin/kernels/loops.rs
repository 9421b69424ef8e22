//! Numeric loops that wider vectors, or float sums in lanes, may speed up.

use crate::kernel;
use tine_benches::Case;

const LENS: [usize; 3] = [100_000, 1_000_000, 16_000_000];

const ROW: usize = 500;

pub fn words(len: usize) -> Vec<u32> {
    let scramble = |at: usize| (at as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (0..len)
        .map(|at| (scramble(scramble(at) as usize >> 29) >> 32) as u32)
        .collect()
}

fn of<T>(convert: fn(u32) -> T) -> impl Fn(usize) -> Vec<T> + Copy {
    move |len| words(len).into_iter().map(convert).collect()
}

fn two<T>(make: impl Fn(usize) -> T + Copy) -> impl Fn(usize) -> (T, T) + Copy {
    move |len| (make(len), make(len))
}

#[rustfmt::skip]
pub fn cases() -> Vec<Case> {
    let mut all = Vec::new();
    let (bytes, shorts, ints) = (of(|n| n as u8), of(|n| n as i16), of(|n| n as i32));
    let (longs, singles) = (of(|n| u64::from(n) << 9), of(|n| n as f32 / 4e6));
    let doubles = of(|n| f64::from(n) / 4e6);

    kernel!(all, "wide", "sum of u32 as u64", LENS, words, |v| v.par_iter().map(|n| u64::from(*n)).sum::<u64>());
    kernel!(all, "wide", "dot product of i32", LENS, two(ints), |(a, b)| a.par_iter().zip(&*b).map(|(a, b)| i64::from(*a) * i64::from(*b)).sum::<i64>());
    kernel!(all, "wide", "hash and xor", LENS, words, |v| v.par_iter().map(|n| (n ^ n >> 15).wrapping_mul(0x2C1B_3C6D)).reduce(|| 0, |a, b| a ^ b));
    kernel!(all, "wide", "count ones", LENS, longs, |v| v.par_iter().map(|n| n.count_ones() as usize).sum::<usize>());
    kernel!(all, "wide", "count a byte", LENS, bytes, |v| v.par_iter().filter(|n| **n == b'\n').count());
    kernel!(all, "wide", "count multiples", LENS, words, |v| v.par_iter().filter(|n| *n % 7 == 0).count());
    kernel!(all, "wide", "max of u32", LENS, words, |v| v.par_iter().copied().max());
    kernel!(all, "wide", "min of u64", LENS, longs, |v| v.par_iter().copied().min());
    kernel!(all, "wide", "max by reference", LENS, ints, |v| v.par_iter().max().copied());
    kernel!(all, "wide", "any", LENS, words, |v| v.par_iter().any(|n| *n == 7));
    kernel!(all, "wide", "position", LENS, shorts, |v| v.par_iter().position_first(|n| i32::from(*n) * 3 == 7));
    kernel!(all, "wide", "range of squares", LENS, |len| len as u32, |len| (0..*len).into_par_iter().map(|n| n.wrapping_mul(n) >> 3).reduce(|| 0, u32::wrapping_add));
    kernel!(all, "wide", "axpy", LENS, two(singles), |(a, b)| a.par_iter_mut().zip(&*b).for_each(|(a, b)| *a = 0.5 * *a + b));
    kernel!(all, "wide", "polynomial by mul_add", LENS, two(doubles), |(a, b)| a.par_iter_mut().zip(&*b).for_each(|(a, x)| *a = x.mul_add(0.3, 0.7).mul_add(*x, 1.1).mul_add(*x, 2.0)));
    kernel!(all, "wide", "floor", LENS, two(singles), |(a, b)| a.par_iter_mut().zip(&*b).for_each(|(a, b)| *a = (b * 0.3).floor()));
    kernel!(all, "wide", "square root", LENS, two(singles), |(a, b)| a.par_iter_mut().zip(&*b).for_each(|(a, b)| *a = (b * b + 1.0).sqrt()));
    kernel!(all, "wide", "clamp into a vector", LENS, two(ints), |(a, b)| b.par_iter().map(|n| (n / 3).clamp(-999, 99_999)).collect_into_vec(a));
    kernel!(all, "wide", "blend rows of bytes", LENS, two(bytes), |(a, b)| a.par_chunks_mut(ROW).zip(b.par_chunks(ROW)).for_each(|(a, b)| {
        for (a, b) in a.iter_mut().zip(b) {
            *a = ((u32::from(*a) * 77 + u32::from(*b) * 178) / 255) as u8;
        }
    }));
    kernel!(all, "wide", "blur rows", LENS, two(singles), |(a, b)| a.par_chunks_mut(ROW).enumerate().for_each(|(y, row)| {
        let line = |y: usize| &b[y.min(b.len() / ROW - 1) * ROW..][..ROW];
        let (up, mid, down) = (line(y.saturating_sub(1)), line(y), line(y + 1));
        for x in 1..ROW - 1 {
            let corners = up[x - 1] + up[x + 1] + down[x - 1] + down[x + 1];
            row[x] = (corners + 2.0 * (up[x] + down[x] + mid[x - 1] + mid[x + 1]) + 4.0 * mid[x]) / 16.0;
        }
    }));
    kernel!(all, "wide", "spread of rows", LENS, ints, |v| v.par_chunks(ROW).map(|row| {
        let (least, most) = row.iter().fold((i32::MAX, i32::MIN), |(least, most), &n| (least.min(n), most.max(n)));
        let middle = least / 2 + most / 2;
        row.iter().map(|n| u64::from(n.abs_diff(middle))).sum::<u64>() + row.iter().filter(|n| **n > middle).count() as u64
    }).sum::<u64>());
    kernel!(all, "wide", "matrix product", LENS, two(singles), |(a, b)| a.par_chunks_mut(ROW).zip(b.par_chunks(ROW)).for_each(|(out, row)| {
        out.fill(0.0);
        for (weight, line) in row.iter().zip(b.chunks(ROW)).take(4) {
            out.iter_mut().zip(line).for_each(|(out, x)| *out += weight * x);
        }
    }));

    kernel!(all, "float sums", "f32", LENS, singles, |v| v.par_iter().sum::<f32>());
    kernel!(all, "float sums", "f64", LENS, doubles, |v| v.par_iter().sum::<f64>());
    kernel!(all, "float sums", "dot product of f32", LENS, two(singles), |(a, b)| a.par_iter().zip(&*b).map(|(a, b)| a * b).sum::<f32>());
    kernel!(all, "float sums", "dot product of f64", LENS, two(doubles), |(a, b)| a.par_iter().zip(&*b).map(|(a, b)| a * b).sum::<f64>());
    kernel!(all, "float sums", "variance", LENS, singles, |v| v.par_iter().map(|x| (f64::from(*x) - 500.0).powi(2)).sum::<f64>());
    kernel!(all, "float sums", "filter", LENS, singles, |v| v.par_iter().filter(|x| **x > 500.0).sum::<f32>());
    kernel!(all, "float sums", "integral over a range", LENS, |len| len as i32, |len| (0..*len).into_par_iter().map(|n| 4.0 / (1.0 + (f64::from(n) * 1e-6).powi(2))).sum::<f64>());
    kernel!(all, "float sums", "differences in windows", LENS, singles, |v| v.par_windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>());
    kernel!(all, "float sums", "weighted by position", LENS, singles, |v| v.par_iter().enumerate().map(|(at, x)| (at as i32) as f32 * x).sum::<f32>());
    all
}
