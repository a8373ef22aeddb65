//! Points to and from the integer vectors of `glam` and `mint`.

use crate::Point;
use std::num::TryFromIntError;

macro_rules! vectors {
    ($signed:ty, $unsigned:ty, $($axis:ident),+) => {
        impl From<$signed> for Point {
            #[inline]
            fn from(vector: $signed) -> Self {
                [$(vector.$axis),+].into()
            }
        }

        impl From<$unsigned> for Point {
            #[inline]
            fn from(vector: $unsigned) -> Self {
                [$(vector.$axis),+].into()
            }
        }

        /// A vector of two coordinates leaves z out.
        impl From<Point> for $signed {
            #[inline]
            fn from(point: Point) -> Self {
                Self { $($axis: point.$axis),+ }
            }
        }

        /// Fails at a negative coordinate. A vector of two coordinates leaves z out.
        impl TryFrom<Point> for $unsigned {
            type Error = TryFromIntError;
            #[inline]
            fn try_from(point: Point) -> Result<Self, Self::Error> {
                Ok(Self { $($axis: point.$axis.try_into()?),+ })
            }
        }
    };
}

#[cfg(feature = "glam")]
const _: () = {
    vectors!(glam::IVec2, glam::UVec2, x, y);
    vectors!(glam::IVec3, glam::UVec3, x, y, z);
};

#[cfg(feature = "mint")]
const _: () = {
    vectors!(mint::Point2<i32>, mint::Point2<u32>, x, y);
    vectors!(mint::Point3<i32>, mint::Point3<u32>, x, y, z);
    vectors!(mint::Vector2<i32>, mint::Vector2<u32>, x, y);
    vectors!(mint::Vector3<i32>, mint::Vector3<u32>, x, y, z);
};
