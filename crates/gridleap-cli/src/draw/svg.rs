//! SVG. It holds only numbers and our own words, never text from a map file.

use super::page::{Page, Stroke};
use super::palette::{PAPER, Rgb, WALL, mix};
use super::panel::Panel;
use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gridleap::Point;
use std::collections::BTreeMap;

/// More shapes than this would choke a viewer, so the cells go in as a picture.
const MOST_CELLS: f64 = 512.0 * 512.0;

pub fn render(page: &Page) -> Result<String> {
    let [width, height] = page.size;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n",
        hex(PAPER)
    );
    if page.panels.iter().map(|(_, panel)| panel.geometry.size().iter().product::<f64>()).sum::<f64>() > MOST_CELLS {
        let png = BASE64_STANDARD.encode(super::png::render(page, &[])?);
        svg += &format!(
            "<image width=\"{width}\" height=\"{height}\" style=\"image-rendering:pixelated\" \
             href=\"data:image/png;base64,{png}\"/>\n"
        );
    } else {
        svg += &cells(page);
    }
    svg.extend(page.strokes.iter().map(stroke));
    Ok(svg + "</svg>\n")
}

fn cells(page: &Page) -> String {
    let mut svg = String::new();
    for &([left, top], panel) in &page.panels {
        let style = match page.is_detailed() {
            true => format!("stroke=\"{}\" stroke-opacity=\"0.2\" stroke-width=\"0.03\"", hex(mix(WALL, PAPER, 0.3))),
            false => "shape-rendering=\"crispEdges\"".into(),
        };
        svg += &format!("<g transform=\"translate({left} {top}) scale({})\" {style}>\n", page.scale);
        svg.extend(panel.caption().map(|caption| format!("<title>{caption}</title>\n")));
        for (colour, shapes) in shapes_by_colour(panel, page.is_detailed()) {
            svg += &format!("<g fill=\"{}\">{shapes}</g>\n", hex(colour));
        }
        svg += "</g>\n";
    }
    svg
}

/// A polygon for each cell, except that small squares merge into runs.
fn shapes_by_colour(panel: &Panel, is_detailed: bool) -> BTreeMap<Rgb, String> {
    let (geometry, outline) = (panel.geometry, panel.geometry.outline());
    let merges = geometry.is_square() && !is_detailed;
    let mut shapes: BTreeMap<Rgb, String> = BTreeMap::new();
    for y in geometry.bounds.min.y..=geometry.bounds.max.y {
        let cells = (geometry.bounds.min.x..=geometry.bounds.max.x).map(|x| Point::new(x, y, 0));
        let row: Vec<(Point, Rgb)> = cells.map(|cell| (cell, panel.tone(cell).colour())).collect();
        for run in row.chunk_by(|a, b| merges && a.1 == b.1) {
            let [x, y] = geometry.centre(run[0].0);
            *shapes.entry(run[0].1).or_default() += &if geometry.is_square() {
                format!("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"1\"/>", x - 0.5, y - 0.5, run.len())
            } else {
                let corners: Vec<String> = outline.iter().map(|[dx, dy]| pair([x + dx, y + dy])).collect();
                format!("<polygon points=\"{}\"/>", corners.join(" "))
            };
        }
    }
    shapes
}

fn stroke(Stroke { lines, colour, width, dotted }: &Stroke) -> String {
    let line = |line: &Vec<[f64; 2]>| {
        let spots: Vec<String> = line.iter().copied().map(pair).collect();
        format!("M{}{}", spots.join(" "), if line.len() == 1 { "h0" } else { "" })
    };
    let dots = if *dotted { format!(" stroke-dasharray=\"0.1 {:.1}\"", width * 2.5) } else { String::new() };
    format!(
        "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.1}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\"{dots} d=\"{}\"/>\n",
        hex(*colour),
        lines.iter().map(line).collect::<String>()
    )
}

fn pair(spot: [f64; 2]) -> String {
    let [x, y] = spot.map(|n| (n * 100.0).round() / 100.0);
    format!("{x},{y}")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
