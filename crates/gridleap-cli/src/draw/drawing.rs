//! What to draw.

use gridleap::{Map, Path, Point};
use gridleap_formats::Layout;

pub struct Drawing<'a> {
    pub map: &'a Map,
    pub layout: Layout,
    pub path: Option<&'a Path>,
    pub start: Option<Point>,
    pub goals: &'a [Point],
    /// How far into a range or field a cell is, from 0 to 1.
    pub reached: Option<&'a dyn Fn(Point) -> Option<f64>>,
    /// Where a flow field leads from a cell.
    pub flow: Option<&'a dyn Fn(Point) -> Option<Point>>,
}

impl<'a> Drawing<'a> {
    pub fn new(map: &'a Map, layout: Layout) -> Self {
        Self { map, layout, path: None, start: None, goals: &[], reached: None, flow: None }
    }
}
