use super::movement::Pattern;
use super::{Corners, Metric, Movement, Offset, Remainders, Stencil};
use crate::space::{Geometry, HEX_DIRECTIONS, Lattice};
use crate::{Axis, Bounds, Error, ErrorKind, HexLayout, Point, Result, limits};
use std::f64::consts::SQRT_2;
use std::sync::{Arc, OnceLock};

/// A cost inside a search. The cheapest move costs from 2^24 up to 2^25 on plain ground, so
/// rounding stays below 4e-6 of a step on the cheapest terrain allowed.
pub(crate) type Cost = i64;

/// No search goes past this cost, so adding a step and an estimate to one cannot overflow.
pub(crate) const MAX_COST: Cost = 1 << 61;

/// Which list of moves a cell uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Fixed,
    Parity(Axis),
    Callback,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    /// In positions, which are finer than cells when the step size is a fraction.
    pub delta: Point,
    pub leap: bool,
    /// For a leap, the two positions that the corner rule applies to.
    pub flanks: Option<[Point; 2]>,
    /// In cells.
    pub length: f64,
    /// On ground that costs 1, as reported.
    pub cost: f64,
    /// The same, as searched.
    pub units: Cost,
}

impl Move {
    /// The searched cost of this move into a cell that costs `terrain`.
    #[inline]
    pub fn units_on(&self, terrain: f64) -> Cost {
        Self::scaled(self.units, terrain)
    }

    #[inline(always)]
    pub fn scaled(units: Cost, terrain: f64) -> Cost {
        let product = units as f64 * terrain;
        if product < WHOLE { Self::round_small(product) } else { product as Cost }
    }

    /// Whether this move's cost on any terrain is small enough for [`Self::round_small`].
    pub fn is_small(&self) -> bool {
        self.units as f64 * limits::COSTS.end() < WHOLE
    }

    /// Adding 2^52 leaves the rounded number in the low bits, which is quicker than converting it.
    #[inline(always)]
    pub fn round_small(units: f64) -> Cost {
        ((units + WHOLE).to_bits() - WHOLE.to_bits()) as Cost
    }
}

const WHOLE: f64 = (1u64 << 52) as f64;

/// A [`Movement`], checked and worked out for a number of dimensions.
#[derive(Debug)]
pub(crate) struct Rules {
    pub movement: Movement,
    pub dimensions: usize,
    pub lattice: Lattice,
    pub corners: Corners,
    /// Built-in lists hold the shorter moves first.
    pub lists: Vec<Vec<Move>>,
    pub choice: Choice,
    /// The step size is `stride / subdivisions`.
    pub stride: i32,
    pub subdivisions: i32,
    /// Searched cost per reported cost.
    pub scale: f64,
    /// How many cells away along one axis a move can look.
    pub reach: i32,
    /// The same in positions.
    pub fine_reach: i32,
    /// The cost per cell of length of a straight line at any angle: that of the shortest swept move.
    pub line_rate: f64,
    /// The differences that fall short of a swept move along every axis.
    pub last_steps: Bounds,
    /// Whether the two ends of a step tell which move it was.
    pub unambiguous: bool,
    metrics: [OnceLock<Metric>; 2],
    remainders: OnceLock<Option<Arc<Remainders>>>,
    stencils: OnceLock<Vec<Stencil>>,
}

