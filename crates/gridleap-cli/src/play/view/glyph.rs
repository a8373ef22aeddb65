//! The symbols of the map. Each thing has a shape of its own, so colour is never the only cue.

use crate::draw::palette::{self, FLOOR, PAPER, Rgb, Tone};
use crate::draw::terminal::code;
use crate::play::board::Mark;
use crate::play::overlay::{TRAVELLER, tinted};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

#[derive(Clone, Copy, PartialEq)]
pub struct Glyph {
    pub symbol: char,
    pub ink: Rgb,
    pub paper: Rgb,
}

impl Glyph {
    pub const WALL: Self = Self { symbol: '█', ink: palette::WALL, paper: palette::WALL };
    pub const START: Self = Self::on('S', palette::START);
    pub const GOAL: Self = Self::on('E', palette::GOAL);
    pub const PORTAL: Self = Self::on('O', palette::PORTAL);
    pub const PATH: Self = Self::on('*', palette::PATH);
    pub const WALKED: Self = Self::on('+', [150, 30, 24]);
    pub const FOCUS: Self = Self::on('@', TRAVELLER);

    const fn on(symbol: char, paper: Rgb) -> Self {
        Self { symbol, ink: PAPER, paper }
    }

    pub fn in_set(mark: Mark) -> Self {
        Self::ground(Tone::Ground(1.0), FLOOR, Some(mark))
    }

    /// Ground whose tone gives the symbol when it is in neither set.
    pub fn ground(tone: Tone, colour: Rgb, mark: Option<Mark>) -> Self {
        let symbol = match (mark, tone.symbol()) {
            (Some(Mark::Open), _) => 'o',
            (Some(Mark::Closed), _) => '·',
            (None, '#') => return Self { ink: colour, paper: colour, ..Self::WALL },
            (None, '.') => ' ',
            (None, symbol) => symbol,
        };
        // A terminal has too few colours to tint every grey without mottling.
        let colour = if mark.is_some() && matches!(tone, Tone::Solid(..0.8)) { FLOOR } else { colour };
        Self { symbol, ink: palette::WALL, paper: tinted(colour, mark) }
    }

    pub fn span(self) -> Span<'static> {
        Span::styled(self.symbol.to_string(), self.style())
    }

    pub fn paint(self, cell: &mut Cell) {
        cell.set_char(self.symbol).set_style(self.style());
    }

    fn style(self) -> Style {
        Style::new().fg(Color::Indexed(code(self.ink))).bg(Color::Indexed(code(self.paper)))
    }
}
