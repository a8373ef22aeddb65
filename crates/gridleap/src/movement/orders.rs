//! A diagonal step taken as single-axis moves, which is what the corner rules speak of.

use crate::Point;

/// Where one single-axis move from `from` towards the touching cell `to` can land.
#[inline]
fn first_moves(from: Point, to: Point) -> impl Iterator<Item = Point> {
    (0..3).filter(move |&axis| from[axis] != to[axis]).map(move |axis| {
        let mut next = from;
        next[axis] = to[axis];
        next
    })
}

/// Whether `can_move` allows all the single-axis moves of at least one order.
pub(crate) fn any_order(from: Point, to: Point, can_move: &mut impl FnMut(Point, Point) -> bool) -> bool {
    from == to || first_moves(from, to).any(|next| can_move(from, next) && any_order(next, to, can_move))
}

/// Whether `can_move` allows all the single-axis moves of every order.
pub(crate) fn every_order(from: Point, to: Point, can_move: &mut impl FnMut(Point, Point) -> bool) -> bool {
    first_moves(from, to).all(|next| can_move(from, next) && every_order(next, to, can_move))
}
