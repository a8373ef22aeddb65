//! The rules, restated naively. Nothing here asks the library or the crowd what is legal.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub type Cell = [i32; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moves {
    Four,
    /// With how many of a diagonal's two flanks must be open.
    Eight(usize),
    /// Odd rows are pushed right.
    Hex,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub moves: Moves,
    /// Axial offsets on hexes.
    pub body: Vec<[i32; 2]>,
    pub swims: bool,
}

#[derive(Clone, Debug, Default)]
pub struct World {
    pub size: Cell,
    pub wraps: bool,
    pub walls: BTreeSet<Cell>,
    pub water: BTreeSet<Cell>,
    pub portals: BTreeSet<(Cell, Cell)>,
    /// The steps that edges forbid. Only worlds without diagonals have any.
    pub barred: BTreeSet<(Cell, Cell)>,
}

impl World {
    pub fn cells(&self) -> Vec<Cell> {
        let [width, height, depth] = self.size;
        (0..width * height * depth).map(|n| [n % width, n / width % height, n / width / height]).collect()
    }

    pub fn shifted(&self, moves: Moves, [x, y, z]: Cell, [dx, dy]: [i32; 2]) -> Cell {
        let x = x + dx + if moves == Moves::Hex { (y + dy).div_euclid(2) - y.div_euclid(2) } else { 0 };
        if self.wraps { [x.rem_euclid(self.size[0]), (y + dy).rem_euclid(self.size[1]), z] } else { [x, y + dy, z] }
    }

    pub fn cover(&self, kind: &Kind, at: Cell) -> Vec<Cell> {
        kind.body.iter().map(|&offset| self.shifted(kind.moves, at, offset)).collect()
    }

    pub fn is_inside(&self, cell: Cell) -> bool {
        (0..3).all(|axis| (0..self.size[axis]).contains(&cell[axis]))
    }

    pub fn fits(&self, kind: &Kind, at: Cell) -> bool {
        let is_open = |cell: &Cell| !self.walls.contains(cell) && (kind.swims || !self.water.contains(cell));
        let cover = self.cover(kind, at);
        let is_split =
            |&a: &Cell| cover.iter().any(|&b| self.barred.contains(&(a, b)) && self.barred.contains(&(b, a)));
        self.is_inside(at) && cover.iter().all(|cell| self.is_inside(*cell) && is_open(cell) && !is_split(cell))
    }

