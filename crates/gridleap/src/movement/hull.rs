//! The tightest linear bounds on what a set of moves needs to cover a distance.
//!
//! A vector `a` with `a · move <= cost` for every move proves that covering `d` costs at least
//! `a · d`. Such vectors form a polytope, and its corners are the only ones worth trying.

use super::vectors::{cross, dot};

type Vector = [f64; 3];

/// `normal · a <= limit`.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub normal: Vector,
    pub limit: f64,
}

/// Finding corners takes time that grows with the fourth power of this.
const MOST_CONSTRAINTS: usize = 40;
const SLACK: f64 = 1e-9;

/// The corners of the polytope, or of a smaller one inside it when it has very many.
///
/// `cap` closes it in directions that no move can take. With `positive`, only the part with no
/// negative coordinate is wanted.
#[inline(never)]
pub(super) fn corners(moves: &[Constraint], dimensions: usize, cap: f64, positive: bool) -> Vec<Vector> {
    let mut active = Vec::new();
    for axis in 0..3 {
        let limit = if axis < dimensions { cap } else { 0.0 };
        let normal = |sign: f64| std::array::from_fn(|i| if i == axis { sign } else { 0.0 });
        active.push(Constraint { normal: normal(1.0), limit });
        active.push(Constraint { normal: normal(-1.0), limit: if positive { 0.0 } else { limit } });
    }
    let excess = |step: &Constraint, corner: Vector| dot(step.normal, corner) / step.limit;
    let worst_for = |corner: Vector| {
        let excesses = moves.iter().map(|step| (excess(step, corner), *step));
        excesses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(excess, _)| *excess > 1.0)
    };
    loop {
        let corners = intersections(&active);
        let worst = corners.iter().filter_map(|&corner| worst_for(corner)).max_by(|a, b| a.0.total_cmp(&b.0));
        match worst {
            Some((excess, step)) if excess > 1.0 + 10.0 * SLACK && active.len() < MOST_CONSTRAINTS => active.push(step),
            _ => {
                let shrink = |corner: Vector| corner.map(|a| a / worst_for(corner).map_or(1.0, |worst| worst.0));
                return corners.into_iter().map(shrink).collect();
            }
        }
    }
}

/// A corner in whole numbers, drawn in if rounding would put it outside the polytope.
pub(super) fn round(corner: Vector, moves: &[Constraint]) -> [i64; 3] {
    let mut rounded = corner.map(|a| (a + a.signum() * 1e-3).trunc());
    if moves.iter().any(|step| dot(step.normal, rounded) > step.limit) {
        let most_error = |step: &Constraint| step.normal.iter().map(|a| a.abs()).sum::<f64>() / step.limit;
        let shrink = (1.0 - moves.iter().map(most_error).fold(0.0, f64::max)).max(0.0);
        rounded = corner.map(|a| a * shrink);
    }
    rounded.map(|a| a as i64)
}

/// Every point where three of the constraints meet and none is broken.
fn intersections(constraints: &[Constraint]) -> Vec<Vector> {
    let mut found: Vec<Vector> = Vec::new();
    for (i, a) in constraints.iter().enumerate() {
        for (j, b) in constraints[..i].iter().enumerate() {
            for c in &constraints[..j] {
                let [bc, ca, ab] = [(b, c), (c, a), (a, b)].map(|(p, q)| cross(p.normal, q.normal));
                let volume = dot(a.normal, bc);
                if volume == 0.0 {
                    continue;
                }
                let point = [0, 1, 2].map(|k| (a.limit * bc[k] + b.limit * ca[k] + c.limit * ab[k]) / volume);
                let slack = SLACK * dot(point, point).sqrt();
                let holds = |side: &Constraint| dot(side.normal, point) <= side.limit * (1.0 + SLACK) + slack;
                let same = |other: &Vector| (0..3).all(|k| (other[k] - point[k]).abs() <= slack);
                if constraints.iter().all(holds) && !found.iter().any(same) {
                    found.push(point);
                }
            }
        }
    }
    found
}
