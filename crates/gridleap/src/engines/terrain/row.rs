//! Sixteen costs side by side, in vector registers.
//!
//! Everything here is inlined, so that it is compiled for the instructions chosen at run time.

use crate::movement::WHOLE;
use fearless_simd::{Level, f64x8, mask64x8, prelude::*};
use std::ops::{Add, Mul};

/// The vector instructions to use. Every level gives the same results.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VectorLevel(Option<Level>);

impl VectorLevel {
    /// Every level that this processor has. The default is the best of them.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower =
            [best.as_sse2().map(Simd::level), best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower = [None];
        lower.into_iter().flatten().chain([best]).map(|level| Self(Some(level))).collect()
    }

    pub(super) fn get(self) -> Level {
        self.0.unwrap_or_else(Level::new)
    }
}

pub(super) const WIDTH: usize = 16;

/// The cost of what is blocked or not yet reached.
pub(super) const NEVER: f64 = f64::INFINITY;

#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd>([f64x8<S>; 2]);

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub fn new(simd: S, lanes: &[f64; WIDTH]) -> Self {
        Self([f64x8::from_slice(simd, &lanes[..8]), f64x8::from_slice(simd, &lanes[8..])])
    }

    #[inline(always)]
    pub fn splat(simd: S, lane: f64) -> Self {
        Self([f64x8::splat(simd, lane); 2])
    }

    #[inline(always)]
    pub fn lanes(self) -> [f64; WIDTH] {
        let mut lanes = [0.0; WIDTH];
        self.0[0].store_slice(&mut lanes[..8]);
        self.0[1].store_slice(&mut lanes[8..]);
        lanes
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }

    /// As [`Move::round_small`](crate::movement::Move::round_small).
    #[inline(always)]
    pub fn rounded(self) -> Self {
        Self([self.0[0] + WHOLE - WHOLE, self.0[1] + WHOLE - WHOLE])
    }

    /// The lanes that are less than the other's, as bits.
    #[inline(always)]
    pub fn below(self, other: Self) -> u32 {
        (self.0[0].simd_lt(other.0[0]).to_bitmask() | self.0[1].simd_lt(other.0[1]).to_bitmask() << 8) as u32
    }

    /// These lanes where a bit is set, and [`NEVER`] elsewhere.
    #[inline(always)]
    pub fn only(self, lanes: u32) -> Self {
        let (simd, lanes) = (self.0[0].simd, u64::from(lanes));
        let (low, high) = (mask64x8::from_bitmask(simd, lanes), mask64x8::from_bitmask(simd, lanes >> 8));
        let never = f64x8::splat(simd, NEVER);
        Self([low.select(self.0[0], never), high.select(self.0[1], never)])
    }

    /// Each lane moved along by 0, 1, 2, 4 or 8 either way, with [`NEVER`] behind.
    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        let [low, high] = self.0;
        let never = f64x8::splat(low.simd, NEVER);
        Self(match by {
            0 => [low, high],
            1 => [never.slide::<7>(low), low.slide::<7>(high)],
            2 => [never.slide::<6>(low), low.slide::<6>(high)],
            4 => [never.slide::<4>(low), low.slide::<4>(high)],
            8 => [never, low],
            -1 => [low.slide::<1>(high), high.slide::<1>(never)],
            -2 => [low.slide::<2>(high), high.slide::<2>(never)],
            -4 => [low.slide::<4>(high), high.slide::<4>(never)],
            _ => [high, never],
        })
    }

    /// The costs after any number of steps in direction `dx`, where `steps` has the cost of entering
    /// each lane. The reach doubles in each round.
    #[inline(always)]
    pub fn spread(self, steps: Self, dx: i32) -> Self {
        let (costs, steps) = self.reach(steps, dx);
        let (costs, steps) = costs.reach(steps, 2 * dx);
        let (costs, steps) = costs.reach(steps, 4 * dx);
        costs.reach(steps, 8 * dx).0
    }

    #[inline(always)]
    fn reach(self, steps: Self, by: i32) -> (Self, Self) {
        (self.min(self.shifted(by) + steps), steps.shifted(by) + steps)
    }
}

impl<S: Simd> Add for Row<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl<S: Simd> Mul<f64> for Row<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }
}
