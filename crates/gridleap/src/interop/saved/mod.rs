//! The forms in which `serde` saves the library's types.
//!
//! A released form never changes, not even in the order of its fields or variants, because binary
//! formats go by position. Anything new needs a new version beside it. Forms are opened through the
//! public constructors, so they are checked like any other input.

mod map;
mod movement;
mod profile;

use crate::{Bounds, Footprint, Map, Movement, Path, Point, Profile, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// What is saved in place of a `T`.
trait Form<T>: Sized {
    fn of(value: &T) -> Result<Self>;

    fn open(self) -> Result<T>;
}

macro_rules! saved_as {
    ($($type:ty => $form:ty,)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$form as Form<Self>>::of(self).map_err(ser::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$form>::deserialize(deserializer)?.open().map_err(de::Error::custom)
            }
        }
    )*};
}

saved_as! {
    Map => (Version1, map::SavedMap),
    Movement => (Version1, movement::SavedMovement),
    Profile => (Version1, profile::SavedProfile),
    Footprint => (Version1, profile::SavedFootprint),
    Path => Vec<i32>,
    Point => [i32; 3],
    Bounds => [Point; 2],
}

/// The first of a pair and not a field, so that it is read first even where fields are sorted.
struct Version1;

impl Serialize for Version1 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}

impl<'de> Deserialize<'de> for Version1 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(de::Error::custom("no saved form has version 0")),
            1 => Ok(Self),
            _ => Err(de::Error::custom("this was saved by a later version of gridleap")),
        }
    }
}

impl<T, F: Form<T>> Form<T> for (Version1, F) {
    fn of(value: &T) -> Result<Self> {
        Ok((Version1, F::of(value)?))
    }

    fn open(self) -> Result<T> {
        self.1.open()
    }
}

/// The words begin with a version of their own.
impl Form<Path> for Vec<i32> {
    fn of(path: &Path) -> Result<Self> {
        let mut words = Vec::new();
        path.to_words(&mut words);
        Ok(words)
    }

    fn open(self) -> Result<Path> {
        Path::from_words(&self)
    }
}

impl Form<Point> for [i32; 3] {
    fn of(point: &Point) -> Result<Self> {
        Ok((*point).into())
    }

    fn open(self) -> Result<Point> {
        Ok(self.into())
    }
}

impl Form<Bounds> for [Point; 2] {
    fn of(bounds: &Bounds) -> Result<Self> {
        Ok([bounds.min, bounds.max])
    }

    fn open(self) -> Result<Bounds> {
        let [min, max] = self;
        Ok(Bounds { min, max })
    }
}
