//! The corner rule. It takes a diagonal step as single-axis moves, in one order or in every order.

use crate::Point;

/// When a diagonal step may pass walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    /// Every cell in the box that the step spans must be open.
    #[default]
    Avoid,
    /// The step must be possible as single-axis moves in at least one order.
    Cut,
    /// Only the landing cell counts.
    Tunnel,
}

impl Corners {
    /// Whether a wall beside a step blocks the orders of moves that lead through it.
    #[inline(always)]
    pub(crate) fn minds_walls(self) -> bool {
        self != Self::Tunnel
    }

    #[inline(always)]
    fn needs_every_order(self) -> bool {
        self == Self::Avoid
    }

    /// Whether a step is allowed, given whether each order of moves is. It asks about as few as it can.
    #[inline(always)]
    pub(crate) fn allows_orders(self, mut orders: impl Iterator<Item = bool>) -> bool {
        if self.needs_every_order() { orders.all(|works| works) } else { orders.any(|works| works) }
    }

    /// The same for 64 steps at once, where only the two cells beside each step can be in the way.
    #[inline(always)]
    pub(crate) fn allows_between(self, flank: u64, other_flank: u64) -> u64 {
        match self.minds_walls() {
            true if self.needs_every_order() => flank & other_flank,
            true => flank | other_flank,
            false => !0,
        }
    }

    /// Whether a step to a touching cell is allowed. `can_move` judges one single-axis move, and is
    /// told whether a wall where that lands would be in the way.
    pub(crate) fn allows(self, from: Point, to: Point, can_move: &mut impl FnMut(Point, Point, bool) -> bool) -> bool {
        let begins_well = |axis: usize| {
            let mut next = from;
            next[axis] = to[axis];
            can_move(from, next, next != to && self.minds_walls()) && self.allows(next, to, can_move)
        };
        from == to || self.allows_orders((0..3).filter(|&axis| from[axis] != to[axis]).map(begins_well))
    }
}
