//! Paths. One stays in its compact form until its points are asked for.

use crate::results::coordinates;
use crate::stack::{Frame, Method, Push, Type};
use gridleap::Path;
use gridleap_host::{Coordinates, Listing, Named, PathExt, Result};

pub const METHODS: &[Method] = &[
    (c"cost", |frame| give(frame, Path::cost)),
    (c"length", |frame| give(frame, Path::length)),
    (c"steps", |frame| give(frame, Path::steps)),
    (c"is_any_angle", |frame| give(frame, Path::is_any_angle)),
    (c"first", |frame| give(frame, |path| coordinates(path.start(), path.dimensions()))),
    (c"last", |frame| give(frame, |path| coordinates(path.end(), path.dimensions()))),
    (c"actions", |frame| frame.give(&[&take(frame)?.action_names()?])),
    (c"to_words", |frame| frame.give(&[&take(frame)?.words()?])),
    (c"reversed", |frame| frame.give(&[&frame.path(Some(take(frame)?.reversed()?))?])),
    (c"joined", |frame| frame.give(&[&frame.path(Some(take(frame)?.joined(&*take(frame)?)?))?])),
    (c"flat", |frame| {
        let (path, name) = (take(frame)?, frame.take());
        let is_named = frame.type_of(name) != Type::Nil;
        match path.list(if is_named { Listing::parse(&frame.text("what to list", name)?)? } else { Listing::Points })? {
            Coordinates::Whole(numbers) => frame.give(&[&numbers, &path.dimensions()]),
            Coordinates::Exact(numbers) => frame.give(&[&numbers, &path.dimensions()]),
        }
    }),
];

pub const FROM_WORDS: Method = (c"path_from_words", |frame| {
    let word = |slot, _| {
        let number = frame.number("a word", slot)?;
        Some(number as i32)
            .filter(|&word| f64::from(word) == number)
            .ok_or_else(|| frame.expected("a word", "whole", slot))
    };
    let words = frame.list(frame.take_a(Type::Table, "the words", "a list")?, word)?;
    frame.give(&[&frame.path(Some(Path::from_words(&words)?))?])
});

fn take(frame: &Frame) -> Result<std::cell::Ref<'_, Path>> {
    frame.borrow("a path", frame.take())
}

fn give<T: Push>(frame: &Frame, fact: impl FnOnce(&Path) -> T) -> Result<()> {
    frame.give(&[&fact(&*take(frame)?)])
}
