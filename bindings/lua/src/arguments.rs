//! A call's arguments as the library's values.

use crate::stack::{Frame, Slot, Type};
use gridleap::{Cell, Point};
use gridleap_host::{Error, Options, Result, Space, arrays, cell, count};
use std::cell::{Ref, RefMut};
use std::ops::RangeInclusive;

const BUSY: Error = Error::InUse("a map or search cannot be used in this way from inside one of its own callbacks");

impl Frame {
    pub fn number(&self, what: &str, slot: Slot) -> Result<f64> {
        if let Type::Number(number) = self.type_of(slot) {
            Ok(number)
        } else {
            Err(self.expected(what, "a number", slot))
        }
    }

    pub fn take_count(&self, what: &str) -> Result<u64> {
        count(what, self.number(what, self.take())?)
    }

    /// The arguments up to the first that is not a number.
    pub fn take_numbers(&self) -> impl Iterator<Item = f64> {
        std::iter::from_fn(|| {
            if let Type::Number(number) = self.type_of(self.peek()) { Some((self.take(), number).1) } else { None }
        })
    }

    /// The next argument, which must be of this type.
    pub fn take_a(&self, kind: Type, what: &str, wanted: &str) -> Result<Slot> {
        Some(self.peek())
            .filter(|&slot| self.type_of(slot) == kind)
            .map(|_| self.take())
            .ok_or_else(|| self.expected(what, wanted, self.peek()))
    }

    pub fn take_options<T: Options>(&self) -> Result<T> {
        T::read(&self.entries()?.1, &[])
    }

    /// The options of a call that also takes one function, and that function.
    pub fn take_options_and<T: Options>(&self, name: &str) -> Result<(T, Option<Slot>)> {
        let (table, entries) = self.entries()?;
        let function = entries.iter().any(|entry| entry.0 == name).then(|| self.field(table, name)).transpose()?;
        match function {
            Some(other) if self.type_of(other) != Type::Function => Err(self.expected(name, "a function", other)),
            _ => Ok((T::read(&entries, &[name])?, function)),
        }
    }

    /// The object of a method, or another of the library's, which a message calls `what`.
    pub fn borrow<T: 'static>(&self, what: &str, slot: Slot) -> Result<Ref<'_, T>> {
        self.object_of(slot)?.ok_or_else(|| self.expected("the object (before a colon) or argument", what, slot))
    }

    /// The object that a value is, if it is of this type.
    #[inline]
    pub fn object_of<T: 'static>(&self, slot: Slot) -> Result<Option<Ref<'_, T>>> {
        let object = self.object(slot).map(|object| object.try_borrow().map_err(|_| BUSY)).transpose()?;
        Ok(object.and_then(|object| Ref::filter_map(object, |value| value.as_ref()?.downcast_ref()).ok()))
    }

    pub fn borrow_mut<T: 'static>(&self, what: &str, slot: Slot) -> Result<RefMut<'_, T>> {
        let object = self.object(slot).map(|object| object.try_borrow_mut().map_err(|_| BUSY)).transpose()?;
        let object = object.and_then(|object| RefMut::filter_map(object, |value| value.as_mut()?.downcast_mut()).ok());
        object.ok_or_else(|| self.expected("the object (before a colon) or argument", what, slot))
    }

    pub fn cell(&self, what: &str, slot: Slot) -> Result<Cell> {
        self.type_of(slot).cell().ok_or_else(|| self.expected(what, "true, false or a cost", slot))
    }

    /// What a function says of a cell, for which nothing means a wall.
    #[inline]
    pub fn ask_cell(&self, function: Slot, at: Point, dimensions: usize) -> Result<Cell> {
        self.scope(|| match self.call(function, &[], &<[i32; 3]>::from(at)[..dimensions])? {
            [answer] if self.type_of(answer) == Type::Nil => Ok(Cell::Wall),
            [answer] => self.cell("the answer about a cell", answer),
        })
    }

    /// `{x, y}` or `{x = x, y = y}`, with z for voxels.
    pub fn point(&self, space: Space, what: &str, table: Slot) -> Result<Point> {
        // A named z is ignored on a flat map, where games use it for other things.
        let (coordinates, count) = self.coordinates(what, table, space.dimensions)?;
        space.point(what, &coordinates[..count])
    }

    /// The numbers of a cell's table, and how many they are. Of named coordinates it reads only so many.
    #[inline]
    pub fn coordinates(&self, what: &str, table: Slot, named_axes: usize) -> Result<([f64; 4], usize)> {
        let (mut coordinates, mut count) = ([0.0; 4], 0);
        let mut add =
            |slot| self.number("a coordinate", slot).map(|number| (coordinates[count], count) = (number, count + 1));
        if self.type_of(table) == Type::Table
            && self.scope(|| self.items(table, 1..=4, |slot, _| add(slot)))? == Some(1)
        {
            for name in &["x", "y", "z"][..named_axes] {
                self.scope(|| {
                    self.field(table, name)
                        .and_then(|slot| if self.type_of(slot) == Type::Nil { Ok(()) } else { add(slot) })
                })?;
            }
        }
        if count == 0 {
            Err(self.expected(what, "coordinates, or a table of them", table))
        } else {
            Ok((coordinates, count))
        }
    }

    /// A cell given as plain coordinates or as a table.
    pub fn take_point(&self, space: Space, what: &str) -> Result<Point> {
        let mut coordinates = [0.0; 3];
        match coordinates[..space.dimensions]
            .iter_mut()
            .zip(self.take_numbers())
            .map(|(place, number)| *place = number)
            .count()
        {
            0 => self.point(space, what, self.take()),
            count => space.point(what, &coordinates[..count]),
        }
    }

    /// One goal, or a list of them.
    pub fn take_goals(&self, space: Space) -> Result<Vec<Point>> {
        let is_list = |table| self.is_empty(table) || self.type_of(self.item(table, 1)) == Type::Table;
        if self.type_of(self.peek()) == Type::Table && is_list(self.peek()) {
            return self.list(self.take(), |goal, _| self.point(space, "the goal", goal));
        }
        Ok(vec![self.take_point(space, "the goal")?])
    }

    /// Converts each item of a list, given with its key. A hole does not end the list, so it can be refused.
    pub fn list<T>(&self, table: Slot, convert: impl Fn(Slot, i32) -> Result<T>) -> Result<Vec<T>> {
        let keys = 1..=*self.span(table, None)?.end();
        arrays::try_collect(keys.map(|key| self.scope(|| convert(self.item(table, key), key))))
    }

    /// From the least to the greatest of the whole keys that [`Self::pairs`] gives. Lua's `#` may stop at any hole.
    pub fn span(&self, table: Slot, after: Option<i32>) -> Result<RangeInclusive<i32>> {
        let (mut least, mut greatest) = (i32::MAX, i32::MIN);
        self.pairs(table, after, &mut |key, _| {
            if let Type::Number(key) = self.type_of(key)
                && key.floor() == key
            {
                (least, greatest) = (least.min(key as i32), greatest.max(key as i32));
            }
            Ok(())
        })?;
        Ok(least..=greatest)
    }
}

impl Type {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Bool(is_open) => Some(is_open.into()),
            Self::Number(cost) => Some(cell(cost)),
            _ => None,
        }
    }
}
