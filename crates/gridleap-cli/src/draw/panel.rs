//! One flat view of a drawing.

use super::drawing::Drawing;
use super::geometry::{Geometry, Spot};
use super::palette::Tone;
use super::walk::{Ground, View};
use gridleap::{Action, Bounds, Cell, Edge, Point};
use gridleap_formats::Layout;
use std::collections::HashMap;

const AXIS_NAMES: [char; 3] = ['x', 'y', 'z'];

pub struct Panel<'a> {
    pub drawing: &'a Drawing<'a>,
    pub geometry: Geometry,
    /// The map's axes that run rightwards, downwards and into the page.
    pub axes: [usize; 3],
    /// For voxels.
    view: Option<View>,
}

/// A piece of a path on the page.
pub struct Segment {
    pub ends: [Spot; 2],
    /// A walker's jump, or through a portal or across the seam of a wrapping map.
    pub is_jump: bool,
}

impl<'a> Panel<'a> {
    pub fn all(drawing: &'a Drawing) -> Vec<Self> {
        if let Some(ground) = Ground::of(drawing) {
            let [across, _, vertical] = ground.axes;
            let section = drawing.path.map(|path| ([across, vertical, across], ground.section(path)));
            let panel = |(axes, view): (_, View)| Self {
                drawing,
                geometry: Geometry::new(Layout::Voxel, view.bounds),
                axes,
                view: Some(view),
            };
            return [(ground.axes, ground.plan(drawing))].into_iter().chain(section).map(panel).collect();
        }
        let views: &[[usize; 3]] = match drawing.map.size() {
            [_, _, 1] => &[[0, 1, 2]],
            _ => &[[0, 1, 2], [0, 2, 1], [1, 2, 0]],
        };
        views.iter().map(|&axes| Self::new(drawing, axes)).collect()
    }

    fn new(drawing: &'a Drawing, axes: [usize; 3]) -> Self {
        let Bounds { min, max } = drawing.map.bounds();
        let geometry = Geometry::new(drawing.layout, Bounds::new(flatten(axes, min), flatten(axes, max)));
        let mut panel = Self { drawing, geometry, axes, view: None };
        if drawing.layout == Layout::Voxel && min.z < max.z {
            panel.view = Some(panel.look_through());
        }
        panel
    }

    /// Looks through just the depths that the path spans, so that the walls shown are the ones that
    /// it goes round. A path on one floor gets that floor's plan.
    fn look_through(&self) -> View {
        let Drawing { map, path, start, goals, reached, .. } = *self.drawing;
        let (deep, mut slab) = (self.axes[2], map.bounds());
        let shown = path.into_iter().flat_map(|path| path.waypoints()).chain(start).chain(goals.iter().copied());
        let depths: Vec<i32> = shown.map(|at| at[deep]).collect();
        slab.min[deep] = depths.iter().copied().min().unwrap_or(slab.min[deep]);
        slab.max[deep] = depths.iter().copied().max().unwrap_or(slab.max[deep]);

        let mut sights = vec![(0u32, f64::INFINITY); self.index(self.geometry.bounds.max) + 1];
        slab.cells().for_each(|at| {
            if !map.is_open(at) {
                sights[self.index(self.flatten(at))].0 += 1;
            } else if let Some(far) = reached.and_then(|reached| reached(at)) {
                let nearest = &mut sights[self.index(self.flatten(at))].1;
                *nearest = nearest.min(far);
            }
        });
        let thickest = f64::from(sights.iter().map(|sight| sight.0).max().unwrap_or(1));
        let tone = |(walls, far): (u32, f64)| match walls {
            _ if far.is_finite() => Tone::Reached(far),
            0 => Tone::Ground(1.0),
            _ => Tone::Solid((f64::from(walls) / thickest).sqrt().max(0.2)),
        };
        let (first, last) = (slab.min[deep], slab.max[deep]);
        let depths = if first == last { format!("= {first}") } else { format!("from {first} to {last}") };
        let [right, down, deep] = self.axes.map(|axis| AXIS_NAMES[axis]);
        let caption = format!("{right} across, {down} down, {deep} {depths}");
        View { caption, bounds: self.geometry.bounds, tones: sights.into_iter().map(tone).collect(), places: None }
    }

    fn index(&self, cell: Point) -> usize {
        let Bounds { min, max } = self.geometry.bounds;
        (cell.y - min.y) as usize * (max.x - min.x + 1) as usize + (cell.x - min.x) as usize
    }

