//! Checked use of what C passes.

use crate::call::{Error, Failure, Result, call, invalid};
use gridleap_host::Named;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr::NonNull;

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

#[inline]
pub fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure(Error::NullPointer, format!("`{name}` is NULL")))
}

/// Refuses fields that a later header has and this library would ignore.
#[inline]
pub fn unused(reserved: &[u64]) -> Result {
    let is_zero = reserved.iter().fold(0, |any, word| any | word) == 0;
    if is_zero { Ok(()) } else { Err(invalid("`reserved` is not zero: zero the struct, or use a later gridleap")) }
}

/// Runs a call that has one result. That is zeroed first, so it is safe to use if the call fails.
#[inline]
pub unsafe fn give<T>(result: *mut T, name: &str, body: impl FnOnce() -> Result<T>) -> Error {
    call(|| {
        let result = need(NonNull::new(result), name)?;
        result.write_bytes(0, 1);
        body().map(|value| result.write(value))
    })
}

/// The same for a new handle.
#[inline]
pub unsafe fn make<T>(handle: *mut *mut T, name: &str, body: impl FnOnce() -> Result<Option<T>>) -> Error {
    give(handle.cast(), name, || Ok(body()?.map(Box::new)))
}

#[inline]
pub unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure(Error::TooLarge, format!("`{name}` cannot hold {count} items")));
    }
    need((!items.is_null()).then(|| std::slice::from_raw_parts(items, count)), name)
}

/// The library's points have C's layout.
#[inline]
pub unsafe fn points<'a>(items: *const Point, count: usize, name: &str) -> Result<&'a [gridleap::Point]> {
    array(items.cast(), count, name)
}

/// A caller's buffer, its capacity, and the place to say how much of it is needed.
pub struct Buffer<T>(*mut T, usize, *mut usize);

/// Runs a call that fills a buffer.
#[inline]
pub unsafe fn list<T>(
    items: *mut T,
    capacity: usize,
    count: *mut usize,
    body: impl FnOnce(Buffer<T>) -> Result,
) -> Error {
    call(|| {
        need(NonNull::new(count), "count")?.write(0);
        need((capacity == 0 || !items.is_null()).then_some(()), "buffer")?;
        body(Buffer(items, capacity, count))
    })
}

impl<T> Buffer<T> {
    /// Room for `needed` values.
    #[inline]
    pub unsafe fn room<'a>(self, needed: usize) -> Result<&'a mut [MaybeUninit<T>]> {
        let Self(items, capacity, count) = self;
        count.write(needed);
        if needed > capacity {
            return Err(Failure(
                Error::ShortBuffer,
                format!("the buffer holds {capacity} items, but {needed} are needed"),
            ));
        }
        Ok(if needed == 0 { &mut [] } else { std::slice::from_raw_parts_mut(items.cast(), needed) })
    }

    /// Writes all `needed` items, or none.
    #[inline]
    pub unsafe fn fill(self, needed: usize, items: impl Iterator<Item: Into<T>>) -> Result {
        let room = self.room(needed)?;
        items.enumerate().for_each(|(index, item)| _ = room[index].write(item.into()));
        Ok(())
    }
}

pub unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| CStr::from_ptr(text));
    text.map(CStr::to_str).transpose().map_err(|_| invalid(format!("`{name}` is not UTF-8")))
}

#[inline]
pub unsafe fn choice<T: Named>(name: *const c_char) -> Result<Option<T>> {
    if name.is_null() { Ok(None) } else { Ok(string(name, T::WHAT)?.map(T::parse).transpose()?) }
}
