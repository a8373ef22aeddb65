//! Results to standard output, messages to standard error, and files.

use anyhow::{Context, Result};
use gridleap::{Map, Point};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub fn print(text: impl Display) -> Result<()> {
    to_standard_output(|out| write!(out, "{text}"))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    to_standard_output(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

fn to_standard_output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the result"),
    }
}

/// One line on standard error.
pub fn tell(kind: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Keeps text from a file from steering the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}

/// Writes all of a file or nothing, so that a failure does not damage one that exists.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A pipe or a device must be written to, not replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, bytes);
        }
        let mut file = atomic_write_file::AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A cost to three decimals, without trailing zeros.
pub fn rounded(cost: f64) -> f64 {
    (cost * 1000.0).round() / 1000.0
}

pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A cell with as many coordinates as its map has: `1,2` in text and `[1,2]` in JSON.
#[derive(Clone, Copy)]
pub struct Coordinates(pub Point, pub usize);

impl Coordinates {
    pub fn on(map: &Map, cell: Point) -> Self {
        Self(cell, map.dimensions())
    }
}

impl Display for Coordinates {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.1 == 3 { write!(f, "{:#}", self.0) } else { write!(f, "{}", self.0) }
    }
}

impl Serialize for Coordinates {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[i32; 3]>::from(self.0)[..self.1].serialize(serializer)
    }
}
