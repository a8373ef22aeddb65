//! A map scaled down to fit, with two square pixels to a character.

use super::glyph::Glyph;
use super::landmarks::landmarks;
use crate::draw::palette::{Rgb, Tone, average};
use crate::draw::panel::Panel;
use crate::draw::terminal::blend;
use crate::play::overlay::Overlay;
use crate::play::show::Show;
use gridleap::Edge;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// Samples along each side of a pixel.
const SAMPLES: usize = 5;
const THIN_WALL: Tone = Tone::Solid(0.6);
/// Which of a character's two pixels gives the symbol, least important first.
const PROMINENCE: &str = " █:_~·o*+OES@";

pub struct Overview<'a> {
    /// The area that it was made for.
    pub room: Rect,
    area: Rect,
    overlay: Overlay<'a>,
    /// `None` off the map.
    ground: Vec<Option<Ground>>,
}

struct Ground {
    block: usize,
    tone: Tone,
    colour: Rgb,
}

impl<'a> Overview<'a> {
    /// Pixels for each cell.
    pub fn scale(panel: &Panel, room: Rect) -> f64 {
        let [width, height] = panel.geometry.size();
        (f64::from(room.width) / width).min(2.0 * f64::from(room.height) / height).min(1.0)
    }

    pub fn new(panel: &'a Panel, room: Rect) -> Self {
        let ([width, height], scale) = (panel.geometry.size(), Self::scale(panel, room));
        let area = centred(room, [width * scale, height * scale / 2.0].map(|side| side.ceil() as usize));
        let overlay = Overlay::new(panel, scale);
        let ground = |[x, y]: [f64; 2]| {
            let block = overlay.block_under([x, y]).filter(|_| y < height * scale)?;
            let within = |n: usize| (n as f64 + 0.5) / SAMPLES as f64;
            let spot = |i| [(x + within(i % SAMPLES)) / scale, (y + within(i / SAMPLES)) / scale];
            let inside = |[x, y]: [f64; 2]| [x.min(width - 0.5), y.min(height - 0.5)];
            let cells = (0..SAMPLES * SAMPLES).filter_map(|i| panel.geometry.cell_at(inside(spot(i))));
            let tones: Vec<_> = cells.map(|cell| panel.tone(cell)).collect();
            let colour = average(tones.iter().map(|tone| tone.colour()));
            (!tones.is_empty()).then(|| Ground { block, tone: blend(&tones), colour })
        };
        let pixels = (0..2 * u32::from(area.height)).flat_map(|y| (0..area.width).map(move |x| [x.into(), y.into()]));
        let mut ground: Vec<_> = pixels.map(ground).collect();
        // A thin wall is narrower than a pixel, so it shades the one that it crosses.
        for (middle, ..) in panel.edges().filter(|&(.., edge)| edge == Edge::Wall && !panel.is_x_ray()) {
            let [x, y] = middle.map(|n| (n * scale) as usize);
            let columns = usize::from(area.width);
            if let Some(Some(ground)) = ground.get_mut(y * columns + x.min(columns - 1)) {
                (ground.tone, ground.colour) = (THIN_WALL, THIN_WALL.colour());
            }
        }
        Self { room, area, ground, overlay }
    }

    pub fn render(&mut self, show: &Show, buffer: &mut Buffer) {
        self.overlay.catch_up(&show.board);
        let Self { area, overlay, ground, .. } = &*self;
        let glyph = |ground: &Ground| Glyph::ground(ground.tone, ground.colour, overlay.mark(ground.block));
        let mut pixels: Vec<_> = ground.iter().map(|ground| ground.as_ref().map(glyph)).collect();
        let [columns, rows] = [area.width, area.height].map(usize::from);
        landmarks(show, |at, glyph| {
            let [x, y] = overlay.panel.spot(at).map(|n| (n * overlay.scale) as usize);
            pixels[y.min(2 * rows - 1) * columns + x.min(columns - 1)] = Some(glyph);
        });
        for (y, pair) in (area.y..).zip(pixels.chunks(2 * columns)) {
            for (x, column) in (area.x..).zip(0..columns) {
                if let Some(glyph) = stack(pair[column], pair[columns + column]) {
                    glyph.paint(&mut buffer[(x, y)]);
                }
            }
        }
    }
}

/// One character for two pixels. Half a wall keeps its shape, unless that would hide a letter.
fn stack(upper: Option<Glyph>, lower: Option<Glyph>) -> Option<Glyph> {
    let rank = |glyph: &Glyph| PROMINENCE.find(glyph.symbol);
    let most = upper.into_iter().chain(lower).max_by_key(rank)?;
    let [upper, lower] = [upper, lower].map(|half| half.unwrap_or(most));
    Some(match [upper, lower].map(|half| half.symbol == Glyph::WALL.symbol) {
        _ if rank(&most) >= rank(&Glyph::PORTAL) => most,
        [true, false] => Glyph { symbol: '▀', ink: upper.paper, paper: lower.paper },
        [false, true] => Glyph { symbol: '▄', ink: lower.paper, paper: upper.paper },
        _ => most,
    })
}

/// The middle of an area, at most this large.
pub fn centred(area: Rect, size: [usize; 2]) -> Rect {
    let [width, height] = [size[0].min(area.width.into()), size[1].min(area.height.into())].map(|n| n as u16);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
