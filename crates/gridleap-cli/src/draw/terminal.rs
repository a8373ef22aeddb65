//! Panels as text: a character for each cell where that fits, and scaled down where not.

use super::geometry::Spot;
use super::palette::{GOAL, PAPER, PATH, PORTAL, Rgb, START, Tone, WALL, average};
use super::panel::Panel;
use super::walk;
use gridleap::{Action, Edge, Path, Point};
use std::f64::consts::FRAC_PI_4;
use std::io::IsTerminal;

/// A map this tall is still better scrolled than scaled.
const MOST_ROWS: usize = 128;
/// Samples along each side of a scaled-down character.
const SAMPLES: usize = 4;

#[derive(Clone, Copy)]
pub struct Screen {
    columns: usize,
    rows: usize,
    colour: bool,
}

impl Screen {
    pub fn standard_output() -> Self {
        let is_terminal = std::io::stdout().is_terminal();
        let size = console::Term::stdout().size_checked().filter(|_| is_terminal);
        let (rows, columns) = size.map_or((50, 128), |(rows, columns)| (rows.into(), columns.into()));
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self {
            columns: columns.max(16),
            rows: rows.max(24) - 4,
            colour: is_terminal && !declined && console::colors_enabled(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Glyph {
    symbol: char,
    ink: Rgb,
    /// `None` off the map.
    paper: Option<Rgb>,
}

const BLANK: Glyph = Glyph { symbol: ' ', ink: WALL, paper: None };
const BORDER: Glyph = Glyph { paper: Some(PAPER), ..BLANK };

pub fn render(panels: &[Panel], screen: Screen) -> String {
    let screen = Screen { rows: if panels.len() > 1 { screen.rows / 2 } else { screen.rows }, ..screen };
    let mut text = String::new();
    for panel in panels {
        text.extend(panel.caption().map(|caption| caption + "\n"));
        let glyphs = full_size(panel, screen).unwrap_or_else(|| scaled_down(panel, screen));
        text.extend(glyphs.iter().map(|row| line(row, screen.colour)));
    }
    text
}

/// The cells that stand out, least important first.
fn marks(panel: &Panel) -> Vec<(Point, char, Rgb)> {
    let drawing = panel.drawing;
    let portals = drawing.map.portals().flat_map(|(from, to, _)| [from, to]);
    let actions = drawing.path.into_iter().flat_map(Path::actions).chain(std::iter::repeat(Action::Step));
    let path =
        drawing.path.into_iter().flatten().skip(1).zip(actions).map(|(at, action)| (at, walk::symbol(action), PATH));
    let marks = path.chain(portals.map(|at| (at, 'O', PORTAL))).chain(drawing.goals.iter().map(|&at| (at, 'E', GOAL)));
    marks
        .chain(drawing.start.map(|at| (at, 'S', START)))
        .filter(|mark| panel.shows(mark.0))
        .map(|(at, symbol, ink)| (panel.flatten(at), symbol, ink))
        .collect()
}

fn full_size(panel: &Panel, screen: Screen) -> Option<Vec<Vec<Glyph>>> {
    let geometry = panel.geometry;
    // Thin walls need a character between each two cells.
    let gap = usize::from(geometry.is_square() && !panel.is_x_ray() && panel.edges().next().is_some());
    let slot = |cell| geometry.slot(cell).map(|n| n + gap * (n + 1));
    let [last_column, last_row] = slot(geometry.bounds.max).map(|n| n + gap);
    let (columns, rows) =
        if geometry.is_square() { (last_column + 1, last_row + 1) } else { (last_column + 3, last_row + 2) };
    if columns > screen.columns || rows > MOST_ROWS / if panel.is_x_ray() { 3 } else { 1 } {
        return None;
    }
    // Characters are twice as tall as wide, so two make a square.
    let stretch = if screen.colour && geometry.is_square() && columns * 2 <= screen.columns { 2 } else { 1 };
    let cell_width = if geometry.is_square() { stretch } else { 2 };
    let mut glyphs = vec![vec![if gap > 0 { BORDER } else { BLANK }; columns * stretch]; rows];
    let mut put = |[column, row]: [usize; 2], glyph: Glyph| {
        glyphs[row][column * stretch..][..cell_width].fill(Glyph { symbol: ' ', ..glyph });
        glyphs[row][column * stretch] = glyph;
    };
    for cell in geometry.bounds.cells() {
        let tone = panel.tone(cell);
        let plain = if screen.colour { ' ' } else { tone.symbol() };
        put(slot(cell), Glyph { symbol: panel.flow(cell).map_or(plain, arrow), ink: WALL, paper: Some(tone.colour()) });
    }
    for (cell, symbol, colour) in marks(panel) {
        put(slot(cell), Glyph { symbol, ink: PAPER, paper: Some(colour) });
    }
    for (middle, [x, y], edge) in panel.edges().filter(|_| gap > 0) {
        let [wall, forwards, backwards] = if x == 0.0 { ['-', 'v', '^'] } else { ['|', '>', '<'] };
        let one_way = if x + y > 0.0 { forwards } else { backwards };
        put(
            middle.map(|n| (2.0 * n) as usize),
            Glyph { symbol: if edge == Edge::Wall { wall } else { one_way }, ..BORDER },
        );
    }
    glyphs.pop_if(|row| row.iter().all(|&glyph| glyph == BLANK));
    Some(glyphs)
}

fn arrow([x, y]: Spot) -> char {
    // Leaning to the diagonals keeps the two neighbours above a hex apart.
    let eighths = (y.signum() * y.abs().sqrt()).atan2(x.signum() * x.abs().sqrt()) / FRAC_PI_4;
    ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][eighths.round().rem_euclid(8.0) as usize]
}

/// In colour, each character shows two square pixels, one above the other.
fn scaled_down(panel: &Panel, screen: Screen) -> Vec<Vec<Glyph>> {
    let [width, height] = panel.geometry.size();
    let pixel = (width / screen.columns as f64).max(height / (2 * screen.rows) as f64);
    let [columns, rows] = [width / pixel, height / pixel / 2.0].map(|n| ((n - 1e-9).ceil() as usize).max(1));
    let tones = |column: usize, pixel_row: usize| {
        let within = |n: usize| (n as f64 + 0.5) / SAMPLES as f64;
        let spot = move |i: usize| {
            [(column as f64 + within(i % SAMPLES)) * pixel, (pixel_row as f64 + within(i / SAMPLES)) * pixel]
        };
        let inside = move |[x, y]: Spot| [x.min(width - 0.5), y.min(height - 0.5)];
        (0..SAMPLES * SAMPLES).filter_map(move |i| panel.geometry.cell_at(inside(spot(i)))).map(|cell| panel.tone(cell))
    };
    let glyph = |column, row: usize| {
        let [upper, lower] = [2 * row, 2 * row + 1].map(|half| tones(column, half).collect::<Vec<_>>());
        let colour = |tones: &[Tone]| average(tones.iter().map(|tone| tone.colour()));
        match upper.is_empty() || lower.is_empty() {
            true => BLANK,
            false if screen.colour => Glyph { symbol: '▀', ink: colour(&upper), paper: Some(colour(&lower)) },
            false => Glyph { symbol: blend(&[upper, lower].concat()).symbol(), ..BLANK },
        }
    };
    let mut glyphs: Vec<Vec<Glyph>> =
        (0..rows).map(|row| (0..columns).map(|column| glyph(column, row)).collect()).collect();
    for (cell, symbol, colour) in marks(panel) {
        let [x, y] = panel.geometry.centre(cell).map(|n| (n / pixel) as usize);
        let glyph = &mut glyphs[(y / 2).min(rows - 1)][x.min(columns - 1)];
        match (symbol, glyph.symbol) {
            ('*' | '^' | 'v' | 'J', '▀') if y % 2 == 0 => glyph.ink = colour,
            ('*' | '^' | 'v' | 'J', '▀') => glyph.paper = Some(colour),
            _ => *glyph = Glyph { symbol, ink: PAPER, paper: Some(colour) },
        }
    }
    glyphs
}

/// One tone for several cells.
pub fn blend(tones: &[Tone]) -> Tone {
    let solid = tones.iter().map(|tone| if let Tone::Solid(depth) = tone { *depth } else { 0.0 });
    let solid = solid.sum::<f64>() / tones.len() as f64;
    let reached = tones.iter().find(|tone| matches!(tone, Tone::Reached(_)));
    reached.copied().unwrap_or(if solid > 0.0 { Tone::Solid(solid) } else { tones[tones.len() / 2] })
}

fn line(glyphs: &[Glyph], colour: bool) -> String {
    let symbols = |glyphs: &[Glyph]| glyphs.iter().map(|glyph| glyph.symbol).collect::<String>();
    if !colour {
        return symbols(glyphs).trim_end().to_owned() + "\n";
    }
    let paint = |run: &[Glyph]| match run[0].paper {
        None => symbols(run),
        Some(paper) => format!("\x1b[38;5;{};48;5;{}m{}\x1b[0m", code(run[0].ink), code(paper), symbols(run)),
    };
    glyphs.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper)).map(paint).collect::<String>() + "\n"
}

/// The nearest of the 256 colours that nearly every terminal has.
pub fn code(colour: Rgb) -> u8 {
    let (least, most) = (colour.iter().min().unwrap_or(&0), colour.iter().max().unwrap_or(&0));
    let [red, green, blue] = colour.map(|n| if n < 48 { 0 } else { (n.max(75) - 35) / 40 });
    let grey = 232 + (colour[1].saturating_sub(3) / 10).min(23);
    if most - least < 24 { grey } else { 16 + 36 * red + 6 * green + blue }
}
