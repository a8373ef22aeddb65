use super::{Frame, Links};
use crate::moves::Rules;
use crate::space::Geometry;
use std::sync::Arc;

/// Everything about a map except its cells and what is derived from them.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub frame: Frame,
    pub geometry: Geometry,
    pub rules: Arc<Rules>,
    pub links: Links,
}
