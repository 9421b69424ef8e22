//! Reads the output of `ratios`, and writes the book's chart of it as SVG: a dot for each case.

use std::io;

const LEFT: f64 = 72.0;
const ROW: f64 = 22.0;
/// The axis runs from half rayon's speed to 256 times it.
const DOUBLINGS: std::ops::RangeInclusive<i32> = -1..=8;
const DOUBLING: f64 = 30.0;

fn x(ratio: f64) -> f64 {
    let (first, last) = (f64::from(*DOUBLINGS.start()), f64::from(*DOUBLINGS.end()));
    LEFT + (ratio.log2().clamp(first, last) - first) * DOUBLING
}

/// The family and rayon's ratio, from a case's line.
fn parse(line: &str) -> Option<(&str, f64)> {
    let (family, rest) = line.split_once('/')?;
    let (ratio, _) = rest.split_once("  rayon ")?.1.split_once('x')?;
    Some((family, ratio.parse().ok()?))
}

fn main() -> io::Result<()> {
    let table = io::read_to_string(io::stdin())?;
    let mut cases: Vec<_> = table.lines().filter_map(parse).collect();
    if cases.is_empty() {
        return Err(io::Error::other(
            "expected the output of `ratios` on standard input",
        ));
    }
    cases.sort_by_key(|&(family, _)| family);
    let families: Vec<_> = cases.chunk_by(|a, b| a.0 == b.0).collect();
    let bottom = ROW * families.len() as f64;
    println!(
        r#"<svg viewBox="0 0 360 {}" style="display:block;max-width:620px" font-size="11" fill="currentColor" role="img">"#,
        bottom + ROW
    );
    println!("<title>Rayon's time over tine's, a dot for each case</title>");
    for ratio in DOUBLINGS.map(|doubling| 2_f64.powi(doubling)) {
        let (x, opacity) = (x(ratio), if ratio == 1.0 { 0.9 } else { 0.15 });
        println!(r#"<path d="M{x} 0V{bottom}" stroke="currentColor" opacity="{opacity}"/>"#);
        println!(
            r#"<text x="{x}" y="{}" text-anchor="middle">{ratio}x</text>"#,
            bottom + 14.0
        );
    }
    for (row, family) in families.iter().enumerate() {
        let y = ROW * (row as f64 + 0.5);
        print!(
            r#"<text y="{}">{}</text><g fill="dodgerblue" fill-opacity="0.5">"#,
            y + 4.0,
            family[0].0
        );
        for &(_, ratio) in *family {
            print!(r#"<circle cx="{:.0}" cy="{y}" r="3.5"/>"#, x(ratio));
        }
        println!("</g>");
    }
    println!("</svg>");
    Ok(())
}
