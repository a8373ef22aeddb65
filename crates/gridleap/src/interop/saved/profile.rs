//! The saved forms of a profile and its footprint.

use super::Form;
use crate::profile::Shape;
use crate::{Footprint, Map, Movement, Point, Profile, Result};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Profile", deny_unknown_fields)]
pub(super) struct SavedProfile {
    /// Those of the maps that it is for, which need not be those of its moves.
    dimensions: u8,
    movement: Movement,
    footprint: Footprint,
    kind_costs: Vec<(u8, Option<f64>)>,
}

impl Form<Profile> for SavedProfile {
    fn of(profile: &Profile) -> Result<Self> {
        Ok(Self {
            dimensions: profile.dimensions as u8,
            movement: profile.movement().clone(),
            footprint: profile.footprint().clone(),
            kind_costs: profile.kind_costs().collect(),
        })
    }

    fn open(self) -> Result<Profile> {
        // A profile begins as a map's, and suits every map with as many axes.
        let plain = Map::open(vec![1; self.dimensions.into()])?.profile();
        let profile = plain.with_movement(self.movement)?.with_footprint(self.footprint)?;
        self.kind_costs.into_iter().try_fold(profile, |profile, (kind, factor)| profile.with_kind_cost(kind, factor))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Footprint", rename_all = "snake_case")]
pub(super) enum SavedFootprint {
    Square(u32),
    Cuboid([u32; 3]),
    Cells(Vec<Point>),
}

impl Form<Footprint> for SavedFootprint {
    fn of(footprint: &Footprint) -> Result<Self> {
        Ok(match &footprint.0 {
            Shape::Side(side) => Self::Square(*side),
            Shape::Sides(sides) => Self::Cuboid(*sides),
            Shape::Offsets(offsets) => Self::Cells(offsets.to_vec()),
        })
    }

    fn open(self) -> Result<Footprint> {
        let footprint = match self {
            Self::Square(side) => Footprint::square(side),
            Self::Cuboid([width, height, depth]) => Footprint::cuboid(width, height, depth),
            Self::Cells(offsets) => Footprint::cells(offsets),
        };
        footprint.check().map(|()| footprint)
    }
}
