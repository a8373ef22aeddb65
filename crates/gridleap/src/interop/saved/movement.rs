//! The saved form of a way of moving.

use super::Form;
use crate::movement::{Choice, Pattern};
use crate::{Axis, Corners, Error, HexLayout, Movement, Offset, Point, Result, Up, Walker};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Movement", deny_unknown_fields)]
pub(super) struct SavedMovement {
    moves: Moves,
    #[serde(with = "SavedCorners")]
    corners: Corners,
    step_costs: Option<(f64, f64)>,
    step_size: f64,
}

/// One variant for each constructor of [`Movement`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Moves {
    Default,
    Four,
    Eight,
    Six,
    Eighteen,
    TwentySix,
    Hex(#[serde(with = "SavedLayout")] HexLayout),
    Staggered {
        #[serde(with = "SavedLayout")]
        layout: HexLayout,
        diagonals: bool,
    },
    Offsets(Vec<SavedOffset>),
    Alternating {
        #[serde(with = "SavedAxis")]
        axis: Axis,
        even: Vec<SavedOffset>,
        odd: Vec<SavedOffset>,
    },
    PerCell(Vec<Vec<SavedOffset>>),
    Walker {
        moves: WalkerMoves,
        height: u32,
        climb: u32,
        drop: u32,
        gap: u32,
        up: Option<SavedUp>,
        ladders: Vec<u8>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WalkerMoves {
    Default,
    Four,
    Eight,
}

#[derive(Serialize, Deserialize)]
struct SavedUp(#[serde(with = "UpNames")] Up);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Up", rename_all = "snake_case")]
enum UpNames {
    X,
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Offset", deny_unknown_fields)]
struct SavedOffset {
    delta: Delta,
    cost: Option<f64>,
    leap: bool,
    between: Option<[Point; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Delta {
    Xy([i32; 2]),
    Xyz([i32; 3]),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Corners", rename_all = "snake_case")]
enum SavedCorners {
    Avoid,
    Cut,
    Tunnel,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "HexLayout", rename_all = "snake_case")]
enum SavedLayout {
    OddR,
    EvenR,
    OddQ,
    EvenQ,
    Axial,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Axis", rename_all = "snake_case")]
enum SavedAxis {
    X,
    Y,
    Z,
}

impl Form<Movement> for SavedMovement {
    fn of(movement: &Movement) -> Result<Self> {
        let &Movement { ref pattern, corners, step_costs, step_size, ref walker } = movement;
        let list = |offsets: &Vec<Offset>| offsets.iter().copied().map(SavedOffset::from).collect();
        let moves = match *pattern {
            Pattern::Neighbours { dimensions: None, .. } => Moves::Default,
            Pattern::Neighbours { dimensions: Some(2), axes: 1 } => Moves::Four,
            Pattern::Neighbours { dimensions: Some(2), .. } => Moves::Eight,
            Pattern::Neighbours { axes: 1, .. } => Moves::Six,
            Pattern::Neighbours { axes: 2, .. } => Moves::Eighteen,
            Pattern::Neighbours { .. } => Moves::TwentySix,
            Pattern::Hex(layout) => Moves::Hex(layout),
            Pattern::Diamonds { layout, diagonals } => Moves::Staggered { layout, diagonals },
            Pattern::Lists(ref lists, Choice::Fixed) => Moves::Offsets(list(&lists[0])),
            Pattern::Lists(ref lists, Choice::Parity(axis)) => {
                Moves::Alternating { axis, even: list(&lists[0]), odd: list(&lists[1]) }
            }
            Pattern::Lists(ref lists, Choice::Callback) => Moves::PerCell(lists.iter().map(list).collect()),
        };
        let Some(Walker { height, climb, drop, gap, up, ladders }) = walker.clone() else {
            return Ok(Self { moves, corners, step_costs, step_size });
        };
        let moves = match moves {
            Moves::Default => WalkerMoves::Default,
            Moves::Four => WalkerMoves::Four,
            Moves::Eight => WalkerMoves::Eight,
            _ => return Err(Error::conflict("a walker", "moves other than 4 or 8")),
        };
        let moves = Moves::Walker { moves, height, climb, drop, gap, up: up.map(SavedUp), ladders };
        Ok(Self { moves, corners, step_costs, step_size })
    }

    fn open(self) -> Result<Movement> {
        let Self { moves, corners, step_costs, step_size } = self;
        let Movement { pattern, walker, .. } = match moves {
            Moves::Default => Movement::default(),
            Moves::Four => Movement::four(),
            Moves::Eight => Movement::eight(),
            Moves::Six => Movement::six(),
            Moves::Eighteen => Movement::eighteen(),
            Moves::TwentySix => Movement::twenty_six(),
            Moves::Hex(layout) => Movement::hex(layout),
            Moves::Staggered { layout, diagonals } => Movement::staggered(layout, diagonals),
            Moves::Offsets(offsets) => Movement::offsets(offsets),
            Moves::Alternating { axis, even, odd } => Movement::alternating(axis, even, odd),
            Moves::PerCell(lists) => Movement::per_cell(lists),
            Moves::Walker { moves, height, climb, drop, gap, up, ladders } => match moves {
                WalkerMoves::Default => Movement::default(),
                WalkerMoves::Four => Movement::four(),
                WalkerMoves::Eight => Movement::eight(),
            }
            .walker(Walker { height, climb, drop, gap, up: up.map(|up| up.0), ladders }),
        };
        Ok(Movement { pattern, corners, step_costs, step_size, walker })
    }
}

impl From<Offset> for SavedOffset {
    fn from(Offset { delta, dimensions, cost, leap, flanks }: Offset) -> Self {
        let delta = if dimensions == 2 { Delta::Xy([delta.x, delta.y]) } else { Delta::Xyz(delta.into()) };
        Self { delta, cost, leap, between: flanks }
    }
}

impl From<SavedOffset> for Offset {
    fn from(SavedOffset { delta, cost, leap, between }: SavedOffset) -> Self {
        let plain = match delta {
            Delta::Xy(delta) => Self::from(delta),
            Delta::Xyz(delta) => Self::from(delta),
        };
        let offset = Self { cost, leap, ..plain };
        between.map_or(offset, |[flank, other_flank]| offset.between(flank, other_flank))
    }
}
