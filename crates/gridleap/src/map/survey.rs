//! A map's legal steps in bulk, for planners that keep a graph of their own.

use super::{Map, ProfiledMap};
use crate::geometry::Lattice;
use crate::grid::Version;
use crate::memory::{TryGrow, collected, filled};
use crate::scene::WorldCache;
use crate::step::{CandidateStep, StepRules};
use crate::{Bounds, Error, ErrorKind, Footprint, Point, Profile, Result};

/// Reads out the legal steps of a profile whose moves lead to touching cells of one floor.
///
/// ```
/// use gridleap::{Map, Survey};
/// let map = Map::from_text("..\n#.")?;
/// let mut first_row = Vec::new();
/// Survey::new(&map, "this example")?.rows(map.bounds(), &mut |first, row| {
///     first_row.extend(row.iter().filter(|_| first.y == 0).map(|exits| exits.steps));
///     Ok(())
/// })?;
/// assert_eq!(first_row, [0b001, 0b110]); // east; south and west
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Survey<'a> {
    map: &'a Map,
    profile: &'a Profile,
}

/// What a [`Survey`] finds at one position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exits {
    /// Whether the unit fits here.
    pub fits: bool,
    /// A bit for each of [`Survey::DIRECTIONS`] in which a step is legal. Where the unit does not fit, they
    /// are the steps that a search which starts there may take.
    pub steps: u8,
    /// What the terrain costs the unit, if it fits.
    pub cost: f32,
}

/// A map's identity and revision, for [`Survey::changed_since`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint(Version);

impl Map {
    /// The map's identity and revision.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.grid.log.version)
    }
}

impl Checkpoint {
    /// Refuses to let `what`, which took this checkpoint, go on with any other map.
    pub fn expect_map(&self, map: &Map, what: &str) -> Result<()> {
        match self.0.identity == map.grid.log.version.identity {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::MapChanged, format!("{what} belongs to another map"))),
        }
    }
}

impl<'a> Survey<'a> {
    /// East, south, west and north, and then the diagonal that lies clockwise of each.
    pub const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

    /// Refuses other moves, in an error that names the caller as `what`.
    pub fn new(map: impl Into<ProfiledMap<'a>>, what: &str) -> Result<Self> {
        let (map, profile) = map.into().check()?.parts();
        match &profile.move_set {
            moves if moves.has_step_size() => Err(Error::conflict(what, "a step size")),
            moves if moves.gait.is_some() => Err(Error::conflict(what, "a walker")),
            moves if moves.dimensions == 3 => Err(Error::conflict(what, "moves between the layers of a voxel map")),
            moves if moves.reach > 1 => Err(Error::conflict(what, "moves that reach past the touching cells")),
            _ => Ok(Self { map, profile }),
        }
    }

    /// Whether the cells are squares, on which two diagonal steps can cross.
    pub fn has_squares(&self) -> bool {
        self.profile.move_set.lattice == Lattice::Square
    }

    /// Whether every step and portal can be taken back.
    pub fn is_reversible(&self) -> bool {
        self.profile.move_set.is_symmetric() && self.map.grid.links.is_symmetric()
    }

    /// The cells that the unit covers at a position, which may lie past a seam. On hexes their offsets
    /// depend on whether the row and column are odd.
    pub fn body(&self, at: Point) -> impl Iterator<Item = Point> + use<'a> {
        self.profile.body().cells(at)
    }

    /// Visits each row of an area that lies on the map, with its first cell.
    pub fn rows(&self, area: Bounds, visit: &mut dyn FnMut(Point, &[Exits]) -> Result<()>) -> Result<()> {
        let area = self.map.grid.area(area.min, area.max)?;
        self.with_rules(&mut |rules| {
            let map = rules.unit.expect_map();
            let (mut row, stride) = (filled(Exits::default(), area.size().x as usize)?, map.padded.row);
            let column = |index: usize| {
                let fits = |index| usize::from(map.fits.get(index));
                fits(index - stride) | fits(index) << 1 | fits(index + stride) << 2
            };
            // Away from links, the steps follow from the list of moves and the nine positions around.
            let mut known = [[None; 512]; 2];
            for first in area.rows() {
                let start = map.padded.index(first);
                let mut around = column(start - 1) << 3 | column(start) << 6;
                for (along, exits) in row.iter_mut().enumerate() {
                    let (index, at) = (start + along, Point { x: first.x + along as i32, ..first });
                    around = around >> 3 | column(index + 1) << 6;
                    let steps = match map.is_irregular(index) {
                        true => steps_from(rules, at),
                        false => *known[map.move_set.list_at(at)][around].get_or_insert_with(|| steps_from(rules, at)),
                    };
                    let fits = around & 1 << 4 != 0;
                    let cost = if fits && !map.terrain.is_plain() { map.terrain.cost(index) as f32 } else { 1.0 };
                    *exits = Exits { fits, steps, cost };
                }
                visit(first, &row)?;
            }
            Ok(())
        })
    }

    /// The entrance and exit of every portal that the unit fits through, in order, with its cost as a multiple of
    /// the cheapest move's.
    pub fn portals(&self) -> Result<Vec<(Point, Point, f64)>> {
        let (mut entrances, mut portals) = (collected(self.map.portals().map(|portal| portal.0))?, Vec::new());
        let cheapest = self.profile.move_set.moves().map(|step| step.cost).fold(f64::INFINITY, f64::min);
        entrances.dedup();
        portals.try_reserve(self.map.portals().count())?;
        self.with_rules(&mut |rules| {
            for &entrance in &entrances {
                rules.extra_candidates_from(entrance, &mut |rules, portal @ CandidateStep { from, to, step, .. }| {
                    portals.extend(rules.fixed_cost(portal).map(|_| (from, to, step.cost / cheapest)));
                });
            }
            Ok(())
        })?;
        Ok(portals)
    }

    /// Areas that hold every position whose [`Exits`] may differ from those at a checkpoint of this map.
    pub fn changed_since(&self, checkpoint: Checkpoint) -> Result<Vec<Bounds>> {
        checkpoint.expect_map(self.map, "the checkpoint")?;
        let Some(changes) = self.map.grid.log.since(checkpoint.0.revision) else { return Ok(vec![self.map.bounds()]) };
        let (geometry, extent, mut areas) = (self.map.grid.geometry, self.profile.body().extent, Vec::new());
        for change in changes {
            let positions = change.area.minus(extent).union(change.area).widened(Point::splat(1, 2));
            areas.try_extend(geometry.pieces(positions))?;
        }
        let is_much = areas.iter().map(Bounds::count).sum::<u64>() > self.map.bounds().count();
        Ok(if is_much { vec![self.map.bounds()] } else { areas })
    }

    fn with_rules(&self, work: &mut dyn FnMut(&mut StepRules) -> Result<()>) -> Result<()> {
        self.map.view_for(self.profile).with_unit(&Footprint::default(), None, |unit| {
            work(&mut StepRules::new(unit, &mut WorldCache::default(), None))
        })
    }
}

#[inline(never)]
fn steps_from(rules: &mut StepRules, at: Point) -> u8 {
    let mut steps = 0;
    for step in rules.moves_at(at) {
        let is_legal = rules.candidate(at, step).is_some_and(|candidate| rules.fixed_cost(candidate).is_some());
        let direction = Survey::DIRECTIONS.iter().position(|&direction| step.delta == direction.into());
        steps |= direction.map_or(0, |direction| u8::from(is_legal) << direction);
    }
    steps
}
