use super::{Choice, Corners, Offset, Walker};
use crate::{Axis, HexLayout};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    /// To every touching cell that differs along at most `axes` axes.
    Neighbours {
        dimensions: Option<usize>,
        axes: usize,
    },
    Hex(HexLayout),
    Diamonds {
        layout: HexLayout,
        diagonals: bool,
    },
    Lists(Vec<Vec<Offset>>, Choice),
}

/// A way of moving. The default is 8-way on squares and 26-way on voxels, with corners avoided.
///
/// Settings chain, and are checked when the movement is given to a map or a world.
///
/// ```
/// use gridleap::{Corners, Map, Movement};
/// let movement = Movement::eight().corners(Corners::Cut).step_costs(10.0, 14.0);
/// let map = Map::from_text(".#\n..")?.with_movement(movement)?;
/// assert_eq!(map.find((0, 0), (1, 1))?.cost(), Some(14.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Movement {
    pub(crate) pattern: Pattern,
    pub(crate) corners: Corners,
    pub(crate) step_costs: Option<(f64, f64)>,
    pub(crate) step_size: f64,
    pub(crate) walker: Option<Walker>,
}

impl Default for Movement {
    fn default() -> Self {
        Self::new(Pattern::Neighbours { dimensions: None, axes: 3 })
    }
}

impl Movement {
    fn new(pattern: Pattern) -> Self {
        Self { pattern, corners: Corners::Avoid, step_costs: None, step_size: 1.0, walker: None }
    }

    fn neighbours(dimensions: usize, axes: usize) -> Self {
        Self::new(Pattern::Neighbours { dimensions: Some(dimensions), axes })
    }

    fn lists<L: IntoIterator<Item: Into<Offset>>>(lists: impl IntoIterator<Item = L>, choice: Choice) -> Self {
        let lists = lists.into_iter().map(|list| list.into_iter().map(Into::into).collect());
        Self::new(Pattern::Lists(lists.collect(), choice))
    }

    /// Squares: left, right, up and down.
    pub fn four() -> Self {
        Self::neighbours(2, 1)
    }

    /// Squares: straight and diagonal.
    pub fn eight() -> Self {
        Self::neighbours(2, 2)
    }

    /// Voxels: through faces.
    pub fn six() -> Self {
        Self::neighbours(3, 1)
    }

    /// Voxels: through faces and edges.
    pub fn eighteen() -> Self {
        Self::neighbours(3, 2)
    }

    /// Voxels: through faces, edges and corners.
    pub fn twenty_six() -> Self {
        Self::neighbours(3, 3)
    }

    /// Hexes: to the six neighbours, at 1 a step.
    pub fn hex(layout: HexLayout) -> Self {
        Self::new(Pattern::Hex(layout))
    }

    /// The diamonds of a staggered isometric map, whose rows or columns are pushed along as in a hex
    /// layout: through their sides and, with `diagonals`, their corners. Costs are as on squares.
    pub fn staggered(layout: HexLayout, diagonals: bool) -> Self {
        Self::new(Pattern::Diamonds { layout, diagonals })
    }

    /// A chess knight's leaps, each costing its length.
    pub fn knight() -> Self {
        Self::offsets(knight_leaps())
    }

    /// Any list of moves, the same from every cell. They need not be symmetric.
    ///
    /// ```
    /// let tank = gridleap::Movement::offsets([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)]);
    /// ```
    pub fn offsets(offsets: impl IntoIterator<Item: Into<Offset>>) -> Self {
        Self::lists([offsets], Choice::Fixed)
    }

    /// One list of moves from cells whose coordinate along `axis` is even, and one from the others.
    pub fn alternating<L: IntoIterator<Item: Into<Offset>>>(axis: Axis, even: L, odd: L) -> Self {
        Self::lists([even, odd], Choice::Parity(axis))
    }

    /// Several lists of moves, of which [`Scene::choose_moves`](crate::Scene::choose_moves) picks
    /// one for each cell. Declaring them is what lets the estimate stay tight and paths shortest.
    pub fn per_cell<L: IntoIterator<Item: Into<Offset>>>(lists: impl IntoIterator<Item = L>) -> Self {
        Self::lists(lists, Choice::Callback)
    }

