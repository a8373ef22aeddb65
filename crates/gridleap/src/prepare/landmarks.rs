//! Placing landmarks, each as far as can be from those before it.

use super::IndexBudget;
use crate::engine::{Job, Plan, Scratch};
use crate::map::Landmarks;
use crate::movement::{Choice, Cost};
use crate::{Map, Point, Searchable, Spread};

/// Fewer landmarks than this are not worth having, and more add little.
const COUNTS: [usize; 2] = [3, 32];
/// Jumping is so quick that fewer than this cost more to consult than they save.
const FEWEST_WHEN_JUMPING: usize = 8;

/// The landmarks for a map, unless its moves rule them out or too few fit the budget.
pub(super) fn place(map: &Map, budget: &IndexBudget, progress: &mut dyn FnMut(f64)) -> Option<Landmarks> {
    let (padded, move_set, links) = (map.layout.padded, &map.layout.move_set, &map.layout.links);
    // Bounded runs make plain ground quick to flood, and custom moves are as slow as they are many.
    let work_per_cell =
        if move_set.is_standard() && move_set.dimensions == 2 { 24 } else { 8 * move_set.moves().count() as u64 };
    let affordable = (budget.work_on(map) / (work_per_cell * map.open_cells as u64).max(1)).saturating_sub(1);
    let count = (budget.memory / 4 / padded.len).min(affordable.min(COUNTS[1] as u64) as usize);
    let fewest = if map.jump_rule().is_some() { FEWEST_WHEN_JUMPING } else { COUNTS[0] };
    if count < fewest || map.open_cells == 0 || move_set.has_step_size() || move_set.choice == Choice::Callback {
        return None;
    }
    let symmetric = move_set.is_symmetric() && map.terrain.is_plain() && links.is_symmetric() && !links.has_portals();
    let mut landmarks = Landmarks { padded, potentials: Vec::new(), shift: 0, symmetric };
    let mut placer = Placer::new(map);

    // The first flood only finds the far ends of the map, and how large costs grow.
    let mut dearest = 0;
    placer.flood(false, |_, cost| dearest = dearest.max(cost))?;
    landmarks.shift = (4 * i128::from(dearest.max(1))).ilog2().saturating_sub(Landmarks::FAR.ilog2() - 1);
    for number in 0..count {
        let backward = !symmetric && number % 2 == 1;
        let sign = if backward { -1 } else { 1 };
        let mut potentials = vec![sign * Landmarks::FAR; padded.len];
        placer.move_on(number == 0);
        placer.flood(backward, |index, cost| {
            potentials[index] = sign * (cost >> landmarks.shift).min(Landmarks::FAR.into()) as i32
        })?;
        landmarks.potentials.push(potentials);
        progress((number + 1) as f64 / count as f64);
    }
    Some(landmarks)
}

/// Keeps one landmark in every region at a time, so that one flood serves them all.
struct Placer<'a> {
    map: &'a Map,
    scratch: Scratch,
    /// Each open cell's index and region.
    cells: Vec<(u32, u32)>,
    /// By index, the cost from the nearest landmark so far.
    nearest: Vec<f32>,
    landmarks: Vec<Point>,
}

impl<'a> Placer<'a> {
    fn new(map: &'a Map) -> Self {
        let (padded, regions) = (&map.layout.padded, map.layer(1).regions(&map.layout));
        let open = map.bounds().cells().filter(|&cell| map.is_open(cell));
        let cells =
            open.map(|cell| (padded.index(cell) as u32, regions.as_ref().map_or(0, |regions| regions.of(cell))));
        let landmarks = vec![Point::ZERO; regions.as_ref().map_or(1, |regions| regions.count())];
        let mut placer = Self {
            map,
            scratch: Scratch::default(),
            cells: cells.collect(),
            nearest: vec![f32::INFINITY; padded.len],
            landmarks,
        };
        placer.move_on(false);
        placer
    }

    /// Moves each region's landmark to its farthest cell; with `forget`, as if it were the first.
    fn move_on(&mut self, forget: bool) {
        // By region: the farthest cell reached, the cells reached, and those not.
        let mut regions = vec![((-1.0, 0), 0, 0); self.landmarks.len()];
        for &(index, region) in &self.cells {
            let ((farthest, reached, unreached), cost) = (&mut regions[region as usize], self.nearest[index as usize]);
            *if cost.is_finite() { reached } else { unreached } += 1;
            if cost.is_finite() && cost > farthest.0 {
                *farthest = (cost, index);
            }
        }
        // With custom moves a region may fall apart. While most of it is unreached, try amid that.
        let mut to_skip: Vec<i64> = regions
            .iter()
            .map(|&(_, reached, unreached)| if unreached > reached { unreached / 2 } else { -1 })
            .collect();
        for &(index, region) in self.cells.iter().filter(|(index, _)| self.nearest[*index as usize].is_infinite()) {
            if to_skip[region as usize] == 0 {
                regions[region as usize].0.1 = index;
            }
            to_skip[region as usize] -= 1;
        }
        self.landmarks = regions.into_iter().map(|((_, index), ..)| self.map.layout.padded.cell(index)).collect();
        if forget {
            self.nearest.fill(f32::INFINITY);
        }
    }

    /// Visits each cell's index with its cost from the landmarks or, `backward`, to them.
    fn flood(&mut self, backward: bool, mut visit: impl FnMut(usize, Cost)) -> Option<()> {
        let (view, spread) = (self.map.view(), Spread { backward, ..Spread::to_goals(&self.landmarks) });
        let plan = Plan::for_spread(view, &spread, &mut self.scratch).ok()?;
        Job::flood(plan, view, &mut self.scratch).ok()?;
        let (names, padded) = (plan.names(&view, &self.scratch.ids), &self.map.layout.padded);
        self.scratch.lane.paged.for_each(|node, cost| {
            let index = names.index(node, padded);
            self.nearest[index] = self.nearest[index].min(cost as f32);
            visit(index, cost);
        });
        Some(())
    }
}
