//! The manual's table of combinations that are errors.

use crate::judge::{Ask, GoalForm};
use crate::model::{Model, Moves};
use gridleap::{Algorithm, Heuristic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Never,
    /// Only if the search meets what it cannot honour.
    IfMet,
    Always,
}

pub fn refusal(model: &Model, ask: &Ask, in_world: bool) -> Refusal {
    let costs = || model.cells.iter().flatten().copied();
    let (has_terrain, has_step_size) = (costs().any(|cost| cost != 1.0), model.step != (1, 1));
    let has_extra_costs = model.extra.values().any(|&cost| cost > 0.0);
    let named = ask.heuristic != Heuristic::Auto;
    let refuses_lines = has_step_size || model.ruled || matches!(model.moves, Moves::Lists(_) | Moves::Staggered(..));
    let (always, if_met) = match ask.algorithm {
        Algorithm::JumpPoint => {
            let diagonal_suits = model.step_costs.is_none_or(|(one, two)| (one..=2.0 * one).contains(&two));
            let moves_suit = model.moves == Moves::Touching(1) || model.moves == Moves::Touching(2) && diagonal_suits;
            // A world tells only its cheapest cost in advance.
            let shows_terrain =
                if in_world { costs().reduce(f64::min).is_some_and(|least| least != 1.0) } else { has_terrain };
            let is_one_way = model.barred.iter().any(|&(a, b)| !model.barred.contains(&(b, a)))
                || model.portals.keys().any(|&(a, b)| !model.portals.contains_key(&(b, a)));
            let may_run_out = ask.nearest
                && (!model.avoid.is_empty()
                    || (in_world || is_one_way || ask.exhaustive)
                        && !ask.has_arrived(model, model.position(ask.start)));
            let has_room = !model.floors || model.size[0].min(model.size[1]) >= 8;
            let lists_goals = ask.form != GoalForm::Function && !ask.in_sight && !(in_world && has_extra_costs);
            let suits = moves_suit
                && model.axes() == 2
                && has_room
                && lists_goals
                && !has_step_size
                && !model.ruled
                && ask.max_steps.is_none();
            (!suits || shows_terrain || may_run_out, has_terrain)
        }
        Algorithm::BreadthFirst | Algorithm::DepthFirst => {
            let counts_depth = ask.algorithm == Algorithm::DepthFirst && ask.max_steps.is_some();
            (
                has_terrain && !in_world || has_extra_costs || named || ask.max_cost.is_some() || counts_depth,
                has_terrain || model.ruled,
            )
        }
        Algorithm::Dijkstra => (named, false),
        Algorithm::ThetaStar => (refuses_lines || ask.max_steps.is_some(), false),
        _ => (false, false),
    };
    let refuses_function = ask.form == GoalForm::Function && (ask.nearest || named || model.step.0 > 1);
    let refuses_sight = ask.in_sight && matches!(model.moves, Moves::Staggered(..));
    match (always || refuses_function || refuses_sight || ask.smooth && refuses_lines, if_met) {
        (true, _) => Refusal::Always,
        (_, true) => Refusal::IfMet,
        _ => Refusal::Never,
    }
}
