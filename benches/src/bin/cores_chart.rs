//! Reads the output of `.ci/sim table`, and writes the book's chart of it as SVG: speed-up against
//! cores, for an open pool and the shorter line transfer.

use std::io;

const LEFT: f64 = 28.0;
const BOTTOM: f64 = 206.0;
/// The length of a doubling, on either axis.
const STEP: (f64, f64) = (42.0, 28.0);
const COLOURS: [&str; 7] = [
    "dodgerblue",
    "teal",
    "mediumpurple",
    "darkorange",
    "olive",
    "gray",
    "crimson",
];

fn point(cores: f64, speed_up: f64) -> (f64, f64) {
    let x = LEFT + (cores.log2() - 1.0) * STEP.0;
    (x, BOTTOM - speed_up.log2() * STEP.1)
}

fn main() -> io::Result<()> {
    let table = io::read_to_string(io::stdin())?;
    let lines = || {
        table
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>())
    };
    let numbers = |row: Vec<&str>| row[2..].iter().map(|it| it.parse().ok()).collect();
    let rows = lines().filter(|row| row.starts_with(&["open", "50"]));
    let rows: Option<Vec<Vec<f64>>> = rows.map(numbers).collect();
    let (Some(header), Some(rows)) = (lines().find(|row| row.starts_with(&["pool"])), rows) else {
        return Err(io::Error::other(
            "expected the output of `.ci/sim table` on standard input",
        ));
    };
    println!(
        r#"<svg viewBox="0 0 360 236" style="display:block;max-width:620px" font-size="11" fill="currentColor" role="img">"#
    );
    println!("<title>Simulated speed-up against the number of cores</title>");
    for count in (1..=7).map(|doublings| 2_f64.powi(doublings)) {
        let ((x, y), (right, _)) = (point(count, count), point(128.0, 1.0));
        println!(r#"<path d="M{LEFT} {y}H{right}" stroke="currentColor" opacity="0.15"/>"#);
        println!(
            r#"<text x="24" y="{}" text-anchor="end">{count}x</text>"#,
            y + 4.0
        );
        println!(r#"<text x="{x}" y="{BOTTOM}" text-anchor="middle">{count}</text>"#);
    }
    println!(r#"<text x="154" y="226" text-anchor="middle">cores</text>"#);
    for (column, (name, colour)) in header[3..].iter().zip(COLOURS).enumerate() {
        print!(r#"<polyline fill="none" stroke="{colour}" stroke-width="1.5" points=""#);
        for row in &rows {
            // Only the last column is a speed-up already.
            let ideal = if column + 2 == row.len() { 1.0 } else { row[0] };
            let (x, y) = point(row[0], row[column + 1] * ideal);
            print!("{x:.0},{y:.1} ");
        }
        let y = 14 + 16 * column;
        println!(r#""/><text x="292" y="{y}" fill="{colour}">{name}</text>"#);
    }
    println!("</svg>");
    Ok(())
}
