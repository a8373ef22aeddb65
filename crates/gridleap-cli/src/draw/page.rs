//! Panels side by side, in pixels: what the PNG and the SVG have in common.

use super::geometry::Spot;
use super::palette::{GOAL, PAPER, PATH, PORTAL, Rgb, START, WALL};
use super::panel::Panel;
use gridleap::Edge;

/// Small maps are enlarged towards this many pixels, and huge ones are shrunk to the second.
const USUAL_SIDE: f64 = 1400.0;
const LARGEST_SIDE: f64 = 4096.0;
const LARGEST_CELL: f64 = 32.0;
/// Cells smaller than this get no outlines and no arrows.
const DETAILED_CELL: f64 = 10.0;
/// Room for the names of a voxel view's axes.
const MARGIN: f64 = 32.0;

pub struct Page<'a> {
    pub size: [u32; 2],
    /// Pixels for each cell.
    pub scale: f64,
    /// Each with its top left.
    pub panels: Vec<(Spot, &'a Panel<'a>)>,
    pub strokes: Vec<Stroke>,
}

/// Lines with round ends. A line of one spot is a disc.
pub struct Stroke {
    pub lines: Vec<Vec<Spot>>,
    pub colour: Rgb,
    pub width: f64,
    pub dotted: bool,
}

impl<'a> Page<'a> {
    pub fn new(panels: &'a [Panel]) -> Self {
        Self::sized(panels, USUAL_SIDE, LARGEST_SIDE)
    }

    pub fn sized(panels: &'a [Panel], usual_side: f64, largest_side: f64) -> Self {
        let sizes = || panels.iter().map(|panel| panel.geometry.size());
        let height = sizes().map(|size| size[1]).fold(0.0, f64::max);
        let longest = height.max(sizes().map(|size| size[0]).sum());
        let scale = (usual_side / longest).round().clamp(1.0, LARGEST_CELL).min(largest_side / longest);
        let margin = if panels.len() > 1 { MARGIN } else { 0.0 };
        let mut page = Self { size: [0, 0], scale, panels: vec![], strokes: vec![] };
        let mut left = margin;
        for panel in panels {
            page.add(panel, [left, margin]);
            left += (panel.geometry.size()[0] * scale).ceil() + margin;
        }
        page.size = [left, (height * scale).ceil() + 2.0 * margin].map(|side| side as u32);
        page
    }

    /// Centres everything in a greater width.
    pub fn widen(&mut self, width: u32) {
        let shift = f64::from((width - std::mem::replace(&mut self.size[0], width)) / 2);
        let corners = self.panels.iter_mut().map(|(corner, _)| corner);
        let lines = self.strokes.iter_mut().flat_map(|stroke| &mut stroke.lines);
        corners.chain(lines.flatten()).for_each(|spot| spot[0] += shift);
    }

    pub fn is_detailed(&self) -> bool {
        self.scale >= DETAILED_CELL
    }

    fn add(&mut self, panel: &'a Panel, corner: Spot) {
        self.panels.push((corner, panel));
        let (scale, is_detailed) = (self.scale, self.is_detailed());
        // `width` is in cells, and `least` in pixels.
        let mut stroke = |lines: Vec<Vec<Spot>>, colour, width: f64, least: f64, dotted| {
            let pixels = |line: Vec<Spot>| line.iter().map(|at| [0, 1].map(|i| corner[i] + at[i] * scale)).collect();
            let lines: Vec<_> = lines.into_iter().map(pixels).collect();
            if !lines.is_empty() {
                self.strokes.push(Stroke { lines, colour, width: least.max(width * scale), dotted });
            }
        };

        if is_detailed {
            let cells = panel.geometry.bounds.cells();
            let arrows = cells.filter_map(|cell| Some(arrow(panel.geometry.centre(cell), panel.flow(cell)?)));
            stroke(arrows.collect(), WALL, 0.05, 1.0, false);
        }
        let half_side = if panel.geometry.is_square() { 0.5 } else { 0.29 };
        let edge = |(middle, step, edge)| match edge {
            Edge::OneWay => [[-0.12, -half_side], [0.12, 0.0], [-0.12, half_side]].map(turn(middle, step)).into(),
            _ => [[0.0, -half_side], [0.0, half_side]].map(turn(middle, step)).into(),
        };
        stroke(panel.edges().map(edge).collect(), WALL, 0.14, 1.0, false);
        let portals = panel.drawing.map.portals().flat_map(|(from, to, _)| [from, to]).filter(|&at| panel.shows(at));
        stroke(portals.map(|at| vec![panel.spot(at)]).collect(), PORTAL, 0.6, 7.0, false);

        let path = panel.path();
        for run in path.chunk_by(|a, b| a.is_jump == b.is_jump) {
            let line = run.iter().map(|segment| segment.ends[0]).chain([run[run.len() - 1].ends[1]]);
            let dotted = run[0].is_jump;
            stroke(vec![line.collect()], PATH, if dotted { 0.12 } else { 0.26 }, 3.5, dotted);
        }
        for (cells, colour) in [(panel.drawing.goals, GOAL), (panel.drawing.start.as_slice(), START)] {
            let discs: Vec<_> = cells.iter().filter(|&&at| panel.shows(at)).map(|&at| vec![panel.stop(at)]).collect();
            stroke(discs.clone(), PAPER, 0.85, 17.0, false);
            stroke(discs.clone(), colour, 0.7, 14.0, false);
            if colour == GOAL {
                // A ring, so that colour is not all that tells a goal from the start.
                stroke(discs, PAPER, 0.28, 5.0, false);
            }
        }
        if panel.has_axes() {
            let names = [(panel.axes[0], [18.0, -12.0]), (panel.axes[1], [-12.0, 18.0])];
            let lines = names.into_iter().flat_map(|(axis, at)| letter(axis, [corner[0] + at[0], corner[1] + at[1]]));
            self.strokes.push(Stroke { lines: lines.collect(), colour: WALL, width: 1.6, dotted: false });
        }
    }
}

/// Places a shape that points along x so that it points along `direction` from `origin`.
fn turn(origin: Spot, [x, y]: Spot) -> impl Fn(Spot) -> Spot {
    move |[ahead, aside]| [origin[0] + ahead * x - aside * y, origin[1] + ahead * y + aside * x]
}

fn arrow(centre: Spot, direction: Spot) -> Vec<Spot> {
    let (tail, tip) = ([-0.25, 0.0], [0.25, 0.0]);
    [tail, tip, [0.08, -0.15], tip, [0.08, 0.15]].map(turn(centre, direction)).into()
}

/// An axis's name, drawn so that no font is needed.
fn letter(axis: usize, centre: Spot) -> impl Iterator<Item = Vec<Spot>> {
    let lines: &[&[Spot]] = match axis {
        0 => &[&[[-4.0, -5.0], [4.0, 5.0]], &[[4.0, -5.0], [-4.0, 5.0]]],
        1 => &[&[[-4.0, -5.0], [0.0, 2.0]], &[[4.0, -5.0], [-3.0, 7.0]]],
        _ => &[&[[-4.0, -5.0], [4.0, -5.0], [-4.0, 5.0], [4.0, 5.0]]],
    };
    lines.iter().map(move |line| line.iter().copied().map(turn(centre, [1.0, 0.0])).collect())
}
