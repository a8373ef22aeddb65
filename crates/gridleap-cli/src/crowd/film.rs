//! A plan as an animated GIF.

use crate::draw::geometry::Spot;
use crate::draw::page::{Page, Stroke};
use crate::draw::palette::{GOAL, PATH, PORTAL, Rgb, START, WALL};
use crate::draw::panel::Panel;
use crate::draw::{Drawing, png};
use crate::play::Reel;
use anyhow::Result;
use gridleap::{Map, Point};
use gridleap_formats::Layout;

/// Maps are enlarged towards the first of these sizes in pixels, and shrunk to the second.
const SIDES: (f64, f64) = (700.0, 900.0);
/// Units under way take these by turns, which helps the eye to follow one. Those that have arrived are green.
const COLOURS: [Rgb; 3] = [PATH, GOAL, PORTAL];
const SECONDS_PER_FRAME: f64 = 0.04;
/// A long plan skips ticks to keep to this many frames, and a short one glides from cell to cell.
const MOST_FRAMES: f64 = 400.0;
const MOST_FRAMES_PER_TICK: f64 = 5.0;
/// The seconds for which the first and last frames are held.
const PAUSE: f64 = 1.0;

/// `side` is that of each unit.
pub fn gif(map: &Map, layout: Layout, paths: &[Vec<Point>], side: u32) -> Result<Vec<u8>> {
    let drawing = Drawing::new(map, layout);
    let panels = Panel::all(&drawing);
    let page = Page::sized(&panels, SIDES.0, SIDES.1);
    let mut backdrop = png::cells(&page)?;
    page.strokes.iter().for_each(|stroke| png::draw(&mut backdrop, stroke));

    let ticks = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0) as f64;
    let frames = (ticks * (MOST_FRAMES / ticks).min(MOST_FRAMES_PER_TICK).floor()).max(ticks.min(MOST_FRAMES)).max(1.0);
    let (mut reel, width) = (Reel::new(backdrop.width(), backdrop.height())?, f64::from(side) * page.scale);
    for frame in 0..=frames as u32 {
        let (tick, mut picture) = (ticks * f64::from(frame) / frames, backdrop.clone());
        for &(corner, panel) in &page.panels {
            let mut disc = |spot: Spot, colour: Rgb, width: f64| {
                let centre = [0, 1].map(|i| corner[i] + (spot[i] + f64::from(side - 1) / 2.0) * page.scale);
                png::draw(&mut picture, &Stroke { lines: vec![vec![centre]], colour, width, dotted: false });
            };
            let is_under_way = |path: &[Point]| tick < (path.len() - 1) as f64;
            for path in paths.iter().filter(|path| page.is_detailed() && is_under_way(path)) {
                disc(panel.spot(path[path.len() - 1]), WALL, 0.15 * page.scale);
            }
            for (path, &colour) in paths.iter().zip(COLOURS.iter().cycle()) {
                disc(
                    spot_at(panel, path, tick),
                    if is_under_way(path) { colour } else { START },
                    (0.8 * width).max(3.0),
                );
            }
        }
        let pauses = if frame == frames as u32 { 2.0 } else { 1.0 };
        reel.add(&picture, f64::from(frame) * SECONDS_PER_FRAME + pauses * PAUSE)?;
    }
    reel.finish()
}

/// Where a unit is at a time between ticks. It jumps through portals and seams.
fn spot_at(panel: &Panel, path: &[Point], tick: f64) -> Spot {
    let [from, to] = [0, 1].map(|later| panel.spot(path[(tick as usize + later).min(path.len() - 1)]));
    let part = if (to[0] - from[0]).hypot(to[1] - from[1]) < 2.0 { tick.fract() } else { 0.0 };
    [0, 1].map(|i| from[i] + (to[i] - from[i]) * part)
}
