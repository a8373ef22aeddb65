use crate::path::GridleapPath;
use crate::values::vector_or_null;
use godot::prelude::*;
use gridleap::Outcome;
use gridleap_host::Named;

/// The answer to a search.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapOutcome {
    /// "found", "nearest", "unreachable" or "limit".
    #[var(no_set)]
    status: GString,
    /// The path if the status is "found" or "nearest", and otherwise `null`.
    #[var(no_set)]
    path: Option<Gd<GridleapPath>>,
    /// When a limit ends a search with `nearest`, the way to the closest cell seen.
    #[var(no_set)]
    partial: Option<Gd<GridleapPath>>,
    /// The cost of the path, or `INF` if there is none.
    #[var(no_set)]
    cost: f64,
    /// The goal that was reached, or `null`.
    #[var(no_set)]
    goal: Variant,
    /// With `points_per_round`, how many rounds the path takes; otherwise 0.
    #[var(no_set)]
    rounds: i64,
    /// Why no goal was reached: "goal-blocked", "cut-off", "no-goals", "max-expansions", "max-cost" or "max-steps".
    /// It is empty if one was.
    #[var(no_set)]
    reason: GString,
    /// The reason in words.
    #[var(no_set)]
    explanation: GString,
    /// Whether the algorithm and heuristic promise that no path of steps is cheaper.
    #[var(no_set)]
    shortest: bool,
    /// How many nodes were expanded.
    #[var(no_set)]
    expanded: i64,
    /// The name of the engine that answered.
    #[var(no_set)]
    engine: GString,
}

impl GridleapOutcome {
    pub fn wrap(outcome: Outcome, dimensions: usize) -> Gd<Self> {
        Gd::from_object(Self {
            status: outcome.status.name().into(),
            cost: outcome.path.as_ref().map_or(f64::INFINITY, |path| path.cost()),
            path: outcome.path.map(GridleapPath::wrap),
            partial: outcome.partial.map(GridleapPath::wrap),
            goal: vector_or_null(outcome.goal, dimensions),
            rounds: outcome.rounds.unwrap_or(0) as i64,
            reason: outcome.reason.map(|reason| reason.name().into()).unwrap_or_default(),
            explanation: outcome.reason.map(|reason| GString::from(&reason.to_string())).unwrap_or_default(),
            shortest: outcome.shortest,
            expanded: outcome.expanded as i64,
            engine: outcome.engine.name().into(),
        })
    }
}
