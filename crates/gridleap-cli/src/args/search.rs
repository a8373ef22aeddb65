use super::named;
use gridleap::{Algorithm, Heuristic, Point, Query};
use gridleap_host::QueryOptions;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Searching")]
pub struct SearchArgs {
    /// How to search [default: auto, the fastest that finds a shortest path]
    #[arg(long, ignore_case = true, value_parser = named::<Algorithm>())]
    pub algorithm: Option<Algorithm>,
    /// The estimate [default: auto, the tightest that never overestimates]
    #[arg(long, ignore_case = true, value_parser = named::<Heuristic>())]
    pub heuristic: Option<Heuristic>,
    /// If no goal can be reached, go as near to one as possible
    #[arg(long)]
    pub nearest: bool,
    /// Stop within this straight-line distance of a goal
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0, allow_negative_numbers = true)]
    pub within: f64,
    /// The side of the unit, which is placed by its top left cell
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    pub size: u32,
    /// Straighten the path into lines at any angle
    #[arg(long)]
    smooth: bool,
    /// Give up after expanding this many nodes
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Accept no path that costs more than this
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Accept no path of more steps than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_steps: Option<u32>,
}

impl SearchArgs {
    pub fn query(&self, start: Point, goals: &[Point]) -> Query {
        let options = QueryOptions {
            algorithm: self.algorithm.unwrap_or_default(),
            heuristic: self.heuristic.unwrap_or_default(),
            nearest: self.nearest,
            within: self.within,
            unit_size: Some(self.size),
            smooth: self.smooth,
            exhaustive: false,
            threads: 0,
            max_expansions: self.limit,
            max_cost: self.max_cost,
            max_steps: self.max_steps,
        };
        options.query(start, goals)
    }
}
