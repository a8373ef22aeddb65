//! The colours of every drawing.

pub type Rgb = [u8; 3];

pub const PAPER: Rgb = [255, 255, 255];
pub const FLOOR: Rgb = [244, 241, 232];
pub const WALL: Rgb = [52, 58, 74];
pub const PATH: Rgb = [222, 60, 46];
pub const START: Rgb = [20, 140, 80];
pub const GOAL: Rgb = [36, 92, 220];
pub const PORTAL: Rgb = [150, 70, 200];
const CHEAP: Rgb = [196, 228, 244];
const DEAR: Rgb = [150, 118, 62];
const LOWLAND: Rgb = [128, 168, 124];
const HEAT: [Rgb; 3] = [[255, 226, 110], [120, 206, 164], [118, 140, 216]];

/// What a cell looks like.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    /// Open ground of this cost.
    Ground(f64),
    /// A wall at 1. Less is a thinner depth of voxels, seen through.
    Solid(f64),
    /// Within a range or field: 0 at its source, 1 at its far end.
    Reached(f64),
    /// Ground seen from above: its level, and how high that is from 0 to 1.
    Height(i32, f64),
}

impl Tone {
    pub fn colour(self) -> Rgb {
        match self {
            Self::Ground(1.0) => FLOOR,
            Self::Ground(cost) if cost < 1.0 => mix(FLOOR, CHEAP, 1.5 - cost),
            Self::Ground(cost) => mix(FLOOR, DEAR, 1.1 - cost.sqrt().recip()),
            Self::Solid(depth) => mix(FLOOR, WALL, depth),
            Self::Height(_, high) => mix(LOWLAND, FLOOR, high),
            Self::Reached(far) if far < 0.5 => mix(HEAT[0], HEAT[1], far * 2.0),
            Self::Reached(far) => mix(HEAT[1], HEAT[2], far * 2.0 - 1.0),
        }
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Ground(1.0) => '.',
            Self::Ground(cost) if cost < 1.0 => '_',
            Self::Ground(_) => '~',
            Self::Solid(0.6..) => '#',
            Self::Solid(0.2..) => ':',
            Self::Solid(_) => '.',
            Self::Reached(_) => 'o',
            Self::Height(level, _) => char::from(b'0' + (level.unsigned_abs() % 10) as u8),
        }
    }
}

/// `from` at 0 and `to` at 1.
pub fn mix(from: Rgb, to: Rgb, part: f64) -> Rgb {
    let part = part.clamp(0.0, 1.0);
    [0, 1, 2].map(|i| (f64::from(from[i]) * (1.0 - part) + f64::from(to[i]) * part + 0.5) as u8)
}

pub fn average(colours: impl Iterator<Item = Rgb>) -> Rgb {
    let (mut sum, mut count) = ([0u32; 3], 0);
    for colour in colours {
        sum = [0, 1, 2].map(|i| sum[i] + u32::from(colour[i]));
        count += 1;
    }
    sum.map(|total| (total / count.max(1)) as u8)
}