impl Rules {
    pub fn new(movement: Movement, dimensions: usize) -> Result<Self> {
        let lattice = match movement.pattern {
            Pattern::Hex(layout) => Lattice::Hex(layout),
            Pattern::Diamonds { layout, .. } => Lattice::Diamond(layout),
            _ => Lattice::Square,
        };
        let (offsets, choice) = offsets(&movement, dimensions)?;
        let (stride, subdivisions) = fraction(movement.step_size)?;
        if lattice != Lattice::Square && stride != subdivisions {
            return Err(Error::conflict("a step size", &movement));
        }
        let size = f64::from(stride) / f64::from(subdivisions);
        let prepare = |offset: &Offset| {
            let length = match lattice {
                Lattice::Square => offset.delta.length(),
                Lattice::Diamond(_) if offset.flanks.is_some() => SQRT_2,
                _ => 1.0,
            };
            let cost = offset.cost.unwrap_or(length) * size;
            let flanks = offset.flanks.map(|flanks| flanks.map(|flank| flank * stride));
            Move { delta: offset.delta * stride, leap: offset.leap, flanks, length: length * size, cost, units: 0 }
        };
        let mut lists: Vec<Vec<Move>> = offsets.iter().map(|list| list.iter().map(prepare).collect()).collect();

        // A power of two keeps whole costs such as 10 and 14 exact.
        let cheapest = lists.iter().flatten().map(|step| step.cost).fold(f64::INFINITY, f64::min);
        let scale = f64::from(1 << 24) / f64::from_bits(cheapest.to_bits() >> 52 << 52);
        for step in lists.iter_mut().flatten() {
            step.units = (step.cost * scale).round() as Cost;
        }
        if let Pattern::Neighbours { .. } = movement.pattern {
            separate_ties(&mut lists[0]);
        }
        let reach = lists.iter().flatten().flat_map(|step| step.flanks.into_iter().flatten().chain([step.delta]));
        let reach = reach.map(Point::reach).max().unwrap_or(1);
        let repeats = |list: &Vec<Move>| (1..list.len()).any(|i| list[..i].iter().any(|m| m.delta == list[i].delta));
        let swept = || lists.iter().flatten().filter(|step| !step.leap);
        let just_short = |step: &Move| Bounds::at(step.delta.map(|a| a - a.signum()));
        Ok(Self {
            line_rate: swept().min_by(|a, b| a.length.total_cmp(&b.length)).map_or(1.0, |step| step.cost / step.length),
            last_steps: swept().map(just_short).fold(Bounds::at(Point::ZERO), Bounds::union),
            corners: movement.corners,
            movement,
            dimensions,
            lattice,
            unambiguous: choice != Choice::Callback && !lists.iter().any(repeats),
            lists,
            choice,
            stride,
            subdivisions,
            scale,
            reach: (reach + subdivisions - 1) / subdivisions,
            fine_reach: reach,
            metrics: Default::default(),
            remainders: OnceLock::new(),
            stencils: OnceLock::new(),
        })
    }

    /// The tightest bound on the cost of covering a distance on ground that costs 1.
    #[inline]
    pub fn metric(&self, wraps: bool) -> &Metric {
        self.metrics[usize::from(wraps)].get_or_init(|| Metric::tightest(self, wraps))
    }

    /// What sharpens that bound for a few long moves.
    pub fn remainders(&self) -> Option<&Arc<Remainders>> {
        let helps = || !self.has_step_size() && self.moves().count() <= 64;
        self.remainders.get_or_init(|| helps().then(|| Remainders::new(self)).flatten().map(Arc::new)).as_ref()
    }

    pub fn geometry(&self, cells: Bounds) -> Geometry {
        let Self { lattice, dimensions, subdivisions, .. } = *self;
        Geometry { lattice, dimensions, cells, subdivisions, wrap: [false; 3] }
    }

    pub fn moves(&self) -> impl Iterator<Item = &Move> + Clone {
        self.lists.iter().flatten()
    }

    /// Each move as a difference of centres, with its cost.
    pub fn spans(&self) -> impl Iterator<Item = (Point, Cost)> {
        // Off squares, the lists differ only in how they number the same moves.
        let lists = if self.lattice == Lattice::Square { &self.lists[..] } else { &self.lists[..1] };
        lists.iter().flatten().map(|step| (self.lattice.centre(step.delta), step.units))
    }

    /// The list that a position uses, unless a callback chooses it.
    #[inline]
    pub fn list_at(&self, position: Point) -> usize {
        match self.choice {
            Choice::Parity(axis) if self.subdivisions == 1 => (position[axis as usize] & 1) as usize,
            Choice::Parity(axis) => (position[axis as usize].div_euclid(self.subdivisions) & 1) as usize,
            _ => 0,
        }
    }

    #[inline]
    pub fn has_step_size(&self) -> bool {
        self.stride != self.subdivisions
    }

    /// Whether every step can be taken back at the same cost, on plain ground.
    pub fn is_symmetric(&self) -> bool {
        let has_reverse =
            |step: &Move| step.flanks.is_none() && self.lists[0].contains(&Move { delta: -step.delta, ..*step });
        self.is_standard() || self.choice == Choice::Fixed && !self.has_step_size() && self.moves().all(has_reverse)
    }