    pub fn steps(&self, kind: &Kind, from: Cell) -> Vec<Cell> {
        let more: &[[i32; 2]] = match kind.moves {
            Moves::Four => &[],
            Moves::Eight(_) => &[[1, 1], [1, -1], [-1, 1], [-1, -1]],
            Moves::Hex => &[[1, -1], [-1, 1]],
        };
        let at = |offset: [i32; 2]| self.shifted(kind.moves, from, offset);
        let is_clear = |&&[dx, dy]: &&[i32; 2]| match kind.moves {
            Moves::Eight(needed) if dx * dy != 0 => {
                [[dx, 0], [0, dy]].into_iter().filter(|&flank| self.fits(kind, at(flank))).count() >= needed
            }
            _ => !(self.cover(kind, from).into_iter().zip(self.cover(kind, at([dx, dy]))))
                .any(|step| self.barred.contains(&step)),
        };
        let walks = [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().chain(more).filter(is_clear).map(|&offset| at(offset));
        let portals = self.portals.iter().filter(|portal| portal.0 == from).map(|portal| portal.1);
        walks.chain(portals).filter(|&to| self.fits(kind, to)).collect()
    }

    /// The fewest ticks to every position that a lone unit can reach.
    pub fn ticks_from(&self, kind: &Kind, start: Cell) -> BTreeMap<Cell, u64> {
        let (mut ticks, mut queue) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
        while let Some(from) = queue.pop_front() {
            let later = ticks[&from] + 1;
            for to in self.steps(kind, from) {
                ticks.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    later
                });
            }
        }
        ticks
    }

    /// Judges one tick, given each unit's kind and its position before and after.
    pub fn check(&self, units: &[(&Kind, Cell, Cell)]) -> Result<(), String> {
        let (mut taken, mut journeys) = (BTreeMap::new(), BTreeMap::new());
        for (unit, &(kind, from, to)) in units.iter().enumerate() {
            if from != to && !self.steps(kind, from).contains(&to) {
                return Err(format!("unit {unit} made an illegal move from {from:?} to {to:?}"));
            }
            for (left, entered) in self.cover(kind, from).into_iter().zip(self.cover(kind, to)) {
                if let Some(other) = taken.insert(entered, unit) {
                    return Err(format!("units {other} and {unit} overlap at {entered:?}"));
                }
                journeys.insert((left, entered), unit);
            }
        }
        for (&(left, entered), &unit) in &journeys {
            let is_another = |journey| journeys.get(&journey).is_some_and(|&other| other != unit);
            let is_diagonal = |&[dx, dy]: &[i32; 2]| self.shifted(Moves::Four, left, [dx, dy]) == entered;
            let [a, b] = [[entered[0], left[1], left[2]], [left[0], entered[1], left[2]]];
            if is_another((entered, left)) {
                return Err(format!("unit {unit} swapped between {left:?} and {entered:?}"));
            } else if units[unit].0.moves != Moves::Hex
                && [[1, 1], [1, -1], [-1, 1], [-1, -1]].iter().any(is_diagonal)
                && (is_another((a, b)) || is_another((b, a)))
            {
                return Err(format!("unit {unit} crossed a diagonal between {left:?} and {entered:?}"));
            }
        }
        Ok(())
    }

    /// Whether any moves take all units to their goals, by trying them all.
    pub fn is_solvable(&self, kind: &Kind, starts: &[Cell], goals: &[Cell]) -> bool {
        let (mut seen, mut stack) = (BTreeSet::from([starts.to_vec()]), vec![starts.to_vec()]);
        while let Some(state) = stack.pop() {
            let mut successors = vec![vec![]];
            for &from in &state {
                let ends = [self.steps(kind, from), vec![from]].concat();
                let extend = |moves: &Vec<_>| {
                    ends.iter().map(|&to| [moves.clone(), vec![(kind, from, to)]].concat()).collect::<Vec<_>>()
                };
                successors = successors.iter().flat_map(extend).collect();
            }
            for moves in successors {
                let next: Vec<Cell> = moves.iter().map(|step| step.2).collect();
                if !seen.contains(&next) && self.check(&moves).is_ok() {
                    seen.insert(next.clone());
                    stack.push(next);
                }
            }
        }
        seen.contains(goals)
    }
}

#[test]
fn the_checker_sees_each_fault() {
    let world = World { size: [3, 3, 1], walls: [[2, 2, 0]].into(), ..World::default() };
    let kind = &Kind { moves: Moves::Eight(2), body: vec![[0, 0]], swims: true };
    let verdict = |[a, b, c, d]: [[i32; 2]; 4]| {
        let cell = |[x, y]: [i32; 2]| [x, y, 0];
        world.check(&[(kind, cell(a), cell(b)), (kind, cell(c), cell(d))]).err().unwrap_or_default()
    };
    assert_eq!(verdict([[0, 0], [1, 0], [1, 0], [2, 0]]), "");
    assert!(verdict([[0, 0], [1, 0], [2, 0], [1, 0]]).contains("overlap"));
    assert!(verdict([[0, 0], [1, 0], [1, 0], [0, 0]]).contains("swapped"));
    assert!(verdict([[0, 0], [1, 1], [1, 0], [0, 1]]).contains("crossed"));
    assert!(verdict([[0, 0], [0, 0], [2, 1], [1, 2]]).contains("illegal"));
}
