use super::{Links, PaddedIndex};
use crate::geometry::Geometry;
use crate::movement::MoveSet;
use std::sync::Arc;

/// Everything about a map except its cells and what is derived from them.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub padded: PaddedIndex,
    pub geometry: Geometry,
    pub move_set: Arc<MoveSet>,
    pub links: Links,
}
