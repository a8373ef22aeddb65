//! One panel of the map: cell by cell where that fits or is asked for, and otherwise scaled down.

use super::borders::Border;
use super::glyph::Glyph;
use super::landmarks::landmarks;
use super::overview::{Overview, centred};
use crate::draw::panel::Panel;
use crate::play::overlay::Overlay;
use crate::play::show::Show;
use gridleap::{Bounds, Point};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

pub struct MapView<'a> {
    panel: &'a Panel<'a>,
    cells: Option<Overlay<'a>>,
    borders: Vec<Border>,
    overview: Option<Overview<'a>>,
    /// The column and row of the map at the top left of the screen.
    scroll: [usize; 2],
    /// The cell that is kept on screen.
    followed: Point,
}

impl<'a> MapView<'a> {
    pub fn new(panel: &'a Panel) -> Self {
        let followed = panel.flatten(panel.drawing.start.unwrap_or_default());
        let view = Self { panel, cells: None, borders: vec![], overview: None, scroll: [0; 2], followed };
        Self { borders: Border::all(panel, |cell| view.slot(cell)), ..view }
    }

    pub fn render(&mut self, show: &Show, zoomed: bool, area: Rect, buffer: &mut Buffer) {
        let caption = self.panel.caption();
        let [heading, area] = Layout::vertical([Length(caption.is_some().into()), Fill(1)]).areas(area);
        let caption = Line::from(caption.unwrap_or_default());
        caption.clone().render(centred(heading, [caption.width(), 1]), buffer);
        if area.is_empty() {
            return;
        }
        let [columns, rows] = self.extent();
        // Shifted cells and thin walls blur when drawn as pixels, so a map of them that nearly fits starts zoomed in.
        let blurs = !self.panel.geometry.is_square() || !self.borders.is_empty();
        let starts_zoomed = blurs && Overview::scale(self.panel, area) == 1.0;
        if zoomed != starts_zoomed || columns <= area.width.into() && rows <= area.height.into() {
            return self.render_cells(show, centred(area, [columns, rows]), buffer);
        }
        self.overview.take_if(|overview| overview.room != area);
        self.overview.get_or_insert_with(|| Overview::new(self.panel, area)).render(show, buffer);
    }

    /// The first of a cell's two characters, which together make a square.
    fn slot(&self, cell: Point) -> [usize; 2] {
        let [column, row] = self.panel.geometry.slot(cell);
        [if self.panel.geometry.is_square() { 2 * column } else { column }, row]
    }

    /// The columns and rows of the whole map.
    fn extent(&self) -> [usize; 2] {
        let Bounds { min, max } = self.panel.geometry.bounds;
        // The line before the last may be the one that is shifted.
        let corner = Bounds::new(Point::new(min.x.max(max.x - 1), min.y.max(max.y - 1), 0), max);
        let slots = corner.cells().map(|cell| self.slot(cell));
        slots.fold([0; 2], |extent, [column, row]| [extent[0].max(column + 2), extent[1].max(row + 1)])
    }

    fn render_cells(&mut self, show: &Show, area: Rect, buffer: &mut Buffer) {
        let (panel, room) = (self.panel, [area.width, area.height].map(usize::from));
        self.follow(show, room);
        let mut overlay = self.cells.take().unwrap_or_else(|| Overlay::new(panel, 1.0));
        overlay.catch_up(&show.board);
        let on_screen = |slot: [usize; 2]| {
            let [column, row] = [0, 1].map(|i| slot[i].wrapping_sub(self.scroll[i]));
            (column < room[0] && row < room[1]).then(|| (area.x + column as u16, area.y + row as u16))
        };
        let mut put = |cell: Point, glyph: Glyph| {
            let [column, row] = self.slot(cell);
            let second = if glyph.symbol == Glyph::WALL.symbol { glyph } else { Glyph { symbol: ' ', ..glyph } };
            for (column, glyph) in [(column, glyph), (column + 1, second)] {
                if let Some(place) = on_screen([column, row]) {
                    glyph.paint(&mut buffer[place]);
                }
            }
        };
        let reach = Point::new((room[0] + room[1]) as i32, room[1] as i32, 0);
        let nearby = Bounds::new(self.followed - reach, self.followed + reach);
        for cell in nearby.cells().filter(|&cell| panel.geometry.bounds.contains(cell)) {
            let tone = panel.tone(cell);
            put(cell, Glyph::ground(tone, tone.colour(), overlay.mark(overlay.block(cell))));
        }
        landmarks(show, |at, glyph| put(panel.flatten(at), glyph));
        for border in &self.borders {
            if let Some(place) = on_screen(border.slot) {
                border.paint(&mut buffer[place]);
            }
        }
        self.cells = Some(overlay);
    }

    /// Scrolls only when the focus nears an edge, since a map that never rests is hard to read.
    fn follow(&mut self, show: &Show, room: [usize; 2]) {
        self.followed = show.focus().map_or(self.followed, |at| self.panel.flatten(at));
        let (slot, extent) = (self.slot(self.followed), self.extent());
        for i in 0..2 {
            let margin = room[i] / 8;
            if !(self.scroll[i] + margin..self.scroll[i] + room[i] - margin).contains(&slot[i]) {
                self.scroll[i] = slot[i].saturating_sub(room[i] / 2);
            }
            self.scroll[i] = self.scroll[i].min(extent[i] - room[i]);
        }
    }
}
