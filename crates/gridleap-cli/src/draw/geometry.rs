//! Where cells lie on the page.

use gridleap::{Bounds, HexLayout, Point};
use gridleap_formats::Layout;

/// A place on the page, measured in cells from the top left of the map.
pub type Spot = [f64; 2];

const HEX_ROW: f64 = 0.866_025_403_784_438_6;

/// The x and y of a map, laid out flat.
///
/// Cells sit in lines, which are rows or columns, and each line may be shifted along itself.
#[derive(Debug, Clone, Copy)]
pub struct Geometry {
    pub layout: Layout,
    pub bounds: Bounds,
    /// The axis that lines run along.
    along: usize,
    /// The distance between neighbouring cells, along a line and across lines.
    pitch: [f64; 2],
    /// A cell's size, along and across.
    cell: [f64; 2],
}

impl Geometry {
    pub fn new(layout: Layout, bounds: Bounds) -> Self {
        let by_columns = matches!(shifts(layout), Some(HexLayout::OddQ | HexLayout::EvenQ));
        let (pitch, cell) = match layout {
            Layout::Square | Layout::Voxel => ([1.0, 1.0], [1.0, 1.0]),
            Layout::Hex(_) => ([1.0, HEX_ROW], [1.0, HEX_ROW * 4.0 / 3.0]),
            Layout::Staggered(_) if by_columns => ([1.0, 1.0], [1.0, 2.0]),
            Layout::Staggered(_) => ([2.0, 0.5], [2.0, 1.0]),
        };
        Self { layout, bounds, along: usize::from(by_columns), pitch, cell }
    }

    pub fn is_square(&self) -> bool {
        shifts(self.layout).is_none()
    }

    /// The width and height of the whole map.
    pub fn size(&self) -> Spot {
        let last = self.bounds.max - self.bounds.min;
        let [along, across] = [last[self.along], last[1 - self.along]].map(f64::from);
        let widest = match shifts(self.layout) {
            None => 0.0,
            Some(HexLayout::Axial) => across,
            Some(_) => 1.0,
        };
        self.turned([(along + widest / 2.0) * self.pitch[0] + self.cell[0], across * self.pitch[1] + self.cell[1]])
    }

    pub fn centre(&self, cell: Point) -> Spot {
        let (along, line) = self.in_line(cell);
        self.turned([
            f64::from(along) / 2.0 * self.pitch[0] + self.cell[0] / 2.0,
            f64::from(line) * self.pitch[1] + self.cell[1] / 2.0,
        ])
    }

    /// The column and row of a cell in a grid of characters, where shifted lines interleave.
    pub fn slot(&self, cell: Point) -> [usize; 2] {
        let (along, line) = self.in_line(cell);
        let slot = match self.along {
            _ if self.is_square() => [along / 2, line],
            0 => [along, line],
            _ => [line * 2, along],
        };
        slot.map(|n| n as usize)
    }

    /// A cell's corners, from its centre.
    pub fn outline(&self) -> Vec<Spot> {
        let corners: &[Spot] = match self.layout {
            Layout::Square | Layout::Voxel => &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
            Layout::Hex(_) => &[[0.0, -0.5], [0.5, -0.25], [0.5, 0.25], [0.0, 0.5], [-0.5, 0.25], [-0.5, -0.25]],
            Layout::Staggered(_) => &[[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0]],
        };
        corners.iter().map(|[a, b]| self.turned([a * self.cell[0], b * self.cell[1]])).collect()
    }

    /// The cell under a spot, if any.
    pub fn cell_at(&self, spot: Spot) -> Option<Point> {
        let min = self.bounds.min;
        let cell = if self.is_square() {
            min + Point::new(spot[0].floor() as i32, spot[1].floor() as i32, 0)
        } else {
            let [along, across] = self.turned(spot);
            let above = ((across - self.cell[1] / 2.0) / self.pitch[1]).floor() as i32;
            let [first, second] = [above, above + 1].map(|line| {
                let mut cell = min;
                cell[1 - self.along] += line;
                let shift = f64::from(self.in_line(cell).0) / 2.0;
                cell[self.along] += (along / self.pitch[0] - shift).floor() as i32;
                cell
            });
            if self.remoteness(first, spot) <= self.remoteness(second, spot) { first } else { second }
        };
        self.bounds.contains(cell).then_some(cell)
    }

    /// A distance that is least for the cell that holds the spot.
    fn remoteness(&self, cell: Point, spot: Spot) -> f64 {
        let centre = self.centre(cell);
        let [along, across] = self.turned([spot[0] - centre[0], spot[1] - centre[1]]);
        match self.layout {
            Layout::Staggered(_) => along.abs() / self.cell[0] + across.abs() / self.cell[1],
            _ => along * along + across * across,
        }
    }

    /// How far along its line a cell is, in half cells, and which line that is.
    fn in_line(&self, cell: Point) -> (i32, i32) {
        let offset = cell - self.bounds.min;
        let (line, parity) = (offset[1 - self.along], cell[1 - self.along] & 1);
        let shift = match shifts(self.layout) {
            None => 0,
            Some(HexLayout::OddR | HexLayout::OddQ) => parity,
            Some(HexLayout::EvenR | HexLayout::EvenQ) => 1 - parity,
            Some(HexLayout::Axial) => line,
        };
        (2 * offset[self.along] + shift, line)
    }

    /// Swaps between x, y and along, across.
    fn turned(&self, spot: Spot) -> Spot {
        [spot[self.along], spot[1 - self.along]]
    }
}

fn shifts(layout: Layout) -> Option<HexLayout> {
    match layout {
        Layout::Square | Layout::Voxel => None,
        Layout::Hex(shifts) | Layout::Staggered(shifts) => Some(shifts),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridleap::HexLayout::*;

    #[test]
    fn each_outline_lies_on_the_page_and_over_its_own_cell() {
        let shifted = [OddR, EvenR, OddQ, EvenQ].into_iter().flat_map(|s| [Layout::Hex(s), Layout::Staggered(s)]);
        for layout in shifted.chain([Layout::Square, Layout::Hex(Axial)]) {
            let geometry = Geometry::new(layout, Bounds::new((-3, -1), (2, 3)));
            for cell in geometry.bounds.cells() {
                for corner in geometry.outline() {
                    let spot = [0, 1].map(|i| geometry.centre(cell)[i] + corner[i] * 0.95);
                    assert_eq!(geometry.cell_at(spot), Some(cell), "{layout:?}");
                    assert!((0..2).all(|i| (0.0..geometry.size()[i]).contains(&spot[i])), "{layout:?}");
                }
            }
        }
    }
}
