use clap::ValueEnum;
use gridleap::{Algorithm, Heuristic, Point, Query};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Searching")]
pub struct SearchArgs {
    /// [default: auto, the fastest that finds a shortest path]
    #[arg(long, ignore_case = true)]
    algorithm: Option<AlgorithmName>,
    /// [default: auto, the tightest that never overestimates]
    #[arg(long, ignore_case = true)]
    heuristic: Option<HeuristicName>,
    /// If no goal can be reached, go as near to one as possible
    #[arg(long)]
    nearest: bool,
    /// Stop within this straight-line distance of a goal
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0, allow_negative_numbers = true)]
    pub within: f64,
    /// The side of the unit, which is placed by its top left cell
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub size: u32,
    /// Straighten the path into lines at any angle
    #[arg(long)]
    smooth: bool,
    /// Give up after expanding this many nodes
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Accept no path that costs more than this
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Accept no path of more steps than this
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum AlgorithmName {
    Auto,
    Astar,
    Dijkstra,
    Bfs,
    Dfs,
    Jps,
    Theta,
}

#[derive(Clone, Copy, ValueEnum)]
enum HeuristicName {
    Auto,
    Manhattan,
    Euclidean,
    Chebyshev,
    Octile,
}

impl SearchArgs {
    /// The algorithm, if one was named.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.algorithm.map(|name| match name {
            AlgorithmName::Auto => Algorithm::Auto,
            AlgorithmName::Astar => Algorithm::AStar,
            AlgorithmName::Dijkstra => Algorithm::Dijkstra,
            AlgorithmName::Bfs => Algorithm::BreadthFirst,
            AlgorithmName::Dfs => Algorithm::DepthFirst,
            AlgorithmName::Jps => Algorithm::JumpPoint,
            AlgorithmName::Theta => Algorithm::ThetaStar,
        })
    }

    pub fn heuristic(&self) -> Heuristic {
        match self.heuristic {
            None | Some(HeuristicName::Auto) => Heuristic::Auto,
            Some(HeuristicName::Manhattan) => Heuristic::Manhattan,
            Some(HeuristicName::Euclidean) => Heuristic::Euclidean,
            Some(HeuristicName::Chebyshev) => Heuristic::Chebyshev,
            Some(HeuristicName::Octile) => Heuristic::Octile,
        }
    }

    pub fn query(&self, start: Point, goals: &[Point]) -> Query {
        let mut query = match *goals {
            [goal] => Query::new(start, goal),
            _ => Query::to_any(start, goals),
        };
        if let Some(expansions) = self.limit {
            query = query.max_expansions(expansions);
        }
        if let Some(cost) = self.max_cost {
            query = query.max_cost(cost);
        }
        if let Some(steps) = self.max_steps {
            query = query.max_steps(steps);
        }
        query
            .algorithm(self.algorithm().unwrap_or_default())
            .heuristic(self.heuristic())
            .nearest(self.nearest)
            .within(self.within)
            .unit_size(self.size)
            .smooth(self.smooth)
    }
}
