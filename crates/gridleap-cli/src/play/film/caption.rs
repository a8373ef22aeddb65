//! The words under a GIF's map.

use crate::draw::palette::{FLOOR, Rgb, WALL};
use crate::play::board::Mark;
use crate::play::overlay::tinted;
use crate::play::show::Show;
use crate::play::words;
use embedded_graphics::mono_font::MonoTextStyleBuilder;
use embedded_graphics::mono_font::ascii::FONT_8X13;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;
use std::convert::Infallible;
use tiny_skia::Pixmap;

/// The least width that the words need.
pub const WIDTH: u32 = 600;
pub const HEIGHT: u32 = 46;
const MARGIN: i32 = 8;

pub fn draw(picture: &mut Pixmap, show: &Show) {
    let top = (picture.height() - HEIGHT) as i32;
    let mut canvas = Canvas(picture);
    let heading = format!("{}  {}", words::algorithm(show.rehearsal.algorithm), words::status(show));
    canvas.write(&heading, Point::new(MARGIN, top + 17), None);

    let mut at = Point::new(MARGIN, top + 36);
    for (mark, name) in [(Mark::Open, "open"), (Mark::Closed, "closed")] {
        at = canvas.write("  ", at, Some(tinted(FLOOR, Some(mark))));
        at = canvas.write(&format!(" {name} {:<4} ", show.board.count(mark)), at, None);
    }
    if let Some((_, [f, g, h])) = words::node(show) {
        canvas.write(&format!("F {f} = G {g} + H {h}"), at, None);
    }
}

struct Canvas<'a>(&'a mut Pixmap);

impl Canvas<'_> {
    /// Returns where the text ends.
    fn write(&mut self, text: &str, at: Point, paper: Option<Rgb>) -> Point {
        let colour = |[red, green, blue]: Rgb| Rgb888::new(red, green, blue);
        let mut style = MonoTextStyleBuilder::new().font(&FONT_8X13).text_color(colour(WALL)).build();
        style.background_color = paper.map(colour);
        let Ok(end) = Text::new(text, at, style).draw(self);
        end
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            set_pixel(self.0, at.x, at.y, [colour.r(), colour.g(), colour.b()]);
        }
        Ok(())
    }
}

pub fn set_pixel(picture: &mut Pixmap, x: i32, y: i32, colour: Rgb) {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    if (0..width).contains(&x) && (0..height).contains(&y) {
        picture.data_mut()[4 * (y * width + x) as usize..][..3].copy_from_slice(&colour);
    }
}
