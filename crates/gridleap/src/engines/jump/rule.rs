//! Where a shortest path on squares has to turn (Harabor and Grastien's jump points).
//!
//! Between turns a path follows a *sweep*: some steps along the sweep's spine, then some along one
//! of its two rays. With 8-way moves the spines are the diagonals and the rays their two parts.
//! With 4-way moves the spines run up and down, and the rays left and right.

use crate::movement::MoveSet;
use crate::{Corners, Point};
use std::sync::LazyLock;

pub(crate) type Direction = (i32, i32);

/// The straight directions, then the diagonal ones.
pub(crate) const DIRECTIONS: [Direction; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// The place in [`DIRECTIONS`] of a single step.
#[inline]
pub(crate) fn direction_of(step: Point) -> u8 {
    [7, 3, 6, 1, 0, 0, 5, 2, 4][(4 + 3 * step.y + step.x) as usize]
}

/// A spine and two rays, as indices into [`DIRECTIONS`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sweep {
    pub spine: usize,
    pub rays: [usize; 2],
}

impl Sweep {
    /// How many steps along the spine, and then along which ray and how far, cover `dx, dy`.
    #[inline]
    pub fn split(&self, dx: i32, dy: i32) -> Option<(i32, usize, i32)> {
        let (sx, sy) = DIRECTIONS[self.spine];
        let (across, along) = (dx * sx, dy * sy);
        if across | along < 0 {
            None
        } else if sx == 0 {
            Some((along, usize::from(dx < 0), dx.abs()))
        } else {
            Some((across.min(along), usize::from(along > across), (across - along).abs()))
        }
    }
}

/// The moves that jumping can serve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JumpRule {
    Four,
    Eight(Corners),
}

/// By the direction of arrival and a 3 x 3 window of open cells, the sweeps to go on with.
pub(crate) type TurnTable = [[u8; 512]; 8];

impl JumpRule {
    /// The rule for these moves, unless detours can be cheaper than diagonals or zig-zags than lines.
    pub fn of(move_set: &MoveSet) -> Option<Self> {
        match move_set.neighbour_costs.filter(|_| move_set.dimensions == 2 && move_set.is_standard())? {
            [_, None, _] => Some(Self::Four),
            [Some(one), Some(two), _] if one < two && two < 2 * one => Some(Self::Eight(move_set.corners)),
            _ => None,
        }
    }

    #[inline]
    pub fn sweeps(self) -> &'static [Sweep] {
        match self {
            Self::Four => &[Sweep { spine: 2, rays: [0, 1] }, Sweep { spine: 3, rays: [0, 1] }],
            Self::Eight(_) => &[
                Sweep { spine: 4, rays: [0, 2] },
                Sweep { spine: 5, rays: [1, 2] },
                Sweep { spine: 6, rays: [0, 3] },
                Sweep { spine: 7, rays: [1, 3] },
            ],
        }
    }

    /// The steps along the spine and along a ray of the sweep that covers `delta`.
    #[inline(always)]
    pub fn steps(self, delta: Point) -> (u32, u32) {
        let (x, y) = (delta.x.unsigned_abs(), delta.y.unsigned_abs());
        if self == Self::Four { (y, x) } else { (x.min(y), x.abs_diff(y)) }
    }

    /// Where the sweep from one cell to another leaves its spine.
    #[inline(always)]
    pub fn turn(self, from: Point, to: Point) -> Point {
        let steps = self.steps(to - from).0 as i32;
        let across = if self == Self::Four { 0 } else { steps };
        Point::new(
            from.x + if to.x < from.x { -across } else { across },
            from.y + if to.y < from.y { -steps } else { steps },
            0,
        )
    }

    /// Whether a spine can hold a jump point, rather than only end at a wall.
    #[inline]
    pub fn spines_turn(self) -> bool {
        matches!(self, Self::Eight(Corners::Cut | Corners::Tunnel))
    }

    /// The cells from which a step along `spine` is legal. Like the functions below, this works on
    /// 64 cells at once: `open(dx, dy)` has a bit for each, set if the cell at that offset is open.
    #[inline(always)]
    pub fn can_step(self, (dx, dy): Direction, open: impl Fn(i32, i32) -> u64) -> u64 {
        match self {
            Self::Four => open(dx, dy),
            Self::Eight(corners) => open(dx, dy) & corners.allows_between(open(dx, 0), open(0, dy)),
        }
    }

    /// The cells at which a path that arrives along `arrival` may have to take up the sweep along
    /// `spine`, because a wall kept it from doing so sooner.
    #[inline(always)]
    fn forced(self, arrival: Direction, spine: Direction, open: impl Fn(i32, i32) -> u64) -> u64 {
        let ((ax, ay), (sx, sy)) = (arrival, spine);
        let ahead = ax * sx + ay * sy;
        let straight = ax == 0 || ay == 0;
        let past_a_corner = |x: i32, y: i32| open(x, y) & !open(x - ax, y - ay);
        let round_a_wall = |x: i32, y: i32| !open(x, y) & self.can_step(spine, &open);
        match self {
            Self::Four if ahead == 0 => past_a_corner(sx, sy),
            Self::Eight(Corners::Avoid) if ahead == 1 => past_a_corner(sx - ax, sy - ay),
            Self::Four | Self::Eight(Corners::Avoid) => 0,
            Self::Eight(_) if ahead == 1 => round_a_wall(sx - ax, sy - ay),
            Self::Eight(_) if ahead == 0 && !straight => round_a_wall((sx - ax) / 2, (sy - ay) / 2),
            Self::Eight(_) => 0,
        }
    }

    /// The cells that are jump points for a path that arrives along `arrival`.
    #[inline(always)]
    pub fn jump_points(self, arrival: Direction, open: impl Fn(i32, i32) -> u64) -> u64 {
        let mut turns = 0;
        for sweep in self.sweeps() {
            turns |= self.forced(arrival, DIRECTIONS[sweep.spine], &open);
        }
        turns & open(0, 0)
    }

    pub fn turn_table(self) -> &'static TurnTable {
        static TABLES: [LazyLock<TurnTable>; 4] = [
            LazyLock::new(|| JumpRule::Four.tabulate()),
            LazyLock::new(|| JumpRule::Eight(Corners::Avoid).tabulate()),
            LazyLock::new(|| JumpRule::Eight(Corners::Cut).tabulate()),
            LazyLock::new(|| JumpRule::Eight(Corners::Tunnel).tabulate()),
        ];
        match self {
            Self::Four => &TABLES[0],
            Self::Eight(corners) => &TABLES[1 + corners as usize],
        }
    }

    fn tabulate(self) -> TurnTable {
        std::array::from_fn(|arrival| {
            std::array::from_fn(|window| {
                let wanted = |sweep: &Sweep| {
                    let forced = self.forced(DIRECTIONS[arrival], DIRECTIONS[sweep.spine], cells_of(window));
                    sweep.spine == arrival || forced & 1 == 1
                };
                self.sweeps().iter().rev().fold(0, |set, sweep| set << 1 | u8::from(wanted(sweep)))
            })
        })
    }
}

/// Reads a 3 x 3 window, packed row by row, as the lowest bit of each word.
#[inline(always)]
pub(crate) fn cells_of(window: usize) -> impl Fn(i32, i32) -> u64 {
    move |dx, dy| (window >> (4 + 3 * dy + dx)) as u64
}
