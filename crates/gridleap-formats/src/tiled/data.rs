//! The encodings and compressions of a tile layer.

use crate::Error;
use crate::wording::quoted;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::borrow::Cow;
use std::io::{self, Read};

const TRUSTED_AREA: u64 = 4096 * 4096;

/// The lowest cell of a box, and the one just past its highest.
pub type Span = ([i64; 2], [i64; 2]);

/// A rectangle of tiles: all of a finite layer, or a piece of an infinite one.
pub struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data<'a>,
}

/// Left encoded until its layer is chosen.
pub enum Data<'a> {
    Cells(Vec<u32>),
    Csv(Cow<'a, str>),
    Base64 { text: Cow<'a, str>, compression: String },
}

impl Chunk<'_> {
    pub fn bounds(&self) -> Span {
        let [x, y] = [self.x, self.y].map(i64::from);
        ([x, y], [x + i64::from(self.width), y + i64::from(self.height)])
    }

    pub fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Refuses data that cannot fill the size it claims, before memory is taken for that size.
    pub fn check_length(&self) -> Result<(), Error> {
        let most_tiles = match &self.data {
            Data::Cells(cells) => cells.len() as u64,
            Data::Csv(text) => text.len() as u64,
            // The best that each method can do, in tiles for a character.
            Data::Base64 { text, compression } => text.len() as u64 * if compression == "zstd" { 8192 } else { 258 },
        };
        if most_tiles < self.area() {
            return Err(self.misfit("fewer"));
        }
        // A small file can unpack to gigabytes, so prove that a very large layer is sound first.
        if self.area() > TRUSTED_AREA { self.for_each_row(|_, _| Ok(())) } else { Ok(()) }
    }

    /// Calls `row` with each y and its tile ids with their flags, and never unpacks more than the chunk's size.
    pub fn for_each_row(&self, row: impl FnMut(usize, &[u32]) -> Result<(), Error>) -> Result<(), Error> {
        match &self.data {
            Data::Cells(cells) => self.split_rows(cells.iter().copied().map(Ok), row),
            Data::Csv(text) => {
                let fields = text.as_bytes().split(|&byte| byte == b',' || byte == b'\n');
                let fields = fields.map(<[u8]>::trim_ascii).filter(|field| !field.is_empty());
                self.split_rows(fields.map(parse_cell), row)
            }
            Data::Base64 { text, compression } => {
                let text: String = text.split_ascii_whitespace().collect();
                let packed = BASE64_STANDARD.decode(text).map_err(damaged)?;
                self.unpack_rows(&mut unpacker(&packed, compression)?, row)
            }
        }
    }

    fn split_rows(
        &self,
        mut cells: impl Iterator<Item = Result<u32, Error>>,
        mut row: impl FnMut(usize, &[u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut ids = vec![0; self.width as usize];
        for y in 0..self.rows() {
            for id in &mut ids {
                *id = cells.next().ok_or_else(|| self.misfit("fewer"))??;
            }
            row(y, &ids)?;
        }
        cells.next().map_or(Ok(()), |_| Err(self.misfit("more")))
    }

    fn unpack_rows(
        &self,
        reader: &mut dyn Read,
        mut row: impl FnMut(usize, &[u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut cells = vec![[0; 4]; self.width as usize];
        let mut ids = vec![];
        for y in 0..self.rows() {
            reader.read_exact(cells.as_flattened_mut()).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => self.misfit("fewer"),
                _ => damaged(error),
            })?;
            ids.clear();
            ids.extend(cells.iter().map(|&cell| u32::from_le_bytes(cell)));
            row(y, &ids)?;
        }
        // Reading to the end also makes the decoder verify its checksum.
        match reader.read(&mut [0]).map_err(damaged)? {
            0 => Ok(()),
            _ => Err(self.misfit("more")),
        }
    }

    fn rows(&self) -> usize {
        if self.width == 0 { 0 } else { self.height as usize }
    }

    fn misfit(&self, how: &str) -> Error {
        Error::new(format_args!("its data has {how} tiles than its size of {}x{}", self.width, self.height))
    }
}

fn parse_cell(field: &[u8]) -> Result<u32, Error> {
    let digit = |cell: u32, &byte: &u8| cell.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
    field
        .iter()
        .try_fold(0, digit)
        .ok_or_else(|| Error::new(format_args!("{} is not a tile id", quoted(&String::from_utf8_lossy(field)))))
}

fn unpacker<'a>(packed: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>, Error> {
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(damaged)?),
        other => return Err(Error::new(format_args!("the compression {} is unknown", quoted(other)))),
    })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("its data is damaged: {cause}"))
}
