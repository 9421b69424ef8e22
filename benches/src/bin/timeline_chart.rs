//! Draws the book's timeline from the `timeline` example's trace, on standard input.

use serde_json::Value;
use std::collections::BTreeMap;
use std::io;

const LEFT: f64 = 44.0;
const WIDTH: f64 = 400.0;
const THREAD_HEIGHT: u64 = 44;
const SPAN_HEIGHT: u64 = 12;

fn main() -> io::Result<()> {
    let events: Vec<Value> = serde_json::from_reader(io::stdin().lock())?;
    let time = |event: &Value| event["ts"].as_f64();
    let start = events.iter().find_map(time).unwrap_or(0.0);
    let length = events.iter().filter_map(time).fold(start, f64::max) - start;
    let x = |event: &Value| LEFT + (time(event).unwrap_or(start) - start) / length * WIDTH;
    let mut open: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
    let mut shapes = String::new();
    for event in &events {
        let thread = event["tid"].as_u64().unwrap_or(0);
        let (spans, top) = (open.entry(thread).or_default(), thread * THREAD_HEIGHT);
        match (event["ph"].as_str(), event["name"].as_str()) {
            (Some("M"), _) => {
                let name = event["args"]["name"].as_str().unwrap_or_default();
                shapes += &format!("<text y=\"{}\">{name}</text>\n", top + SPAN_HEIGHT);
            }
            (Some("B"), _) => spans.push(x(event)),
            (Some("E"), Some(name)) => {
                let left = spans.pop().unwrap_or(LEFT);
                let (y, width) = (top + spans.len() as u64 * SPAN_HEIGHT, x(event) - left);
                let colour = match name {
                    "row" => "#3b82c4",
                    "stolen" => "#d9822b",
                    _ => "#888",
                };
                shapes += &format!(
                    "<rect x=\"{left:.1}\" y=\"{y}\" width=\"{:.1}\" height=\"11\" fill=\"{colour}\" opacity=\"0.5\"/>\n",
                    (width - 0.7).max(0.3)
                );
                if width > 7.0 * name.len() as f64 {
                    shapes += &format!(
                        "<text x=\"{:.1}\" y=\"{}\">{name}</text>\n",
                        left + 2.0,
                        y + 9
                    );
                }
            }
            _ => {}
        }
    }
    println!(
        r#"<svg viewBox="0 0 {} {}" style="display:block;max-width:620px" font-size="10" fill="currentColor" role="img">"#,
        LEFT + WIDTH,
        open.len() as u64 * THREAD_HEIGHT
    );
    println!("<title>The spans of each thread, from left to right in time</title>\n{shapes}</svg>");
    Ok(())
}
