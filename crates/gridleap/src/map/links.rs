use crate::moves::any_order;
use crate::space::{Geometry, Lattice};
use crate::{Bounds, Point};
use std::collections::BTreeMap;

/// What lies on the border between two touching cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Nothing.
    Open,
    /// A thin wall.
    Wall,
    /// A ledge or a turnstile, which can be crossed only from the first cell to the second.
    OneWay,
}

/// What sets one cell apart from the grid's pattern.
#[derive(Clone, Debug, Default, PartialEq)]
struct Exceptions {
    /// The neighbours that cannot be stepped to.
    barred: Vec<Point>,
    /// Where portals lead, and their costs. Each list is sorted, so the order of edits is lost.
    exits: Vec<(Point, f64)>,
    /// Where portals come from.
    entrances: Vec<(Point, f64)>,
}

/// A map's thin walls, one-way edges and portals.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    cells: BTreeMap<Point, Exceptions>,
    portals: BTreeMap<(Point, Point), f64>,
    bars: usize,
    /// Edges and portals that have no counterpart the other way.
    one_way: usize,
}

pub(crate) static NO_LINKS: Links = Links { cells: BTreeMap::new(), portals: BTreeMap::new(), bars: 0, one_way: 0 };

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline]
    pub fn has_edges(&self) -> bool {
        self.bars > 0
    }

    #[inline]
    pub fn has_portals(&self) -> bool {
        !self.portals.is_empty()
    }

    #[inline]
    pub fn is_symmetric(&self) -> bool {
        self.one_way == 0
    }

    /// Every portal's entrance, exit and cost.
    pub fn portals(&self) -> impl ExactSizeIterator<Item = (Point, Point, f64)> {
        self.portals.iter().map(|(&(from, to), &cost)| (from, to, cost))
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point, Edge)> {
        let barred = self.cells.iter().flat_map(|(&from, links)| links.barred.iter().map(move |&to| (from, to)));
        barred.filter_map(|(from, to)| match self.is_barred(to, from) {
            true => (from < to).then_some((from, to, Edge::Wall)),
            false => Some((to, from, Edge::OneWay)),
        })
    }

    /// The far ends and costs of the portals out of a cell or, `backward`, into it.
    pub fn portals_at(&self, cell: Point, backward: bool) -> &[(Point, f64)] {
        self.cells.get(&cell).map_or(&[], |links| if backward { &links.entrances } else { &links.exits })
    }

    /// The cells in an area that have an edge or a portal.
    pub fn cells_in(&self, area: Bounds) -> impl Iterator<Item = Point> {
        let row = move |first: Point| self.cells.range(first..=Point { x: area.max.x, ..first }).map(|(&cell, _)| cell);
        area.rows().flat_map(row)
    }

    /// The thin walls that have a side in an area, as pairs of cells.
    pub fn walls_in(&self, area: Bounds) -> impl Iterator<Item = (Point, Point)> {
        let barred = |from| self.cells[&from].barred.iter().map(move |&to| (from, to));
        self.cells_in(area).flat_map(barred).filter(|&(from, to)| self.is_barred(to, from))
    }

    pub fn is_barred(&self, from: Point, to: Point) -> bool {
        self.cells.get(&from).is_some_and(|links| links.barred.contains(&to))
    }

    /// Whether an edge stops any cell of a unit that moves to a cell sharing a side with its own.
    pub fn stops(&self, geometry: &Geometry, size: i32, from: Point, to: Point) -> bool {
        let (geometry, step) = (geometry.coarse(), to - from);
        let body = Bounds::at(from).grown(Point::ZERO, Point::splat(size - 1, geometry.dimensions));
        let barred = |cell: Point| geometry.place(cell + step).is_some_and(|next| self.is_barred(cell, next));
        match size {
            1 => geometry.place(from).is_some_and(barred),
            _ => geometry.pieces(body).any(|piece| self.cells_in(piece).any(barred)),
        }
    }

    /// Whether the edges alone leave a unit some way to a touching cell.
    pub fn lets_through(&self, geometry: &Geometry, size: i32, from: Point, to: Point) -> bool {
        let mut can_move = |from, to| !self.stops(geometry, size, from, to);
        if geometry.lattice == Lattice::Square { any_order(from, to, &mut can_move) } else { can_move(from, to) }
    }

    /// Tells whether anything changed.
    pub fn set_edge(&mut self, a: Point, b: Point, edge: Edge) -> bool {
        let old = [self.is_barred(a, b), self.is_barred(b, a)];
        let new = [edge == Edge::Wall, edge != Edge::Open];
        for (barred, (from, to)) in new.into_iter().zip([(a, b), (b, a)]) {
            self.edit(from, |links| {
                links.barred.retain(|&other| other != to);
                links.barred.extend(barred.then_some(to));
            });
        }
        let count = |sides: [bool; 2]| usize::from(sides[0]) + usize::from(sides[1]);
        self.bars = self.bars + count(new) - count(old);
        self.one_way = self.one_way + count(new) % 2 - count(old) % 2;
        old != new
    }

    /// Tells whether anything changed.
    pub fn set_portal(&mut self, from: Point, to: Point, cost: Option<f64>) -> bool {
        let old = match cost {
            Some(cost) => self.portals.insert((from, to), cost),
            None => self.portals.remove(&(from, to)),
        };
        let update = |ends: &mut Vec<(Point, f64)>, end: Point| {
            ends.retain(|&(other, _)| other != end);
            ends.extend(cost.map(|cost| (end, cost)));
            ends.sort_by_key(|&(end, _)| end);
        };
        self.edit(from, |links| update(&mut links.exits, to));
        self.edit(to, |links| update(&mut links.entrances, from));
        let returns = self.portals.contains_key(&(to, from));
        let lopsided = |cost: Option<f64>| usize::from(cost.is_some() != returns);
        self.one_way = self.one_way + lopsided(cost) - lopsided(old);
        old != cost
    }

    fn edit(&mut self, cell: Point, edit: impl FnOnce(&mut Exceptions)) {
        let links = self.cells.entry(cell).or_default();
        edit(links);
        if *links == Exceptions::default() {
            self.cells.remove(&cell);
        }
    }

    pub fn memory(&self) -> usize {
        let entries = self.cells.len() * size_of::<(Point, Exceptions)>();
        entries + self.bars * size_of::<Point>() + 3 * self.portals.len() * size_of::<(Point, Point, f64)>()
    }
}
