//! PNG, one pixel for each cell. A cell's value is its grey level, 0 to 255.

use crate::values::{Code, Values, checked_size};
use crate::{Error, Options, Value};
use gridleap::Cell;
use std::io::Cursor;

/// The most that deflate can shrink its input.
const DEFLATE_RATIO: u64 = 1032;

pub fn read(bytes: &[u8], options: &Options) -> Result<Values, Error> {
    let damaged = |error| Error::new(format_args!("the PNG is damaged or cut short: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = checked_size([header.width, header.height].map(u64::from))?;
    let pixels = u64::from(size[0]) * u64::from(size[1]);
    if pixels * header.bits_per_pixel() as u64 / 8 > bytes.len() as u64 * DEFLATE_RATIO {
        let [width, height] = size;
        return Err(Error::new(format_args!("the PNG is too short to hold {width}x{height} pixels")));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; pixels as usize * channels];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    if [frame.width, frame.height] != size {
        return Err(Error::new("the PNG's first frame does not fill the picture"));
    }
    let codes = samples.chunks_exact(channels).map(grey).collect();
    let palette = (0..=255).map(|level| Value::new(level, Some(cell(level, options)))).collect();
    Ok(Values::flat(size, palette, codes))
}

/// A pixel's brightness on white paper.
fn grey(pixel: &[u8]) -> Code {
    let sample = |i: usize| u32::from(pixel[i]);
    let level = match pixel.len() {
        1 | 2 => sample(0),
        _ => (299 * sample(0) + 587 * sample(1) + 114 * sample(2) + 500) / 1000,
    };
    let alpha = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    (255 - (255 - level) * alpha / 255) as Code
}

fn cell(level: u8, options: &Options) -> Cell {
    match options.grey_cost {
        Some(_) if level == 0 => Cell::Wall,
        Some(darkest) => Cell::Open(1.0 + (darkest - 1.0) * (f64::from(255 - level) / 254.0)),
        None if level < 128 => Cell::Wall,
        None => Cell::FLOOR,
    }
}
