//! The two kinds of number in which a block holds its costs.

use crate::movement::{Cost, MAX_COST, WHOLE};
use crate::scene::UnitScene;
use bytemuck::Pod;
use fearless_simd::{f32x8, f64x8, i32x8, prelude::*, u32x8, u64x8};
use std::fmt::Debug;
use std::ops::Add;

/// A whole number, whose sums and minimums are the same in every vector unit.
pub(super) trait Lane: Pod + Debug + Default + PartialOrd + Add<Output = Self> + From<u8> {
    /// A terrain cost, or what multiplies one.
    type Factor: Pod + Debug + Default;
    /// Eight lanes.
    type Vector<S: Simd>: Copy + Add<Output = Self::Vector<S>>;

    /// The cost of what is blocked or not yet reached. The sum of two does not overflow.
    const NEVER: Self;
    /// The cheapest step costs at least two to this power, unless a lane holds searched costs as they are.
    const PRECISION: Option<u32>;

    fn factor(value: f64) -> Self::Factor;
    fn step(terrain: Self::Factor, rate: Self::Factor) -> Self;
    /// At most [`Self::NEVER`].
    fn from_whole(cost: Cost) -> Self;
    fn whole(self) -> Cost;
    /// The greatest sum that counts as equal to this one.
    fn loosened(self) -> Self;

    fn load<S: Simd>(simd: S, lanes: &[Self]) -> Self::Vector<S>;
    fn store<S: Simd>(vector: Self::Vector<S>, lanes: &mut [Self]);
    /// [`Self::step`] for eight cells.
    fn steps<S: Simd>(simd: S, terrain: &[Self::Factor], rate: Self::Factor) -> Self::Vector<S>;
    fn min<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;
    fn max<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;
    /// The lanes in which the first is less, as bits.
    fn below<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> u32;
    /// The lanes from `FIRST` on, of two vectors side by side.
    fn slide<S: Simd, const FIRST: usize>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;
    /// [`Self::NEVER`] in each lane whose own bit is not among `bits`. The lanes have every other bit from `first` on.
    fn only<S: Simd>(vector: Self::Vector<S>, bits: u32, first: u32) -> Self::Vector<S>;
    fn are_equal<S: Simd>(a: [Self::Vector<S>; 2], b: [Self::Vector<S>; 2]) -> bool;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

/// The operations that read the same for both kinds of vector.
macro_rules! vector_operations {
    ($vector:ident, $bits:ident) => {
        type Vector<S: Simd> = $vector<S>;

        #[inline(always)]
        fn load<S: Simd>(simd: S, lanes: &[Self]) -> $vector<S> {
            $vector::from_slice(simd, lanes)
        }

        #[inline(always)]
        fn store<S: Simd>(vector: $vector<S>, lanes: &mut [Self]) {
            vector.store_slice(lanes);
        }

        #[inline(always)]
        fn min<S: Simd>(a: $vector<S>, b: $vector<S>) -> $vector<S> {
            a.min(b)
        }

        #[inline(always)]
        fn max<S: Simd>(a: $vector<S>, b: $vector<S>) -> $vector<S> {
            a.max(b)
        }

        #[inline(always)]
        fn below<S: Simd>(a: $vector<S>, b: $vector<S>) -> u32 {
            a.simd_lt(b).to_bitmask() as u32
        }

        #[inline(always)]
        fn slide<S: Simd, const FIRST: usize>(a: $vector<S>, b: $vector<S>) -> $vector<S> {
            a.slide::<FIRST>(b)
        }

        #[inline(always)]
        fn only<S: Simd>(vector: $vector<S>, bits: u32, first: u32) -> $vector<S> {
            let (simd, bit) = (vector.simd, 1 << first);
            let own_bits = [bit, bit << 2, bit << 4, bit << 6, bit << 8, bit << 10, bit << 12, bit << 14];
            let set = $bits::splat(simd, bits.into()) & $bits::from_slice(simd, &own_bits);
            set.simd_eq($bits::splat(simd, 0)).select($vector::splat(simd, Self::NEVER), vector)
        }

        #[inline(always)]
        fn are_equal<S: Simd>(a: [$vector<S>; 2], b: [$vector<S>; 2]) -> bool {
            (a[0].simd_eq(b[0]) & a[1].simd_eq(b[1])).all_true()
        }
    };
}

/// Each step is right to 4e-6 of its cost, and a path may cost 8,000 of the cheapest.
impl Lane for u32 {
    type Factor = f32;

