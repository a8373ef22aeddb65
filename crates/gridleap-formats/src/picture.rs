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
    decoder.set_transformations(png::Transformations::EXPAND);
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
    let (colors, depth) = reader.output_color_type();
    let is_deep = depth == png::BitDepth::Sixteen;
    let pixel_bytes = colors.samples() << u8::from(is_deep);
    let mut samples = vec![0; pixels as usize * pixel_bytes];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    if [frame.width, frame.height] != size {
        return Err(Error::new("the PNG's first frame does not fill the picture"));
    }
    let codes = if is_deep { greys::<2>(&samples, colors.samples()) } else { greys::<1>(&samples, colors.samples()) };
    let palette = (0..=255).map(|level| Value::new(level, Some(cell(level, options)))).collect();
    Ok(Values::flat(size, palette, codes))
}

fn greys<const SAMPLE_BYTES: usize>(samples: &[u8], channels: usize) -> Vec<Code> {
    samples.as_chunks::<SAMPLE_BYTES>().0.chunks_exact(channels).map(grey).collect()
}

/// A pixel's brightness on white paper. Only pure black is 0, because no other shade is a wall among costs.
fn grey<const SAMPLE_BYTES: usize>(pixel: &[[u8; SAMPLE_BYTES]]) -> Code {
    let sample = |i: usize| u32::from(pixel[i][0]);
    let level = match pixel.len() {
        1 | 2 => sample(0),
        _ => (299 * sample(0) + 587 * sample(1) + 114 * sample(2) + 500) / 1000,
    };
    let has_alpha = pixel.len().is_multiple_of(2);
    let alpha = if has_alpha { sample(pixel.len() - 1) } else { 255 };
    let has_light = pixel[..pixel.len() - usize::from(has_alpha)].iter().any(|color| *color != [0; SAMPLE_BYTES]);
    (255 - (255 - level) * alpha / 255).max(has_light.into()) as Code
}

fn cell(level: u8, options: &Options) -> Cell {
    match options.grey_cost {
        Some(_) if level == 0 => Cell::Wall,
        Some(darkest) => Cell::Open(1.0 + (darkest - 1.0) * (f64::from(255 - level) / 254.0)),
        None if level < 128 => Cell::Wall,
        None => Cell::FLOOR,
    }
}
