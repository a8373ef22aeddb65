//! A copy of the map's legal steps, laid out for quick reading. Only the library's `Survey` judges a step.

mod board;
mod body;
mod graph;

pub use board::{Board, NOWHERE, Node};
pub use graph::{Graph, Moves, crossings, each};

use crate::limits::MAX_PROFILES;
use gridleap::{Checkpoint, Error, ErrorKind, Map, Profile, Result};

/// The board, with a graph on it for each profile.
#[derive(Debug)]
pub struct Roads {
    pub board: Board,
    pub graphs: Vec<Graph>,
    /// Counts the times that the graphs have caught up with edits.
    pub revision: u64,
    checkpoint: Checkpoint,
}

impl Roads {
    pub fn new(map: &Map, profile: &Profile) -> Result<Self> {
        let mut roads = Self { board: Board::new(map)?, graphs: vec![], revision: 0, checkpoint: map.checkpoint() };
        roads.add_graph(map, profile).map(|_| roads)
    }

    /// The number of a new graph.
    pub fn add_graph(&mut self, map: &Map, profile: &Profile) -> Result<u8> {
        if self.graphs.len() == MAX_PROFILES {
            return Err(Error::new(ErrorKind::TooLarge, format!("a crowd is limited to {MAX_PROFILES} profiles")));
        }
        self.graphs.push(Graph::new(&mut self.board, map, profile)?);
        Ok((self.graphs.len() - 1) as u8)
    }

    #[inline]
    pub fn graph(&self, number: u8) -> &Graph {
        &self.graphs[usize::from(number)]
    }

    #[inline]
    pub fn has_large_units(&self) -> bool {
        self.graphs.iter().any(|graph| !graph.is_one_cell)
    }

    /// Takes in the map's edits, and tells whether there were any. The first graph takes on the map's own
    /// way of moving if it `follows_map`.
    pub fn catch_up(&mut self, map: &Map, follows_map: bool) -> Result<bool> {
        if self.checkpoint == map.checkpoint() {
            return Ok(false);
        }
        self.checkpoint.expect_map(map, "the crowd")?;
        self.board.expect_shape_of(map)?;
        self.revision += 1;
        if follows_map && self.graphs[0].profile != map.profile() {
            self.graphs[0] = Graph::new(&mut self.board, map, &map.profile())?;
        }
        self.graphs.iter_mut().try_for_each(|graph| graph.catch_up(&mut self.board, map, self.checkpoint))?;
        self.checkpoint = map.checkpoint();
        Ok(true)
    }
}
