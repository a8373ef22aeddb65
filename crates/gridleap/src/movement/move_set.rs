use super::lists::offsets;
use super::pattern::Pattern;
use super::{Corners, Cost, Gait, Headings, LEAST_MOVE, Metric, Move, Movement, Offset, Remainders};
use crate::geometry::{Geometry, Lattice};
use crate::{Axis, Bounds, Error, ErrorKind, Point, Result, limits};
use std::any::Any;
use std::f64::consts::SQRT_2;
use std::sync::{Arc, OnceLock};

/// Which list of moves a cell uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Fixed,
    Parity(Axis),
    Callback,
}

/// A [`Movement`], checked and worked out for a number of dimensions.
#[derive(Debug)]
pub(crate) struct MoveSet {
    pub movement: Movement,
    pub dimensions: usize,
    pub lattice: Lattice,
    pub corners: Corners,
    /// Built-in lists hold the shorter moves first.
    pub lists: Vec<Vec<Move>>,
    pub choice: Choice,
    /// For a walker, whose moves are one list of leaps that its own rule judges.
    pub gait: Option<Gait>,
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
    /// The cost of a step along one, two and three axes, for the built-in sets on squares and voxels.
    pub neighbour_costs: Option<[Option<Cost>; 3]>,
    longest: OnceLock<[i64; 2]>,
    metrics: [OnceLock<Metric>; 2],
    remainders: OnceLock<Option<Arc<Remainders>>>,
    headings: OnceLock<Option<Headings>>,
    derived: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl MoveSet {
    /// On a map of three axes, flat moves keep to their z, which makes each layer a floor.
    pub fn on_map(movement: Movement, dimensions: usize) -> Result<Self> {
        let dimensions = movement.dimensions().map_or(dimensions, |own| own.min(dimensions));
        Self::new(movement, dimensions)
    }

    pub fn new(movement: Movement, dimensions: usize) -> Result<Self> {
        let lattice = match movement.pattern {
            Pattern::Hex(layout) => Lattice::Hex(layout),
            Pattern::Diamonds { layout, .. } => Lattice::Diamond(layout),
            _ => Lattice::Square,
        };
        let (gait, (offsets, choice)) = match &movement.walker {
            Some(walker) => Gait::new(walker, &movement, dimensions)
                .map(|(gait, list)| (Some(gait), (vec![list], Choice::Fixed)))?,
            None => (None, offsets(&movement, dimensions)?),
        };
        let are_neighbours = gait.is_none() && matches!(movement.pattern, Pattern::Neighbours { .. });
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
            Move { delta: offset.delta * stride, leap: offset.leap, flanks, length: length * size, cost, fixed_cost: 0 }
        };
        let mut lists: Vec<Vec<Move>> = offsets.iter().map(|list| list.iter().map(prepare).collect()).collect();

        // A power of two keeps whole costs such as 10 and 14 exact.
        let cheapest = lists.iter().flatten().map(|step| step.cost).fold(f64::INFINITY, f64::min);
        let scale = LEAST_MOVE / f64::from_bits(cheapest.to_bits() >> 52 << 52);
        for step in lists.iter_mut().flatten() {
            step.fixed_cost = (step.cost * scale).round() as Cost;
        }
        match &gait {
            Some(gait) => gait.separate_ties(&mut lists[0]),
            None if are_neighbours => separate_ties(&mut lists[0]),
            None => {}
        }
        let reach = lists.iter().flatten().flat_map(|step| step.flanks.into_iter().flatten().chain([step.delta]));
        let reach = reach.map(Point::reach).max().unwrap_or(1);
        let repeats = |list: &Vec<Move>| (1..list.len()).any(|i| list[..i].iter().any(|m| m.delta == list[i].delta));
        let swept = || lists.iter().flatten().filter(|step| !step.leap);
        let just_short = |step: &Move| Bounds::at(step.delta.map(|a| a - a.signum()));
        let cost_along = |axes| lists[0].iter().find(|step| step.delta.axes() == axes).map(|step| step.fixed_cost);
        Ok(Self {
            neighbour_costs: are_neighbours.then(|| [1, 2, 3].map(cost_along)),
            line_rate: swept().min_by(|a, b| a.length.total_cmp(&b.length)).map_or(1.0, |step| step.cost / step.length),
            last_steps: swept().map(just_short).fold(Bounds::at(Point::ZERO), Bounds::union),
            corners: movement.corners,
            movement,
            dimensions,
            lattice,
            unambiguous: gait.is_some() || choice != Choice::Callback && !lists.iter().any(repeats),
            lists,
            choice,
            stride,
            subdivisions,
            scale,
            reach: gait.as_ref().map_or((reach + subdivisions - 1) / subdivisions, |gait| gait.extent.max.reach()),
            gait,
            fine_reach: reach,
            longest: OnceLock::new(),
            metrics: Default::default(),
            remainders: OnceLock::new(),
            headings: OnceLock::new(),
            derived: OnceLock::new(),
        })
    }

