//! `AStarGrid2D`'s enums, with the same numbers.

use super::GridleapAStarGrid2D;
use godot::prelude::*;
// `#[constant]` cannot group constants into the enums that scripts use as types.
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use gridleap_host::{Error, Result};

macro_rules! enums {
    ($($name:ident $prefix:literal { $first:ident $first_label:literal, $($variant:ident $label:literal,)* })*) => {
        $(
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub enum $name {
                #[default]
                $first,
                $($variant,)*
            }

            impl $name {
                pub fn from_number(number: i64) -> Result<Self> {
                    let all = [Self::$first, $(Self::$variant),*];
                    let found = all.into_iter().find(|&choice| choice as i64 == number);
                    found.ok_or_else(|| Error::invalid(format!("{number} is not a {}", stringify!($name))))
                }
            }
        )*

        pub fn register_enums() {
            $(register(stringify!($name), $prefix, &[$first_label, $($label,)* "MAX"]);)*
        }
    };
}

enums! {
    Heuristic "HEURISTIC" {
        Euclidean "EUCLIDEAN",
        Manhattan "MANHATTAN",
        Octile "OCTILE",
        Chebyshev "CHEBYSHEV",
    }
    DiagonalMode "DIAGONAL_MODE" {
        Always "ALWAYS",
        Never "NEVER",
        AtLeastOneWalkable "AT_LEAST_ONE_WALKABLE",
        OnlyIfNoObstacles "ONLY_IF_NO_OBSTACLES",
    }
    CellShape "CELL_SHAPE" {
        Square "SQUARE",
        IsometricRight "ISOMETRIC_RIGHT",
        IsometricDown "ISOMETRIC_DOWN",
    }
}

fn register(name: &str, prefix: &str, labels: &[&str]) {
    let constant = |(number, label)| IntegerConstant::new::<usize>(&format!("{prefix}_{label}"), number);
    let kind = ConstantKind::Enum { name: name.into(), enumerators: labels.iter().enumerate().map(constant).collect() };
    ExportConstant::new(GridleapAStarGrid2D::class_id(), kind).register();
}

impl Heuristic {
    pub fn measure(self, from: Vector2i, to: Vector2i) -> f64 {
        let [across, down] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)].map(f64::from);
        match self {
            Self::Euclidean => (across * across + down * down).sqrt(),
            Self::Manhattan => across + down,
            Self::Octile => across.max(down) + (std::f64::consts::SQRT_2 - 1.0) * across.min(down),
            Self::Chebyshev => across.max(down),
        }
    }
}

impl CellShape {
    /// Where a point lies from the grid's offset.
    pub fn position(self, Vector2i { x, y }: Vector2i, cell_size: Vector2) -> Vector2 {
        let diamond =
            |across: i32, down: i32| cell_size / 2.0 + Vector2i::new(across, down).to_vector2() * (cell_size / 2.0);
        match self {
            Self::Square => Vector2i::new(x, y).to_vector2() * cell_size,
            Self::IsometricRight => diamond(x + y, y - x),
            Self::IsometricDown => diamond(x - y, x + y),
        }
    }
}
