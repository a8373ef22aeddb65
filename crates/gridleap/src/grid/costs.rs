use crate::{Result, memory};
use rustc_hash::FxHashMap;

/// A cost for each cell, in as few bytes as the costs that were ever set allow.
#[derive(Debug, Default)]
pub(crate) enum Costs {
    /// Every cost is 1.
    #[default]
    Plain,
    /// One byte a cell, which is the cost's place in the palette.
    Coded(Vec<u8>, Box<Palette>),
    /// Each cost's bits XOR those of 1, so that untouched memory reads as plain ground.
    Full(Vec<u64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    /// The first is 1.
    pub costs: [f64; 256],
    /// By the bits of a cost.
    codes: FxHashMap<u64, u8>,
}

const ONE: u64 = 1f64.to_bits();

impl Costs {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(match self {
            Self::Plain => Self::Plain,
            Self::Coded(codes, palette) => Self::Coded(memory::copied(codes)?, palette.clone()),
            Self::Full(bits) => Self::Full(memory::copied(bits)?),
        })
    }

    /// Whether some cost may differ from 1.
    #[inline]
    pub fn is_allocated(&self) -> bool {
        !matches!(self, Self::Plain)
    }

    /// Makes room for a cost at any of `len` places, without changing one.
    #[inline]
    pub fn admit(&mut self, cost: f64, len: usize) -> Result<()> {
        match self {
            Self::Plain if cost == 1.0 => Ok(()),
            Self::Coded(_, palette) if palette.codes.contains_key(&cost.to_bits()) => Ok(()),
            Self::Full(_) => Ok(()),
            _ => self.admit_new(cost, len),
        }
    }

    #[cold]
    fn admit_new(&mut self, cost: f64, len: usize) -> Result<()> {
        if let Self::Plain = self {
            let palette = Palette { costs: [1.0; _], codes: [(ONE, 0)].into_iter().collect() };
            *self = Self::Coded(memory::zeroed(len)?, Box::new(palette));
        }
        let Self::Coded(codes, palette) = self else { return Ok(()) };
        if let Ok(code) = u8::try_from(palette.codes.len()) {
            palette.codes.try_reserve(1)?;
            palette.codes.insert(cost.to_bits(), code);
            palette.costs[usize::from(code)] = cost;
            return Ok(());
        }
        let mut bits = memory::zeroed(len)?;
        for (bits, &code) in bits.iter_mut().zip(&*codes).filter(|(_, code)| **code != 0) {
            *bits = palette.costs[usize::from(code)].to_bits() ^ ONE;
        }
        *self = Self::Full(bits);
        Ok(())
    }

    /// 1 for a place past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> f64 {
        match self {
            Self::Plain => 1.0,
            Self::Coded(codes, palette) => palette.costs[usize::from(*codes.get(index).unwrap_or(&0))],
            Self::Full(bits) => f64::from_bits(bits.get(index).map_or(ONE, |bits| bits ^ ONE)),
        }
    }

    /// The costs of cells along a row.
    #[inline(always)]
    pub fn read_row(&self, first: usize, costs: &mut [f64]) {
        let places = first..first + costs.len();
        match self {
            Self::Plain => costs.fill(1.0),
            Self::Coded(codes, palette) => {
                costs.iter_mut().zip(&codes[places]).for_each(|(cost, &code)| *cost = palette.costs[usize::from(code)]);
            }
            Self::Full(bits) => {
                costs.iter_mut().zip(&bits[places]).for_each(|(cost, bits)| *cost = f64::from_bits(bits ^ ONE))
            }
        }
    }

    /// Sets a cost that was [admitted](Self::admit), and tells whether that changed it.
    #[inline]
    pub fn set(&mut self, index: usize, cost: f64) -> bool {
        let differs = self.get(index) != cost;
        match self {
            Self::Coded(codes, palette) if differs => codes[index] = palette.codes[&cost.to_bits()],
            Self::Full(bits) if differs => bits[index] = cost.to_bits() ^ ONE,
            _ => {}
        }
        differs
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Plain => 0,
            Self::Coded(codes, palette) => {
                memory::bytes_of(codes) + size_of::<Palette>() + 16 * palette.codes.capacity()
            }
            Self::Full(bits) => memory::bytes_of(bits),
        }
    }
}
