//! Sixteen costs side by side, in vector registers.
//!
//! The even columns come first and the odd ones after, which halves the shuffling between neighbours.
//! Everything here is inlined, so that it is compiled for the instructions chosen at run time.

use super::lane::Lane;
use fearless_simd::{Level, Simd};
use std::ops::Add;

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

/// Where a column lies in a row.
#[inline(always)]
pub(super) const fn lane_of(x: usize) -> usize {
    x / 2 % 8 + x % 2 * 8
}

#[inline(always)]
pub(super) const fn column_of(lane: usize) -> usize {
    lane % 8 * 2 + lane / 8
}

pub(super) struct Row<S: Simd, L: Lane> {
    simd: S,
    even: L::Vector<S>,
    odd: L::Vector<S>,
}

impl<S: Simd, L: Lane> Clone for Row<S, L> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Simd, L: Lane> Copy for Row<S, L> {}

impl<S: Simd, L: Lane> Row<S, L> {
    #[inline(always)]
    pub fn load(simd: S, lanes: &[L; WIDTH]) -> Self {
        Self { simd, even: L::load(simd, &lanes[..8]), odd: L::load(simd, &lanes[8..]) }
    }

    #[inline(always)]
    pub fn splat(simd: S, cost: L) -> Self {
        Self::load(simd, &[cost; WIDTH])
    }

    /// The cost of a step on each cell's terrain.
    #[inline(always)]
    pub fn steps(simd: S, terrain: &[L::Factor; WIDTH], rate: L::Factor) -> Self {
        Self { simd, even: L::steps(simd, &terrain[..8], rate), odd: L::steps(simd, &terrain[8..], rate) }
    }

    #[inline(always)]
    pub fn store(self, lanes: &mut [L; WIDTH]) {
        L::store::<S>(self.even, &mut lanes[..8]);
        L::store::<S>(self.odd, &mut lanes[8..]);
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self { even: L::min::<S>(self.even, other.even), odd: L::min::<S>(self.odd, other.odd), ..self }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { even: L::max::<S>(self.even, other.even), odd: L::max::<S>(self.odd, other.odd), ..self }
    }

    #[inline(always)]
    pub fn least(self) -> L {
        let mut lanes = L::min::<S>(self.even, self.odd);
        lanes = L::min::<S>(lanes, L::slide::<S, 4>(lanes, lanes));
        lanes = L::min::<S>(lanes, L::slide::<S, 2>(lanes, lanes));
        let mut stored = [L::NEVER; 8];
        L::store::<S>(lanes, &mut stored);
        stored[0].least(stored[1])
    }

    /// The columns in which these costs are less than the others, as bits.
    #[inline(always)]
    pub fn below(self, other: Self) -> u32 {
        // Puts a zero after each of eight bits.
        let spaced = |bits: u32| {
            let bits = (bits | bits << 4) & 0x0f0f;
            let bits = (bits | bits << 2) & 0x3333;
            (bits | bits << 1) & 0x5555
        };
        spaced(L::below::<S>(self.even, other.even)) | spaced(L::below::<S>(self.odd, other.odd)) << 1
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> bool {
        L::are_equal::<S>([self.even, self.odd], [other.even, other.odd])
    }

    /// These costs in the columns whose bits are set, and [`Lane::NEVER`] elsewhere.
    #[inline(always)]
    pub fn only(self, columns: u32) -> Self {
        Self { even: L::only::<S>(self.even, columns, 0), odd: L::only::<S>(self.odd, columns, 1), ..self }
    }

    /// For each column, the cost in the one `dx` further on, which is -1, 0 or 1.
    #[inline(always)]
    pub fn beside(self, dx: i32) -> Self {
        match dx {
            0 => self,
            -1 => Self { even: self.further(self.odd, -1), odd: self.even, ..self },
            _ => Self { even: self.odd, odd: self.further(self.even, 1), ..self },
        }
    }

    #[inline(always)]
    fn never(self) -> L::Vector<S> {
        L::load(self.simd, &[L::NEVER; 8])
    }

    /// For each lane, the one that is 1, 2 or 4 further on either way.
    #[inline(always)]
    fn further(self, lanes: L::Vector<S>, by: i32) -> L::Vector<S> {
        match by {
            1 => L::slide::<S, 1>(lanes, self.never()),
            2 => L::slide::<S, 2>(lanes, self.never()),
            4 => L::slide::<S, 4>(lanes, self.never()),
            -1 => L::slide::<S, 7>(self.never(), lanes),
            -2 => L::slide::<S, 6>(self.never(), lanes),
            _ => L::slide::<S, 4>(self.never(), lanes),
        }
    }

    /// The costs after any number of steps, where `steps` has the cost of entering each column from
    /// the one `dx` further on. The reach doubles in each round.
    #[inline(always)]
    pub fn spread(self, steps: Self, dx: i32) -> Self {
        let [(first, into_first), (second, into_second)] = match dx {
            -1 => [(self.even, steps.even), (self.odd, steps.odd)],
            _ => [(self.odd, steps.odd), (self.even, steps.even)],
        };
        let pairs = (L::min::<S>(second, first + into_second), L::min::<S>(into_first + into_second, self.never()));
        let (second, _) = self.reach(self.reach(self.reach(pairs, dx), 2 * dx), 4 * dx);
        let first = L::min::<S>(first, self.further(second, dx) + into_first);
        if dx == -1 { Self { even: first, odd: second, ..self } } else { Self { even: second, odd: first, ..self } }
    }

    #[inline(always)]
    fn reach(self, (costs, steps): (L::Vector<S>, L::Vector<S>), by: i32) -> (L::Vector<S>, L::Vector<S>) {
        (
            L::min::<S>(costs, self.further(costs, by) + steps),
            L::min::<S>(self.further(steps, by) + steps, self.never()),
        )
    }
}

impl<S: Simd, L: Lane> Add for Row<S, L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { even: self.even + other.even, odd: self.odd + other.odd, ..self }
    }
}
