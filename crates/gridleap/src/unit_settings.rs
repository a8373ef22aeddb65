//! The settings that describe a unit and its way, which a [`Query`](crate::Query) and a [`Spread`](crate::Spread) share.

/// Declares their methods, for a struct that has the fields `in_sight`, `footprint`, `overlay` and `states`.
macro_rules! unit_settings {
    () => {
        /// With [`Self::within`], stops only where the unit also has a line of sight to the goal, whose own cell
        /// may be a wall.
        pub fn in_sight(self, in_sight: bool) -> Self {
            Self { in_sight, ..self }
        }

        /// Treats these cells as walls, except those that the unit covers at the start.
        pub fn avoid(self, cells: impl Into<CellSet>) -> Self {
            Self { overlay: self.overlay.with_avoided(cells.into()), ..self }
        }

        /// Adds a cost to each step that lands on certain cells. A large unit pays the greatest under its body.
        pub fn extra_costs(self, costs: ExtraCosts) -> Self {
            Self { overlay: self.overlay.with_extra_costs(costs), ..self }
        }

        /// Moves a square or cube of this side, placed by its first (top left) cell. It pays for the
        /// dearest cell under its body.
        pub fn unit_size(self, size: u32) -> Self {
            self.footprint(Footprint::square(size))
        }

        /// Moves a unit that covers these cells. It pays for the dearest of them.
        pub fn footprint(self, footprint: Footprint) -> Self {
            Self { footprint, ..self }
        }

        /// Adds this cost for each 45 degrees by which the direction changes between two steps; for each 60 on hexes.
        /// In a range, a cell's cost is the least for any direction.
        pub fn turn_cost(self, cost: f64) -> Self {
            Self { states: StateRules { turn_cost: Some(cost), ..self.states }, ..self }
        }

        /// The direction before the first step, as one of the moves; on hexes, an axial offset. Without it, the
        /// first step makes no turn.
        pub fn facing(self, offset: impl Into<Point>) -> Self {
            Self { states: StateRules { facing: Some(offset.into()), ..self.states }, ..self }
        }

        /// Among the cheapest paths, takes one with the fewest changes of direction.
        pub fn fewest_turns(self, fewest_turns: bool) -> Self {
            Self { states: StateRules { fewest_turns, ..self.states }, ..self }
        }

        /// Moves in rounds of so many points. A step that costs more than is left waits for the next round, and the
        /// rest is lost; one that costs more than a whole round is forbidden. The path takes the fewest
        /// [rounds](crate::Outcome::rounds), and then leaves the most points.
        ///
        /// A path's cost is that of its steps, but [`Self::max_cost`] and the costs of a range count the lost points
        /// too. So a range whose limit is twice the points holds the cells that two rounds reach.
        pub fn points_per_round(self, points: f64) -> Self {
            Self { states: StateRules { points_per_round: Some(points), ..self.states }, ..self }
        }
    };
}
pub(crate) use unit_settings;
