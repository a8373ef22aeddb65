//! Points from integers other than `i32`.

use crate::Point;

macro_rules! points_from {
    ($($integer:ty),*) => {$(
        /// A number that does not fit an `i32` becomes the nearest that does, which is off every map.
        impl From<[$integer; 3]> for Point {
            #[inline]
            fn from(coordinates: [$integer; 3]) -> Self {
                coordinates.map(|a| (a as i128).clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
            }
        }

        impl From<[$integer; 2]> for Point {
            #[inline]
            fn from([x, y]: [$integer; 2]) -> Self {
                [x, y, 0].into()
            }
        }

        impl From<($integer, $integer, $integer)> for Point {
            #[inline]
            fn from((x, y, z): ($integer, $integer, $integer)) -> Self {
                [x, y, z].into()
            }
        }

        impl From<($integer, $integer)> for Point {
            #[inline]
            fn from((x, y): ($integer, $integer)) -> Self {
                [x, y, 0].into()
            }
        }
    )*};
}

points_from!(u8, u16, u32, u64, usize, i8, i16, i64, isize);
