use crate::{Result, memory};

/// A cost for each cell. Nothing is allocated until one differs from 1.
#[derive(Debug, Default)]
pub(crate) struct Costs {
    /// Each cost's bits XOR those of 1, so that untouched memory reads as plain ground.
    bits: Vec<u64>,
}

const ONE: u64 = 1f64.to_bits();

impl Costs {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { bits: memory::copied(&self.bits)? })
    }

    /// Whether [`Self::allocate`] was called, so that some cost may differ from 1.
    #[inline]
    pub fn is_allocated(&self) -> bool {
        !self.bits.is_empty()
    }

    pub fn allocate(&mut self, len: usize) -> Result<()> {
        if !self.is_allocated() {
            self.bits = memory::zeroed(len)?;
        }
        Ok(())
    }

    /// 1 for a place past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> f64 {
        f64::from_bits(self.bits.get(index).map_or(ONE, |bits| bits ^ ONE))
    }

    /// The costs of cells along a row, which must be allocated.
    #[inline(always)]
    pub fn read_row(&self, first: usize, costs: &mut [f64]) {
        let bits = &self.bits[first..first + costs.len()];
        for (cost, bits) in costs.iter_mut().zip(bits) {
            *cost = f64::from_bits(bits ^ ONE);
        }
    }

    /// Sets a cost and tells whether that changed it. Any cost but 1 must be allocated.
    #[inline]
    pub fn set(&mut self, index: usize, cost: f64) -> bool {
        let differs = self.get(index) != cost;
        if differs {
            self.bits[index] = cost.to_bits() ^ ONE;
        }
        differs
    }

    pub fn memory(&self) -> usize {
        memory::bytes_of(&self.bits)
    }
}
