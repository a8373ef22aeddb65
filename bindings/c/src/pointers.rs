//! Checked use of what C passes.

use crate::call::{Error, Failure, Result, invalid};
use gridleap::Cell;
use gridleap_host::Named;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

/// A cell: x rightwards, y downwards, and z 0 on flat maps.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl From<Point> for gridleap::Point {
    #[inline]
    fn from(Point { x, y, z }: Point) -> Self {
        Self { x, y, z }
    }
}

impl From<gridleap::Point> for Point {
    #[inline]
    fn from(gridleap::Point { x, y, z }: gridleap::Point) -> Self {
        Self { x, y, z }
    }
}

/// Reads `GRIDLEAP_WALL` as a wall.
#[inline]
pub fn cell(cost: f64) -> Cell {
    if cost == f64::INFINITY { Cell::Wall } else { Cell::Open(cost) }
}

#[inline]
pub fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure(Error::NullPointer, format!("`{name}` is NULL")))
}

/// An output, zeroed so that it is safe to use if the call fails.
#[inline]
pub fn output<'a, T: Default>(pointer: Option<&'a mut MaybeUninit<T>>, name: &str) -> Result<&'a mut T> {
    Ok(need(pointer, name)?.write(T::default()))
}

/// # Safety
/// `items` is null or points to `count` values.
#[inline]
pub unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    need((!items.is_null()).then_some(()), name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure(Error::TooLarge, format!("`{name}` cannot hold {count} items")));
    }
    // SAFETY: the caller's promise, and the checks above.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// A caller's buffer, and the place to say how much of it is needed.
pub struct Buffer<'a, T> {
    items: *mut T,
    capacity: usize,
    count: &'a mut usize,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    /// `items` is null or has room for `capacity` values.
    #[inline]
    pub unsafe fn new(items: *mut T, capacity: usize, count: Option<&'a mut MaybeUninit<usize>>) -> Result<Self> {
        let count = output(count, "count")?;
        need((capacity == 0 || !items.is_null()).then_some(()), "buffer")?;
        Ok(Self { items, capacity, count })
    }

    /// Room for `needed` values.
    #[inline]
    pub fn room(self, needed: usize) -> Result<&'a mut [MaybeUninit<T>]> {
        *self.count = needed;
        if needed > self.capacity {
            let message = format!("the buffer holds {} items, but {needed} are needed", self.capacity);
            return Err(Failure(Error::ShortBuffer, message));
        }
        // SAFETY: `new` checked that a buffer with any capacity is not null.
        Ok(if needed == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(self.items.cast(), needed) } })
    }

    /// Writes all `needed` items, or none.
    #[inline]
    pub fn fill(self, needed: usize, items: impl Iterator<Item: Into<T>>) -> Result {
        let room = self.room(needed)?;
        items.enumerate().for_each(|(index, item)| _ = room[index].write(item.into()));
        Ok(())
    }
}

/// # Safety
/// `text` is null or ends with a zero.
pub unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(CStr::to_str).transpose().map_err(|_| invalid(format!("`{name}` is not UTF-8")))
}

/// # Safety
/// As [`string`].
#[inline]
pub unsafe fn choice<T: Named>(name: *const c_char) -> Result<Option<T>> {
    // SAFETY: the caller's promise.
    Ok(unsafe { string(name, T::WHAT) }?.map(T::parse).transpose()?)
}
