use crate::grid::Bits;
use crate::memory::{self, TryGrow, bytes_of};
use crate::{Cell, Error, Result};

/// The cells of one chunk of a [`World`](crate::World), in the order in which x varies fastest, and then y.
#[derive(Debug)]
pub struct Chunk {
    len: usize,
    open: Bits,
    /// Empty while every open cell costs 1, and it may be short after that.
    costs: Vec<f64>,
    /// Empty while every cell is of kind 0.
    kinds: Vec<u8>,
}

impl Chunk {
    /// Takes whether each cell is open, or what it costs.
    pub fn new(cells: impl IntoIterator<Item: Into<Cell>>) -> Result<Self> {
        let mut chunk = Self { len: 0, open: Bits::default(), costs: Vec::new(), kinds: Vec::new() };
        for cell in cells {
            if !chunk.open.holds(chunk.len) {
                chunk.open.grow((2 * chunk.len).max(512))?;
            }
            let cost = cell.into().cost();
            chunk.open.flip_if(chunk.len, cost.is_some());
            if let Some(cost) = cost.filter(|&cost| cost != 1.0) {
                chunk.costs.try_resize(chunk.len, 1.0)?;
                chunk.costs.try_push(cost)?;
            }
            chunk.len += 1;
        }
        Ok(chunk)
    }

    /// The chunk with a kind for each cell, in the same order.
    pub fn with_kinds(self, kinds: &[u8]) -> Result<Self> {
        if kinds.len() != self.len {
            return Err(Error::invalid(format!("a chunk of {} cells was given {} kinds", self.len, kinds.len())));
        }
        Ok(Self {
            kinds: if kinds.iter().all(|&kind| kind == 0) { Vec::new() } else { memory::copied(kinds)? },
            ..self
        })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn cost(&self, index: usize) -> Option<f64> {
        self.open.get(index).then(|| self.costs.get(index).copied().unwrap_or(1.0))
    }

    #[inline]
    pub(super) fn kind(&self, index: usize) -> u8 {
        self.kinds.get(index).copied().unwrap_or(0)
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + self.open.memory() + bytes_of(&self.costs) + bytes_of(&self.kinds)
    }
}
