use super::edges::Edges;
use super::portals::Portals;
use crate::Result;

/// The exceptions to a grid's pattern of steps.
#[derive(Debug, Default)]
pub(crate) struct Links {
    pub edges: Edges,
    pub portals: Portals,
}

pub(crate) static NO_LINKS: Links = Links { edges: Edges::NONE, portals: Portals::NONE };

impl Links {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { edges: self.edges.try_clone()?, portals: self.portals.try_clone()? })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.edges.is_empty() && self.portals.is_empty()
    }

    #[inline]
    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty()
    }

    #[inline]
    pub fn has_portals(&self) -> bool {
        !self.portals.is_empty()
    }

    /// Whether every edge and portal works both ways.
    #[inline]
    pub fn is_symmetric(&self) -> bool {
        self.edges.is_symmetric() && self.portals.is_symmetric()
    }

    pub fn memory(&self) -> usize {
        self.edges.memory() + self.portals.memory()
    }
}
