//! What the terminal and the GIF say about a show.

use super::show::Show;
use crate::output::{Coordinates, counted};
use gridleap::{Algorithm, Reason, Status};

pub fn algorithm(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Auto => "Automatic",
        Algorithm::AStar => "A*",
        Algorithm::Dijkstra => "Dijkstra",
        Algorithm::BreadthFirst => "Breadth-first",
        Algorithm::DepthFirst => "Depth-first",
        Algorithm::JumpPoint => "Jump Point Search",
        Algorithm::ThetaStar => "Theta*",
    }
}

pub fn status(show: &Show) -> String {
    let outcome = &show.rehearsal.outcome;
    let route =
        show.rehearsal.path().map(|path| format!("cost {}, {}", cost(path.cost()), counted(path.steps(), "step")));
    match (outcome.status, outcome.reason, route.unwrap_or_default()) {
        _ if !show.is_searched() => "Searching".into(),
        (_, None, route) if outcome.shortest => format!("Found: {route}"),
        (_, None, route) => format!("Found: {route}; may not be shortest"),
        (Status::Nearest, _, route) => format!("No path; nearest approach: {route}"),
        (Status::Limit, Some(reason), _) => format!("Stopped: {reason}"),
        (_, Some(Reason::CutOff), _) => "No path: the search ran out of open nodes".into(),
        (_, Some(reason), _) => format!("No path: {reason}"),
    }
}

/// The current node's cell, and its F, G and H.
pub fn node(show: &Show) -> Option<(Coordinates, [f64; 3])> {
    show.current.map(|node| {
        // Adding the rounded parts keeps the sum on screen true.
        let [g, h] = [node.g, node.h].map(cost);
        (Coordinates::on(show.rehearsal.stage.level.map(), node.at), [cost(g + h), g, h])
    })
}

fn cost(cost: f64) -> f64 {
    (cost * 100.0).round() / 100.0
}
