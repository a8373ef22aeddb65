//! Placing landmarks, each as far as can be from those before it.

use super::Landmarks;
use crate::engines::jump;
use crate::grid::PaddedIndex;
use crate::index::build::{Allowance, Flood, Unfinished};
use crate::index::{Pace, Snapshot};
use crate::memory::{TryGrow, collected, copied, filled};
use crate::movement::{Choice, Cost};
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::{SideEstimate, SidePotentials};
use crate::{ErrorKind, Point, Result, Spread};

/// Fewer landmarks than this are not worth having, and more add little.
const COUNTS: [usize; 2] = [3, 32];
/// Jumping is so quick that fewer than this cost more to consult than they save.
const FEWEST_WHEN_JUMPING: usize = 8;

/// The landmarks for a snapshot, unless its moves rule them out or too few fit the allowance.
pub(in crate::index) async fn build(
    snapshot: &Snapshot,
    allowance: Allowance,
    flood: &mut Flood,
    pace: &Pace,
) -> Result<Landmarks, Unfinished> {
    let (padded, move_set, begun_at) = (snapshot.grid.padded, &snapshot.profile.move_set, pace.done());
    // Bounded runs make plain ground quick to flood, and custom moves are as slow as they are many.
    let work_per_cell =
        if move_set.is_standard() && move_set.dimensions == 2 { 24 } else { 8 * move_set.moves().count() as u64 };
    let work_per_flood = (work_per_cell * snapshot.grid.open_cells as u64).max(1);
    let affordable = (allowance.work / work_per_flood).saturating_sub(1).min(COUNTS[1] as u64) as usize;
    let has_sides =
        move_set.dimensions == 2 && snapshot.during(pace, |_, map| Ok::<_, Unfinished>(!map.terrain.is_plain()))?;
    let sides = if has_sides { SideEstimate::number(padded.cells(), padded.cells().max, true) + 1 } else { 0 };
    let bytes_each = 4 * padded.len + sides * size_of::<SidePotentials>();
    let count = (allowance.memory.saturating_sub(snapshot.grid.open.memory()) / bytes_each).min(affordable);
    let (mut landmarks, mut placer) = snapshot.during(pace, |unit, map| {
        let fewest = if jump::rule_for(unit).is_ok() { FEWEST_WHEN_JUMPING } else { COUNTS[0] };
        Unfinished::unless(
            count >= fewest && unit.gait.is_none() && !move_set.has_step_size() && move_set.choice != Choice::Callback,
        )?;
        let links = unit.links;
        let symmetric =
            move_set.is_symmetric() && map.terrain.is_plain() && links.is_symmetric() && !links.has_portals();
        let landmarks = Landmarks {
            padded,
            fits: map.fits.try_clone()?,
            potentials: Vec::new(),
            sides: Vec::new(),
            shift: 0,
            symmetric,
        };
        Ok::<_, Unfinished>((landmarks, Placer::new(map)?))
    })?;
    pace.after(work_per_flood).await;

    // The first flood only finds the far ends of the map, and how large costs grow.
    let mut dearest = 0;
    snapshot.during(pace, |unit, _| placer.flood(unit, flood, false, |_, cost| dearest = dearest.max(cost)))?;
    landmarks.shift = (4 * i128::from(dearest.max(1))).ilog2().saturating_sub(Landmarks::FAR.ilog2() - 1);
    for number in 0..count {
        pace.after(work_per_flood).await;
        let (backward, shift) = (!landmarks.symmetric && number % 2 == 1, landmarks.shift);
        let sign = if backward { -1 } else { 1 };
        let mut potentials = filled(sign * Landmarks::FAR, padded.len)?;
        placer.move_on(number == 0)?;
        let record =
            |index: usize, cost: Cost| potentials[index] = sign * (cost >> shift).min(Landmarks::FAR.into()) as i32;
        snapshot.during(pace, |unit, _| placer.flood(unit, flood, backward, record))?;
        landmarks.potentials.push(potentials);
        pace.report(begun_at + (1.0 - begun_at) * (number + 1) as f64 / count as f64);
    }
    if has_sides {
        landmarks.copy_sides(pace).await?;
    }
    Ok(landmarks)
}

/// Keeps one landmark in every region at a time, so that one flood serves them all.
struct Placer {
    padded: PaddedIndex,
    /// The place and region of each position where the unit fits.
    cells: Vec<(u32, u32)>,
    /// By place, the cost from the nearest landmark so far.
    nearest: Vec<f32>,
    landmarks: Vec<Point>,
}

impl Placer {
    fn new(map: &UnitMap) -> Result<Self, Unfinished> {
        let (padded, regions) = (*map.padded, map.regions()?);
        let mut cells = Vec::new();
        for cell in map.geometry.cells.cells().filter(|&cell| map.fits.get(padded.index(cell))) {
            cells.try_push((padded.index(cell) as u32, regions.map_or(0, |regions| regions.of(cell))))?;
            map.cancel.after(10)?;
        }
        Unfinished::unless(!cells.is_empty())?;
        let landmarks = filled(Point::ZERO, regions.map_or(1, |regions| regions.count()))?;
        let mut placer = Self { padded, cells, nearest: filled(f32::INFINITY, padded.len)?, landmarks };
        placer.move_on(false)?;
        Ok(placer)
    }

    /// Moves each region's landmark to its farthest cell; with `forget`, as if it were the first.
    fn move_on(&mut self, forget: bool) -> Result<()> {
        // By region: the farthest cell reached, the cells reached, and those not.
        let mut regions = filled(((-1.0, 0), 0, 0), self.landmarks.len())?;
        for &(index, region) in &self.cells {
            let ((farthest, reached, unreached), cost) = (&mut regions[region as usize], self.nearest[index as usize]);
            *if cost.is_finite() { reached } else { unreached } += 1;
            if cost.is_finite() && cost > farthest.0 {
                *farthest = (cost, index);
            }
        }
        // With custom moves a region may fall apart. While most of it is unreached, try amid that.
        let mut to_skip: Vec<i64> = collected(
            regions.iter().map(|&(_, reached, unreached)| if unreached > reached { unreached / 2 } else { -1 }),
        )?;
        for &(index, region) in self.cells.iter().filter(|(index, _)| self.nearest[*index as usize].is_infinite()) {
            if to_skip[region as usize] == 0 {
                regions[region as usize].0.1 = index;
            }
            to_skip[region as usize] -= 1;
        }
        self.landmarks = collected(regions.into_iter().map(|((_, index), ..)| self.padded.cell(index)))?;
        if forget {
            self.nearest.fill(f32::INFINITY);
        }
        Ok(())
    }

    /// Visits each cell's place with its cost from the landmarks or, `backward`, to them.
    fn flood(
        &mut self,
        unit: &UnitScene,
        flood: &mut Flood,
        backward: bool,
        mut visit: impl FnMut(usize, Cost),
    ) -> Result<(), Unfinished> {
        let spread = Spread { cells: copied(&self.landmarks)?, backward, ..Spread::to_goals([Point::ZERO]) };
        let flooded = flood(unit, &spread, &mut |index, cost| {
            self.nearest[index] = self.nearest[index].min(cost as f32);
            visit(index, cost);
        });
        // Costs too great to count rule the landmarks out, but are no fault of the caller's.
        flooded.map_err(|error| match error.kind() {
            ErrorKind::TooLarge if !error.is_out_of_memory() => Unfinished::GaveUp,
            _ => Unfinished::Failed(error),
        })
    }
}