    /// Whether the positions that a search reaches lie densely.
    pub fn stays_close(&self) -> bool {
        self.reach <= 2 && self.stride == 1
    }

    /// Whether the moves are a built-in, symmetric set of single steps to touching cells.
    #[inline]
    pub fn is_standard(&self) -> bool {
        matches!(self.movement.pattern, Pattern::Neighbours { .. } | Pattern::Hex(_)) && !self.has_step_size()
    }

    /// The cost of a step along one, two and three axes, for the built-in sets on squares and voxels.
    #[inline]
    pub fn neighbour_units(&self) -> Option<[Option<Cost>; 3]> {
        let cost = |axes| self.lists[0].iter().find(|step| step.delta.axes() == axes).map(|step| step.units);
        matches!(self.movement.pattern, Pattern::Neighbours { .. }).then(|| [1, 2, 3].map(cost))
    }

    /// The shorter last step that covers `delta`, if that is off the lattice and within one move.
    pub fn last_step(&self, delta: Point) -> Option<Move> {
        let on_lattice = delta.map(|a| a % self.stride) == Point::ZERO;
        if on_lattice || !self.last_steps.contains(delta) {
            return None;
        }
        let length = delta.length() / f64::from(self.subdivisions);
        self.moves().any(|step| !step.leap && length < step.length).then(|| self.line(delta, length))
    }

    /// A straight line of `length` cells as a move.
    pub fn line(&self, delta: Point, length: f64) -> Move {
        let cost = length * self.line_rate;
        Move { delta, leap: false, flanks: None, length, cost, units: self.units(cost) }
    }

    /// A reported cost as a searched one.
    #[inline]
    pub fn units(&self, cost: f64) -> Cost {
        (cost * self.scale + 0.5) as Cost
    }

    /// One stencil for each list, or none if the moves do not fit one.
    #[inline]
    pub fn stencils(&self) -> &[Stencil] {
        self.stencils.get_or_init(|| Stencil::all(self))
    }

    /// Refuses coordinates that this step size would take past the limit.
    pub fn check_extent(&self, cells: Bounds) -> Result<()> {
        let most = self.max_coordinate();
        let within = Bounds::new(Point::splat(-most, 3), Point::splat(most, 3));
        match [cells.min, cells.max].into_iter().find(|&corner| !within.contains(corner)) {
            None => Ok(()),
            Some(corner) => Err(Error::new(
                ErrorKind::TooLarge,
                format!("the corner {corner} is past the limit: coordinates run from -{most} to {most}"),
            )),
        }
    }

    pub fn max_coordinate(&self) -> i32 {
        limits::MAX_COORDINATE / self.subdivisions
    }
}

/// The checked lists of offsets, and how a cell picks among them.
fn offsets(movement: &Movement, dimensions: usize) -> Result<(Vec<Vec<Offset>>, Choice)> {
    let map = if dimensions == 3 { "a voxel map" } else { "a flat map" };
    if let Some(wanted) = movement.dimensions().filter(|&wanted| wanted != dimensions) {
        return Err(match movement.pattern {
            Pattern::Lists(..) => Error::conflict(format!("{movement} with {wanted} coordinates"), map),
            _ => Error::conflict(movement, map),
        });
    }
    let step_costs = movement.step_costs.map(|(straight, diagonal)| {
        let straight = limits::check("the straight step cost", straight, limits::COSTS)?;
        let diagonal = limits::check("the diagonal step cost", diagonal, limits::COSTS)?;
        Ok([straight, diagonal, diagonal * 1.5f64.sqrt()])
    });
    let step_costs = step_costs.transpose()?;
    let step = |delta: Point, axes: usize| Offset {
        cost: step_costs.map(|costs| costs[axes - 1]),
        ..Offset::new(delta, dimensions)
    };
    let by_parity = |layout: HexLayout, from: &dyn Fn(Point) -> Vec<Offset>| match layout.stagger() {
        Some(axis) => (vec![from(Point::ZERO), from(Point::splat(1, 2))], Choice::Parity(axis)),
        None => (vec![from(Point::ZERO)], Choice::Fixed),
    };
    match &movement.pattern {
        &Pattern::Neighbours { axes, .. } => {
            let around = Bounds::new(Point::splat(-1, dimensions), Point::splat(1, dimensions));
            let along = |axes| around.cells().filter(move |d| d.axes() == axes).map(move |d| step(d, axes));
            Ok((vec![(1..=axes).flat_map(along).collect()], Choice::Fixed))
        }
        &Pattern::Hex(layout) => {
            let lattice = Lattice::Hex(layout);
            let from = |cell| HEX_DIRECTIONS.map(|to| step(lattice.cell(lattice.centre(cell) + to) - cell, 1)).to_vec();
            Ok(by_parity(layout, &from))
        }
        &Pattern::Diamonds { layout, diagonals } => {
            let lattice = Lattice::Diamond(layout);
            let sides = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(Point::from);
            let from = |cell| {
                let delta = |to| lattice.cell(lattice.centre(cell) + to) - cell;
                // Nothing lies between cells that share a side, although both coordinates may change.
                let mut moves = sides.map(|side| step(delta(side), 1).leap()).to_vec();
                for (a, b) in (0..4).filter(|_| diagonals).map(|i| (sides[i], sides[(i + 1) % 4])) {
                    moves.push(step(delta(a + b), 2).between(delta(a), delta(b)));
                }
                moves
            };
            Ok(by_parity(layout, &from))
        }
        Pattern::Lists(..) if step_costs.is_some() => {
            Err(Error::conflict("step costs", format!("{movement}; give each offset its own cost")))
        }
        Pattern::Lists(_, Choice::Parity(Axis::Z)) if dimensions == 2 => {
            Err(Error::conflict("moves that alternate along z", map))
        }
        Pattern::Lists(lists, choice) => {
            check_offsets(lists, dimensions)?;
            Ok((lists.clone(), *choice))
        }
    }
}