    /// Sets when a diagonal step may pass walls. It applies inside swept custom moves too.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Sets the cost of a straight and of a diagonal step, such as 10 and 14.
    ///
    /// A step through a voxel's corner costs the diagonal times √1.5, and a hex step is straight.
    pub fn step_costs(self, straight: f64, diagonal: f64) -> Self {
        Self { step_costs: Some((straight, diagonal)), ..self }
    }

    /// Multiplies every move by `size`, which must be a fraction with a denominator of at most 1000.
    ///
    /// A fractional size travels through positions inside cells; position `p` lies in cell
    /// `floor(p)`. With a size above 1, a goal off the lattice is reached by one shorter last step.
    pub fn step_size(self, size: f64) -> Self {
        Self { step_size: size, ..self }
    }

    /// Moves a body that stands on the ground or, with `None`, no longer does. The pattern must be 4-way or
    /// 8-way, which then go across the ground; the default is 8-way.
    pub fn walker(self, walker: impl Into<Option<Walker>>) -> Self {
        Self { walker: walker.into(), ..self }
    }

    /// The walker, if this is the movement of one.
    pub fn as_walker(&self) -> Option<&Walker> {
        self.walker.as_ref()
    }

    /// Takes the corner rule, the step size and the step costs of another movement, and its walker if the moves are
    /// 4-way or 8-way. Custom moves keep their own costs.
    pub fn with_details_of(self, other: &Self) -> Self {
        let step_costs = other.step_costs.filter(|_| !matches!(self.pattern, Pattern::Lists(..)));
        let can_walk = matches!(self.pattern, Pattern::Neighbours { dimensions: Some(2), .. });
        let walker = self.walker.or_else(|| other.walker.clone().filter(|_| can_walk));
        Self { pattern: self.pattern, corners: other.corners, step_costs, step_size: other.step_size, walker }
    }

    /// The layout, if this is movement on hexes.
    pub fn hex_layout(&self) -> Option<HexLayout> {
        if let Pattern::Hex(layout) = self.pattern { Some(layout) } else { None }
    }

    /// Whether the same steps are legal under both, whatever they cost.
    pub(crate) fn has_the_steps_of(&self, other: &Self) -> bool {
        (&self.pattern, self.corners, self.step_size) == (&other.pattern, other.corners, other.step_size)
            && self.walker == other.walker
    }

    pub(crate) fn name(&self) -> &'static str {
        if self.walker.is_some() { "a walker" } else { self.pattern_name() }
    }

    pub(super) fn pattern_name(&self) -> &'static str {
        match self.pattern {
            Pattern::Neighbours { dimensions: None, .. } => "the default moves",
            Pattern::Neighbours { dimensions: Some(2), axes: 1 } => "4-way moves",
            Pattern::Neighbours { dimensions: Some(2), .. } => "8-way moves",
            Pattern::Neighbours { axes: 1, .. } => "6-way moves",
            Pattern::Neighbours { axes: 2, .. } => "18-way moves",
            Pattern::Neighbours { .. } => "26-way moves",
            Pattern::Hex(_) => "hex moves",
            Pattern::Diamonds { .. } => "staggered moves",
            Pattern::Lists(ref lists, Choice::Fixed) if lists[0] == knight_leaps() => "a knight's moves",
            Pattern::Lists(..) => "custom offsets",
        }
    }

    /// 2 or 3, unless the movement suits both.
    pub(crate) fn dimensions(&self) -> Option<usize> {
        match &self.pattern {
            _ if self.walker.is_some() => None,
            Pattern::Neighbours { dimensions, .. } => *dimensions,
            Pattern::Hex(_) | Pattern::Diamonds { .. } => Some(2),
            Pattern::Lists(lists, _) => lists.iter().flatten().next().map(|offset| offset.dimensions),
        }
    }
}

fn knight_leaps() -> [Offset; 8] {
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)].map(|leap| Offset::from(leap).leap())
}

/// Names the pattern of moves, as in "8-way moves".
impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
