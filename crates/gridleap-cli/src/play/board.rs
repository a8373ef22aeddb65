//! What a search has done so far, as its observer was told.

use gridleap::{Event, EventKind, Map, Point};

/// Which set a cell is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Open,
    Closed,
}

/// A cell entering a set, and leaving the other if it was in that.
#[derive(Clone, Copy)]
struct Change {
    cell: u32,
    to: Mark,
    was_marked: bool,
}

pub struct Board {
    origin: Point,
    size: [u32; 3],
    /// For each cell, 0 or else 1 plus its `Mark`. Zeros take no memory until they are written.
    marks: Vec<u8>,
    parents: Vec<u32>,
    changes: Vec<Change>,
    /// The size of each set.
    counts: [usize; 2],
}

impl Board {
    pub fn new(map: &Map) -> Self {
        let cells = map.size().iter().map(|&side| side as usize).product();
        let (marks, parents) = (vec![0; cells], vec![0; cells]);
        Self { origin: map.bounds().min, size: map.size(), marks, parents, changes: vec![], counts: [0; 2] }
    }

    pub fn record(&mut self, event: Event) {
        let cell = self.index(event.at);
        let to = if event.kind == EventKind::Closed { Mark::Closed } else { Mark::Open };
        let was = std::mem::replace(&mut self.marks[cell as usize], to as u8 + 1);
        // With a fractional step size a cell holds several nodes; the first to be opened stands for it.
        if was == 0 || event.kind == EventKind::Improved && event.parent != Some(event.at) {
            self.parents[cell as usize] = event.parent.map_or(cell, |parent| self.index(parent));
        }
        if was != to as u8 + 1 {
            self.changes.push(Change { cell, to, was_marked: was != 0 });
            tally(&mut self.counts, to, was != 0);
        }
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.counts[mark as usize]
    }

    /// The changes after the first `seen`: the cell, its new set, and whether it left the other.
    pub fn changes_since(&self, seen: usize) -> impl ExactSizeIterator<Item = (Point, Mark, bool)> {
        self.changes[seen..].iter().map(|change| (self.point(change.cell), change.to, change.was_marked))
    }

    /// The best way known to a node, from the start.
    pub fn trail(&self, node: Point) -> Vec<Point> {
        let parent = |&cell: &u32| Some(self.parents[cell as usize]).filter(|&parent| parent != cell);
        // Nodes that share a cell could make a loop of parents.
        let cells = std::iter::successors(Some(self.index(node)), parent).take(self.counts.iter().sum());
        let mut trail: Vec<_> = cells.map(|cell| self.point(cell)).collect();
        trail.reverse();
        trail
    }

    fn index(&self, cell: Point) -> u32 {
        let [x, y, z] = <[i32; 3]>::from(cell - self.origin).map(|n| n as u32);
        (z * self.size[1] + y) * self.size[0] + x
    }

    fn point(&self, index: u32) -> Point {
        let [width, height, _] = self.size;
        self.origin + Point::from([index % width, index / width % height, index / width / height].map(|n| n as i32))
    }
}

/// Counts a cell into a set and, if it `was_marked`, out of the other.
pub fn tally(counts: &mut [usize; 2], to: Mark, was_marked: bool) {
    counts[to as usize] += 1;
    counts[1 - to as usize] -= usize::from(was_marked);
}
