//! Thin walls and one-way edges. Cells have no characters between them, so each is drawn on the cell to its left or above.

use super::glyph::Glyph;
use crate::draw::palette::WALL;
use crate::draw::panel::Panel;
use crate::draw::terminal::code;
use gridleap::{Edge, Point};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// A wall below a character, which shows as an underline where that has a symbol of its own.
const BELOW: char = '_';

/// A mark on one character of the map.
pub struct Border {
    pub slot: [usize; 2],
    symbol: char,
}

impl Border {
    /// Every border of a panel, in the order in which to paint them. `slot` gives the first of a cell's two characters.
    pub fn all(panel: &Panel, slot: impl Fn(Point) -> [usize; 2]) -> Vec<Self> {
        let mut borders = vec![];
        for (from, to, edge) in panel.drawing.map.edges().filter(|_| !panel.is_x_ray()) {
            let [from_slot, to_slot] = [from, to].map(|at| slot(panel.flatten(at)));
            let beyond = from + panel.shorter_way(from, to);
            let [near, far] = [from, beyond].map(|at| panel.spot(at));
            let [across, down] = [far[0] - near[0], far[1] - near[1]];
            let is_forwards = if down == 0.0 { across > 0.0 } else { down > 0.0 };
            let ([column, row], across) = if is_forwards { (from_slot, across) } else { (to_slot, -across) };
            let [wall, forwards, backwards] = if down == 0.0 { ['▕', '>', '<'] } else { [BELOW, 'v', '^'] };
            let one_way = if is_forwards { forwards } else { backwards };
            let symbol = if edge == Edge::Wall { wall } else { one_way };
            // A hex has two neighbours below it, and each gets the half that faces it.
            let halves = [across <= 0.0, across >= 0.0];
            borders.extend((0..2).filter(|&half| halves[half]).map(|half| Self { slot: [column + half, row], symbol }));
        }
        borders.sort_by_key(|border| "<>▕v^_".find(border.symbol));
        borders
    }

    /// Takes the character only if it is blank.
    pub fn paint(&self, cell: &mut Cell) {
        if cell.symbol() == " " {
            cell.set_char(self.symbol).set_fg(Color::Indexed(code(WALL)));
        } else if self.symbol == BELOW && !cell.symbol().starts_with(Glyph::WALL.symbol) {
            cell.modifier |= Modifier::UNDERLINED;
        }
    }
}
