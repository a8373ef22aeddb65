use crate::{Options, Result, Value, count};
use gridleap::{Algorithm, Heuristic, Point, Query, Spread};

/// The settings of a [`Query`], each named after its method there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct QueryOptions {
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    pub nearest: bool,
    pub within: f64,
    pub unit_size: Option<u32>,
    pub smooth: bool,
    pub exhaustive: bool,
    pub max_expansions: Option<u64>,
    pub max_cost: Option<f64>,
    pub max_steps: Option<u32>,
}

impl QueryOptions {
    /// The query from `start` to the cheapest of `goals`.
    #[inline]
    pub fn query(&self, start: Point, goals: &[Point]) -> Query {
        let query = if let [goal] = goals { Query::new(start, goal) } else { Query::to_any(start, goals) }
            .algorithm(self.algorithm)
            .heuristic(self.heuristic)
            .nearest(self.nearest)
            .within(self.within)
            .smooth(self.smooth)
            .exhaustive(self.exhaustive);
        let query = self.unit_size.into_iter().fold(query, Query::unit_size);
        let query = self.max_expansions.into_iter().fold(query, Query::max_expansions);
        let query = self.max_cost.into_iter().fold(query, Query::max_cost);
        self.max_steps.into_iter().fold(query, Query::max_steps)
    }
}

impl Options for QueryOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        let own = ["algorithm", "heuristic", "nearest", "within", "smooth", "exhaustive", "max_steps"];
        own.into_iter().chain(SpreadOptions::names())
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "algorithm" => self.algorithm = value.choice()?,
            "heuristic" => self.heuristic = value.choice()?,
            "nearest" => self.nearest = value.flag(name)?,
            "within" => self.within = value.number(name)?,
            "smooth" => self.smooth = value.flag(name)?,
            "exhaustive" => self.exhaustive = value.flag(name)?,
            "max_steps" => self.max_steps = Some(small_count(name, value)?),
            "unit_size" => self.unit_size = Some(small_count(name, value)?),
            "max_cost" => self.max_cost = Some(value.number(name)?),
            _ => self.max_expansions = Some(count(name, value.number(name)?)?),
        }
        Ok(())
    }
}

/// The settings of a [`Spread`], each named after its method there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct SpreadOptions {
    pub unit_size: Option<u32>,
    pub max_cost: Option<f64>,
    pub max_expansions: Option<u64>,
}

impl SpreadOptions {
    /// The movement range from `start`, whose budget is `max_cost`.
    pub fn range(&self, start: Point) -> Spread {
        self.apply(Spread::from_start(start))
    }

    /// The distance and flow field to the cheapest of `goals`.
    pub fn field(&self, goals: &[Point]) -> Spread {
        self.apply(Spread::to_goals(goals))
    }

    fn apply(&self, spread: Spread) -> Spread {
        let spread = self.unit_size.into_iter().fold(spread, Spread::unit_size);
        let spread = self.max_cost.into_iter().fold(spread, Spread::max_cost);
        self.max_expansions.into_iter().fold(spread, Spread::max_expansions)
    }
}

impl Options for SpreadOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        ["unit_size", "max_cost", "max_expansions"].into_iter()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "unit_size" => self.unit_size = Some(small_count(name, value)?),
            "max_cost" => self.max_cost = Some(value.number(name)?),
            _ => self.max_expansions = Some(count(name, value.number(name)?)?),
        }
        Ok(())
    }
}

fn small_count(name: &str, value: &Value) -> Result<u32> {
    Ok(count(name, value.number(name)?)?.try_into().unwrap_or(u32::MAX))
}
