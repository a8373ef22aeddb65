use crate::profile::Overlay;
use crate::step::StateRules;
use crate::unit_settings::unit_settings;
use crate::{CellSet, ExtraCosts, Footprint, Point};

/// A request for a [`Field`](crate::Field).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Spread {
    pub(crate) cells: Vec<Point>,
    /// The starting value of each goal; empty if all are 0.
    pub(crate) values: Vec<f64>,
    pub(crate) backward: bool,
    pub(crate) footprint: Footprint,
    pub(crate) overlay: Overlay,
    pub(crate) states: StateRules,
    pub(crate) within: f64,
    pub(crate) in_sight: bool,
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
        Self {
            cells,
            values: Vec::new(),
            backward: true,
            footprint: Footprint::square(1),
            overlay: Overlay::default(),
            states: StateRules::default(),
            within: 0.0,
            in_sight: false,
            max_cost: None,
            max_expansions: None,
        }
    }

    /// The same for goals with starting values, which may be negative; see
    /// [`limits::GOAL_VALUES`](crate::limits::GOAL_VALUES). A cell's cost is the least of a goal's value plus the
    /// way there.
    ///
    /// ```
    /// use gridleap::{Finder, Map, Spread};
    /// let map = Map::open([10, 1])?;
    /// let (coin, chest) = ((0, 0), (9, 0));
    /// let loot = Finder::new().spread(&map, &Spread::to_valued_goals([(coin, -1.0), (chest, -8.0)]))?;
    /// assert_eq!(loot.on(&map)?.cost((2, 0))?, Some(-1.0));
    /// assert_eq!(loot.on(&map)?.next((2, 0))?, Some((3, 0).into()));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn to_valued_goals<P: Into<Point>>(goals: impl IntoIterator<Item = (P, f64)>) -> Self {
        let (cells, values): (Vec<Point>, _) = goals.into_iter().map(|(cell, value)| (cell.into(), value)).unzip();
        Self { values, ..Self::to_goals(cells) }
    }

    pub(crate) fn without_cells(&self) -> Self {
        let (footprint, overlay) = (self.footprint.clone(), self.overlay.clone());
        Self { cells: Vec::new(), values: Vec::new(), footprint, overlay, ..*self }
    }

    /// Leaves out the cells that cost more than this.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: Some(cost), ..self }
    }

    /// Widens a range by a weapon's reach: it then holds every cell, walls too, that the unit can come within
    /// this distance of, with the cost of and the path to the cheapest place from which it can. A field
    /// leads to any place within this distance of a goal. See [`Query::within`](crate::Query::within).
    ///
    /// ```
    /// use gridleap::{Finder, Map, Spread};
    /// let map = Map::from_text("....#....")?;
    /// let bow = Spread::from_start((0, 0)).max_cost(2.0).within(3.0);
    /// let count = |spread| Finder::new().spread(&map, &spread)?.on(&map).map(|range| range.cells().count());
    /// assert_eq!((count(bow.clone())?, count(bow.in_sight(true))?), (6, 5));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn within(self, distance: f64) -> Self {
        Self { within: distance, ..self }
    }

    unit_settings!();

    /// Fails rather than expand more nodes than this.
    pub fn max_expansions(self, expansions: u64) -> Self {
        Self { max_expansions: Some(expansions), ..self }
    }
}