    const NEVER: Self = i32::MAX as u32;
    const PRECISION: Option<u32> = Some(17);

    vector_operations!(u32x8, u32x8);

    #[inline(always)]
    fn factor(value: f64) -> f32 {
        value as f32
    }

    #[inline(always)]
    fn step(terrain: f32, rate: f32) -> Self {
        (terrain * rate + 0.5) as i32 as u32
    }

    #[inline(always)]
    fn steps<S: Simd>(simd: S, terrain: &[f32], rate: f32) -> u32x8<S> {
        (f32x8::from_slice(simd, terrain) * rate + 0.5).to_int::<i32x8<S>>().bitcast()
    }

    #[inline(always)]
    fn from_whole(cost: Cost) -> Self {
        cost.min(Self::NEVER.into()) as u32
    }

    #[inline(always)]
    fn whole(self) -> Cost {
        self.into()
    }

    #[inline(always)]
    fn loosened(self) -> Self {
        self
    }
}

/// The costs that every engine counts, as floats because 64-bit integers have no minimum in most vector units.
impl Lane for f64 {
    type Factor = f64;

    const NEVER: Self = f64::INFINITY;
    const PRECISION: Option<u32> = None;

    vector_operations!(f64x8, u64x8);

    #[inline(always)]
    fn factor(value: f64) -> f64 {
        value
    }

    /// As [`Move::round_small`](crate::movement::Move::round_small).
    #[inline(always)]
    fn step(terrain: f64, rate: f64) -> Self {
        terrain * rate + WHOLE - WHOLE
    }

    #[inline(always)]
    fn steps<S: Simd>(simd: S, terrain: &[f64], rate: f64) -> f64x8<S> {
        f64x8::from_slice(simd, terrain) * rate + WHOLE - WHOLE
    }

    #[inline(always)]
    fn from_whole(cost: Cost) -> Self {
        cost as f64
    }

    /// A cost past the limit stays past it.
    #[inline(always)]
    fn whole(self) -> Cost {
        self.min(1.5 * MAX_COST as f64) as Cost
    }

    /// Sums past 2^53 are rounded, and differently in different orders. No step is this cheap.
    #[inline(always)]
    fn loosened(self) -> Self {
        self * (1.0 + 16.0 * f64::EPSILON)
    }
}

/// How one search's lanes stand for costs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scale<L: Lane> {
    /// One in a lane is two to this power of searched cost.
    shift: u32,
    /// The cost of a step along one axis and along two, on terrain of 1.
    pub rates: [L::Factor; 2],
}

impl<L: Lane> Scale<L> {
    pub fn of(unit: &UnitScene) -> Self {
        let mut costs = [0; 2];
        unit.move_set.moves().for_each(|step| costs[step.delta.axes() - 1] = step.fixed_cost);
        let shift = L::PRECISION.map_or(0, |bits| unit.cheapest_step().ilog2().saturating_sub(bits));
        Self { shift, rates: costs.map(|cost| L::factor(cost as f64 / (1u64 << shift) as f64)) }
    }

    /// Whether the lanes have room for any step many times over, and for three times an estimate.
    pub fn holds_thrice(&self, unit: &UnitScene, estimate: Cost) -> bool {
        let dearest_on = |terrain| unit.move_set.moves().map(|step| step.fixed_cost_on(terrain)).max().unwrap_or(0);
        let most = estimate.max(dearest_on(unit.expect_map().terrain.dearest)).max(16 * dearest_on(unit.cheapest));
        most >> self.shift < L::NEVER.whole() / 3
    }

    #[inline(always)]
    pub fn rounded_down(&self, cost: Cost) -> L {
        L::from_whole(cost >> self.shift)
    }

    /// The searched cost. It errs on the low side, so that a limit of exactly enough is enough.
    #[inline(always)]
    pub fn cost(&self, lane: L) -> Cost {
        let cost = lane.whole() << self.shift;
        L::PRECISION.map_or(cost, |bits| cost - (cost >> (bits + 1)) - (cost >> (bits + 4)))
    }
}