    /// The tightest bound on the cost of covering a distance on ground that costs 1.
    #[inline]
    pub fn metric(&self, wraps: bool) -> &Metric {
        self.metrics[usize::from(wraps)].get_or_init(|| Metric::tightest(self, wraps))
    }

    /// What sharpens that bound for a few long moves.
    pub fn remainders(&self) -> Option<&Arc<Remainders>> {
        let helps = || !self.has_step_size() && self.gait.is_none() && self.moves().count() <= 64;
        self.remainders.get_or_init(|| helps().then(|| Remainders::new(self)).flatten().map(Arc::new)).as_ref()
    }

    /// The directions that the moves go in, unless they are too many.
    pub fn headings(&self) -> Option<&Headings> {
        self.headings.get_or_init(|| Headings::new(self)).as_ref()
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
        lists.iter().flatten().map(|step| (self.lattice.centre(step.delta), step.fixed_cost))
    }

    /// The most that a move covers along one axis, and along all together, in centres.
    pub fn longest(&self) -> [i64; 2] {
        *self.longest.get_or_init(|| {
            let spans = self.spans().map(|(span, _)| span.map(i32::abs));
            let widen = |[one, all]: [i64; 2], span: Point| {
                [one.max(span.reach().into()), all.max((span.x + span.y + span.z).into())]
            };
            spans.fold([1; 2], widen)
        })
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
        let is_uniform = self.choice == Choice::Fixed && !self.has_step_size() && self.gait.is_none();
        self.is_standard() || is_uniform && self.moves().all(has_reverse)
    }

    /// Whether the positions that a search reaches lie densely.
    pub fn stays_close(&self) -> bool {
        self.reach <= 2 && self.stride == 1 || self.gait.is_some()
    }

    /// Whether the moves are a built-in, symmetric set of single steps to touching cells.
    #[inline]
    pub fn is_standard(&self) -> bool {
        matches!(self.movement.pattern, Pattern::Neighbours { .. } | Pattern::Hex(_))
            && !self.has_step_size()
            && self.gait.is_none()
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
    #[inline]
    pub fn line(&self, delta: Point, length: f64) -> Move {
        let cost = length * self.line_rate;
        Move { delta, leap: false, flanks: None, length, cost, fixed_cost: self.to_fixed(cost) }
    }

    /// A reported cost as a searched one.
    #[inline]
    pub fn to_fixed(&self, cost: f64) -> Cost {
        (cost * self.scale + 0.5) as Cost
    }

    /// What an engine works out from the moves alone, made on first use. There is room for one type.
    #[inline]
    pub fn derived<T: Any + Send + Sync>(&self, derive: impl FnOnce(&Self) -> T) -> &T {
        self.derived.get_or_init(|| Box::new(derive(self))).downcast_ref().expect("only one type is derived")
    }

    /// Refuses coordinates that this step size would take past the limit.
    #[inline]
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
        if self.subdivisions == 1 { limits::MAX_COORDINATE } else { limits::MAX_COORDINATE / self.subdivisions }
    }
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
    let straight = moves[0].fixed_cost;
    for step in moves.iter_mut().filter(|step| step.delta.axes() == 2) {
        step.fixed_cost += Cost::from(step.fixed_cost == straight) - Cost::from(step.fixed_cost == 2 * straight);
    }
}