    /// The panel's cell for a cell of the map.
    pub fn flatten(&self, at: Point) -> Point {
        self.places().and_then(|places| places.get(&at).copied()).unwrap_or_else(|| flatten(self.axes, at))
    }

    fn places(&self) -> Option<&HashMap<Point, Point>> {
        self.view.as_ref()?.places.as_ref()
    }

    /// Whether a cell of the map is in the picture.
    pub fn shows(&self, at: Point) -> bool {
        self.places().map_or_else(|| self.geometry.bounds.contains(self.flatten(at)), |places| places.contains_key(&at))
    }

    /// Whether it lies along two of the map's axes, rather than along a path.
    pub fn has_axes(&self) -> bool {
        self.view.is_some() && self.places().is_none()
    }

    pub fn spot(&self, at: Point) -> Spot {
        self.geometry.centre(self.flatten(at))
    }

    /// Where a path stops in a cell: the centre, or the top left if its positions are finer than cells.
    pub fn stop(&self, at: Point) -> Spot {
        let is_fractional = self.drawing.path.is_some_and(|path| path.is_fractional());
        self.spot(at).map(|n| if is_fractional { n - 0.5 } else { n })
    }

    pub fn is_x_ray(&self) -> bool {
        self.view.is_some()
    }

    pub fn caption(&self) -> Option<String> {
        self.view.as_ref().map(|view| view.caption.clone())
    }

    pub fn tone(&self, cell: Point) -> Tone {
        if let Some(View { tones, .. }) = &self.view {
            return tones[self.index(cell)];
        }
        let at = self.lift(cell);
        match (self.drawing.reached.and_then(|reached| reached(at)), self.drawing.map.get(at)) {
            (Some(far), _) => Tone::Reached(far),
            (None, Ok(Cell::Open(cost))) => Tone::Ground(cost),
            _ => Tone::Solid(1.0),
        }
    }

    fn lift(&self, cell: Point) -> Point {
        Point { z: self.drawing.map.bounds().min.z, ..cell }
    }

    /// The direction of the flow from a cell, as a unit vector on the page.
    pub fn flow(&self, cell: Point) -> Option<Spot> {
        let at = self.lift(cell);
        let next = self.drawing.flow.filter(|_| !self.is_x_ray())?(at)?;
        let [from, to] = [at, at + self.shorter_way(at, next)].map(|at| self.spot(at));
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        Some([x / x.hypot(y), y / x.hypot(y)])
    }

    /// From one cell to another, across a seam if that is nearer.
    pub fn shorter_way(&self, from: Point, to: Point) -> Point {
        let (map, mut way) = (self.drawing.map, to - from);
        for axis in (0..3).filter(|&axis| map.wrap()[axis]) {
            let side = map.size()[axis] as i32;
            if way[axis].abs() * 2 > side {
                way[axis] -= way[axis].signum() * side;
            }
        }
        way
    }

    pub fn path(&self) -> Vec<Segment> {
        let Some(path) = self.drawing.path else { return vec![] };
        let positions: Vec<[f64; 3]> =
            if path.is_any_angle() { path.waypoint_positions().collect() } else { path.positions().collect() };
        let place = |position: [f64; 3]| {
            let cell = Point::from(position.map(|n| n.floor() as i32));
            [0, 1].map(|i| self.stop(cell)[i] + position[self.axes[i]].rem_euclid(1.0))
        };
        let segment = |(pair, action): (&[[f64; 3]], Action)| Segment {
            ends: [pair[0], pair[1]].map(place),
            is_jump: matches!(action, Action::Portal | Action::Wrap | Action::Jump),
        };
        positions.windows(2).zip(path.actions()).map(segment).collect()
    }

    /// Each thin wall and one-way edge: the middle of its border, and the step across it.
    pub fn edges(&self) -> impl Iterator<Item = (Spot, Spot, Edge)> {
        self.drawing.map.edges().filter_map(|(from, to, edge)| {
            let [a, b] = [from, from + self.shorter_way(from, to)].map(|at| self.spot(at));
            (a != b).then(|| ([0, 1].map(|i| a[i].midpoint(b[i])), [b[0] - a[0], b[1] - a[1]], edge))
        })
    }
}

fn flatten(axes: [usize; 3], at: Point) -> Point {
    Point::new(at[axes[0]], at[axes[1]], 0)
}