fn check_offsets(lists: &[Vec<Offset>], dimensions: usize) -> Result<()> {
    let too_large = |message| Err(Error::new(ErrorKind::TooLarge, message));
    match lists.iter().map(Vec::len).sum() {
        0 => return Err(Error::invalid("the list of offsets is empty")),
        1..=limits::MAX_OFFSETS => {}
        count => return too_large(format!("{count} offsets are past the limit of {}", limits::MAX_OFFSETS)),
    }
    let within = Bounds::new(Point::splat(-limits::MAX_REACH, 3), Point::splat(limits::MAX_REACH, 3));
    for &Offset { delta, cost, flanks, dimensions: given, .. } in lists.iter().flatten() {
        if given != dimensions {
            return Err(Error::invalid(format!("the offset {delta} has {given} coordinates, not {dimensions}")));
        }
        if delta == Point::ZERO {
            return Err(Error::invalid("an offset is zero, so it would not move"));
        }
        if dimensions == 2 && flanks.is_some_and(|flanks| flanks.iter().any(|flank| flank.z != 0)) {
            return Err(Error::conflict("a flank along z", "a flat map"));
        }
        if !flanks.into_iter().flatten().chain([delta]).all(|cell| within.contains(cell)) {
            return too_large(format!("the offset {delta} reaches past the limit of {} cells", limits::MAX_REACH));
        }
        if let Some(cost) = cost {
            limits::check(&format!("the cost of the offset {delta}"), cost, limits::COSTS)?;
        }
    }
    Ok(())
}

/// The step size in lowest terms, with a numerator small enough that no move overflows.
fn fraction(size: f64) -> Result<(i32, i32)> {
    limits::check("the step size", size, limits::STEP_SIZES)?;
    let terms = (1..=1000).map(|denominator| (size * f64::from(denominator), denominator));
    let mut terms = terms.take_while(|&(numerator, _)| numerator <= 65_536.0);
    let whole = terms.find(|(numerator, _)| (numerator - numerator.round()).abs() < 1e-6 * numerator.min(10.0));
    whole.map(|(numerator, denominator)| (numerator.round() as i32, denominator)).ok_or_else(|| {
        Error::invalid(format!("the step size {size} is not a simple fraction; round it to two decimals"))
    })
}

/// Makes a diagonal that costs exactly one or two straight steps differ from them by a hair.
/// Jumping relies on both comparisons being strict, and straight paths then win over zig-zags.
fn separate_ties(moves: &mut [Move]) {
    let straight = moves[0].units;
    for step in moves.iter_mut().filter(|step| step.delta.axes() == 2) {
        step.units += Cost::from(step.units == straight) - Cost::from(step.units == 2 * straight);
    }
}
