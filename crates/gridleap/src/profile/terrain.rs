//! What a profile pays for each cell.

use super::Profile;
use super::census::CostCensus;
use crate::grid::{Costs, Grid};
use crate::{Error, Point, Result, limits};

/// The cost at each place of the padded map. Those of walls mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    costs: &'a Costs,
    /// The cells' kinds and the factor of each. They are applied as costs are read, so that a profile
    /// needs no copy of the costs.
    kinds: Option<(&'a [u8], &'a [f64; 256])>,
    /// The least and the greatest cost of an open cell.
    pub cheapest: f64,
    pub dearest: f64,
    /// The least cost but for a few cells, which are the `bargains`.
    pub ground: f64,
    pub bargains: &'a [(Point, f64)],
    /// Whether most open cells cost just what the ground does.
    pub is_mostly_ground: bool,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(super) fn of_cells(grid: &'a Grid, profile: &'a Profile) -> Self {
        let kinds = profile.factors().map(|factors| (&grid.kinds[..], factors));
        Self {
            costs: &grid.costs,
            kinds,
            cheapest: 1.0,
            dearest: 1.0,
            ground: 1.0,
            bargains: &[],
            is_mostly_ground: true,
        }
    }

    /// The same with its least and greatest cost, unless a factor takes one past the limits.
    #[inline]
    pub(super) fn within(self, census: &'a CostCensus) -> Result<Self> {
        let (cheapest, dearest) = census.range();
        let (least, most) = limits::COSTS.into_inner();
        if cheapest < least * (1.0 - 1e-9) || dearest > most * (1.0 + 1e-9) {
            return Err(out_of_range(if cheapest < least { cheapest } else { dearest }));
        }
        let CostCensus { ground, ref bargains, is_mostly_ground, .. } = *census;
        Ok(Self { cheapest, dearest, ground, bargains, is_mostly_ground, ..self })
    }

    pub(super) fn with_costs(self, costs: &'a Costs) -> Self {
        Self { costs, kinds: None, ..self }
    }

    /// Whether every open cell costs 1.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.cheapest == 1.0 && self.dearest == 1.0
    }

    #[inline(always)]
    pub fn cost(&self, index: usize) -> f64 {
        match self.kinds {
            None => self.costs.get(index),
            Some((kinds, factors)) => self.costs.get(index) * factors[usize::from(*kinds.get(index).unwrap_or(&0))],
        }
    }

    /// Whether a place costs more than the ground.
    #[inline(always)]
    pub fn is_dear(&self, index: usize) -> bool {
        self.cost(index) > self.ground
    }

    /// A code for each place and the cost of each code, if those tell all costs.
    #[inline]
    pub fn codes(&self) -> Option<(&[u8], &[f64; 256])> {
        match (self.costs, self.kinds) {
            (Costs::Coded(codes, palette), None) => Some((codes, &palette.costs)),
            (Costs::Plain, Some((kinds @ [_, ..], factors))) => Some((kinds, factors)),
            _ => None,
        }
    }

    /// [`Self::cost`] for cells along a row.
    #[inline]
    pub fn read_row(&self, first: usize, costs: &mut [f64]) {
        self.costs.read_row(first, costs);
        match self.kinds {
            None => {}
            Some(([], factors)) => costs.iter_mut().for_each(|cost| *cost *= factors[0]),
            Some((kinds, factors)) => {
                costs.iter_mut().zip(&kinds[first..]).for_each(|(cost, &kind)| *cost *= factors[usize::from(kind)]);
            }
        }
    }
}

#[cold]
fn out_of_range(cost: f64) -> Error {
    let (least, most) = limits::COSTS.into_inner();
    Error::invalid(format!("a kind's factor makes a cell cost {cost}, but costs must be from {least} to {most}"))
}
