use crate::{Footprint, Point};

/// A request for a [`Field`](crate::Field).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Spread {
    pub(crate) cells: Vec<Point>,
    pub(crate) backward: bool,
    pub(crate) footprint: Footprint,
    pub(crate) max_cost: Option<f64>,
    pub(crate) max_expansions: Option<u64>,
}

impl Spread {
    /// The cheapest way from `start` to every cell: with [`Self::max_cost`], a movement range.
    pub fn from_start(start: impl Into<Point>) -> Self {
        Self { backward: false, ..Self::to_goals([start]) }
    }

    /// The cheapest way from every cell to any of these goals: a distance and flow field.
    /// Goals that are walls are left out.
    pub fn to_goals(goals: impl IntoIterator<Item: Into<Point>>) -> Self {
        let cells = goals.into_iter().map(Into::into).collect();
        Self { cells, backward: true, footprint: Footprint::square(1), max_cost: None, max_expansions: None }
    }

    /// Leaves out the cells that cost more than this.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: Some(cost), ..self }
    }

    /// As [`Query::unit_size`](crate::Query::unit_size).
    pub fn unit_size(self, size: u32) -> Self {
        self.footprint(Footprint::square(size))
    }

    /// As [`Query::footprint`](crate::Query::footprint).
    pub fn footprint(self, footprint: Footprint) -> Self {
        Self { footprint, ..self }
    }

    /// Fails rather than expand more nodes than this.
    pub fn max_expansions(self, expansions: u64) -> Self {
        Self { max_expansions: Some(expansions), ..self }
    }
}
