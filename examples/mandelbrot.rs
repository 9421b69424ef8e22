//! Draws rows of very uneven cost in parallel, with no hints about their size.

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;
use tine::prelude::*;

/// Draws the Mandelbrot set as a square PNG.
#[derive(Parser)]
#[command(name = "mandelbrot", allow_negative_numbers = true)]
struct Options {
    /// The file to create, which must not exist
    output: PathBuf,
    /// Width and height in pixels, up to 16384
    #[arg(long, default_value_t = 1200, value_parser = value_parser!(u32).range(1..=16_384))]
    size: u32,
    /// Real part of the centre
    #[arg(long, default_value_t = -0.6, value_parser = finite)]
    re: f64,
    /// Imaginary part of the centre
    #[arg(long, default_value_t = 0.0, value_parser = finite)]
    im: f64,
    /// Width of the view in the complex plane
    #[arg(long, default_value_t = 3.0, value_parser = finite)]
    span: f64,
    /// Steps after which a point counts as inside
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
}

fn finite(text: &str) -> Result<f64> {
    let number: f64 = text.parse()?;
    ensure!(number.is_finite(), "it must be finite");
    Ok(number)
}

/// The step at which the orbit of `re + im * i` leaves the disc of radius 2, if it does.
fn escape(re: f64, im: f64, steps: u32) -> Option<u32> {
    let (mut x, mut y) = (0.0, 0.0);
    (1..=steps).find(|_| {
        (x, y) = (x * x - y * y + re, 2.0 * x * y + im);
        x * x + y * y > 4.0
    })
}

fn colour(step: u32) -> [u8; 3] {
    let glow = f64::from(step) / (f64::from(step) + 20.0);
    [glow * glow, glow, glow.sqrt()].map(|level| (level * 255.0) as u8)
}

/// The picture's pixels, row by row, and how many of them are in the set.
fn draw(view: &Options) -> (Vec<[u8; 3]>, usize) {
    let size = view.size as usize;
    let offset = |index: usize| ((index as f64 + 0.5) / size as f64 - 0.5) * view.span;
    let mut pixels = vec![[0; 3]; size * size];
    let draw_row = |(y, row): (usize, &mut [[u8; 3]])| {
        let mut inside = 0;
        for (x, pixel) in row.iter_mut().enumerate() {
            match escape(view.re + offset(x), view.im - offset(y), view.steps) {
                Some(step) => *pixel = colour(step),
                None => inside += 1,
            }
        }
        inside
    };
    let inside = pixels.par_chunks_mut(size).enumerate().map(draw_row).sum();
    (pixels, inside)
}

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(options.span > 0.0, "--span must be above zero");
    let path = &options.output;
    let file = File::create_new(path).with_context(|| format!("cannot create {path:?}"))?;
    let (pixels, inside) = draw(&options);

    let mut encoder = png::Encoder::new(BufWriter::new(file), options.size, options.size);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;

    let area = inside as f64 / pixels.len() as f64 * options.span.powi(2);
    println!("area of the set in view: {area:.3}");
    Ok(())
}
