//! The outlines of shapes on the screen.

use super::document::{Object, Shape};
use euclid::default::{Box2D, Point2D, Transform2D, Vector2D};
use euclid::{Angle, point2};
use std::f64::consts::FRAC_PI_2;

pub type Spot = Point2D<f64>;
pub type Vector = Vector2D<f64>;
pub type Area = Box2D<f64>;
pub type Transform = Transform2D<f64>;

#[derive(Clone)]
pub struct Outline {
    /// A closed shape ends where it begins.
    pub points: Vec<Spot>,
    pub is_filled: bool,
}

impl Outline {
    pub fn polygon(corners: impl IntoIterator<Item = Spot>) -> Self {
        let mut points: Vec<Spot> = corners.into_iter().collect();
        points.extend(points.first().copied());
        Self { is_filled: points.len() > 3, points }
    }

    pub fn rectangle(Area { min, max }: Area) -> Self {
        let corners = [min, point2(max.x, min.y), max, point2(min.x, max.y)];
        Self { is_filled: min.x != max.x && min.y != max.y, ..Self::polygon(corners) }
    }

    pub fn transformed(&self, transform: &Transform) -> Self {
        let points = self.points.iter().map(|&point| transform.transform_point(point)).collect();
        Self { points, is_filled: self.is_filled }
    }

    pub fn bounds(&self) -> Area {
        Area::from_points(&self.points)
    }

    fn rounded([width, height]: [f64; 2], [rx, ry]: [f64; 2]) -> Self {
        const ARC_STEPS: u8 = 16;
        let centres = [[width - rx, height - ry], [rx, height - ry], [rx, ry], [width - rx, ry]];
        let arc = |([x, y], quarter): ([f64; 2], u8)| {
            (0..=ARC_STEPS).map(move |step| {
                let (sin, cos) = ((f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS)) * FRAC_PI_2).sin_cos();
                point2(x + rx * cos, y + ry * sin)
            })
        };
        Self::polygon(centres.into_iter().zip(0..).flat_map(arc))
    }
}

/// Takes the pixels in which an isometric map keeps its objects to the screen.
pub fn isometric([width, height]: [f64; 2]) -> Transform {
    Transform::new(width / height / 2.0, 0.5, -width / height / 2.0, 0.5, 0.0, 0.0)
}

impl Object {
    /// Whether it is a point or a text. Before Tiled had points, it marked places with shapes of no size.
    pub fn is_marker(&self) -> bool {
        match self.shape {
            Some(Shape::Point | Shape::Text) => true,
            Some(Shape::Polygon(_) | Shape::Polyline(_)) => false,
            _ => self.gid.is_none() && self.extent() == [0.0; 2],
        }
    }

    pub fn extent(&self) -> [f64; 2] {
        self.size.map(Option::unwrap_or_default)
    }

    /// Its shape, in a map or a collision editor that `to_screen` slants.
    pub fn outline(&self, to_screen: &Transform) -> Outline {
        let size @ [width, height] = self.extent();
        let upright = match &self.shape {
            Some(Shape::Polygon(points)) => Outline::polygon(points.iter().copied().map(Spot::from)),
            Some(Shape::Polyline(points)) => {
                Outline { points: points.iter().copied().map(Spot::from).collect(), is_filled: false }
            }
            Some(Shape::Ellipse) => Outline::rounded(size, [width / 2.0, height / 2.0]),
            Some(Shape::Capsule) => Outline::rounded(size, [width.min(height) / 2.0; 2]),
            Some(Shape::Point) => Outline::polygon([Spot::zero()]),
            Some(Shape::Text) | None => Outline::rectangle(Area::from_size(size.into())),
        };
        let slant = Transform { m31: 0.0, m32: 0.0, ..*to_screen };
        upright.transformed(&slant.then(&self.placement(to_screen)))
    }

    /// Turns what is drawn around the origin, and moves it to the object. Tiled turns objects on the screen.
    pub fn placement(&self, to_screen: &Transform) -> Transform {
        let position = to_screen.transform_point(self.position.into());
        Transform::rotation(Angle::degrees(self.rotation.unwrap_or(0.0))).then_translate(position.to_vector())
    }
}
