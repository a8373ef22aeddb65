//! The show as an animated GIF, in time with the song.

mod caption;
mod reel;

use super::overlay::{Overlay, TRAVELLER, tinted};
use super::show::{Rehearsal, Show};
use crate::draw::geometry::Spot;
use crate::draw::page::{Page, Stroke};
use crate::draw::palette::{PAPER, PATH, Rgb};
use crate::draw::panel::Panel;
use crate::draw::png;
use anyhow::{Context, Result};
use caption::set_pixel;
use gridleap::{Algorithm, Point};
use gridleap_tune::Part;
pub use reel::Reel;
use tiny_skia::{Color, Pixmap};

/// Maps are enlarged towards the first of these sizes in pixels, and shrunk to the second.
const SIDES: (f64, f64) = (600.0, 800.0);
/// Cells smaller than this many pixels get a path of dots, which is far quicker than a line.
const LINED_CELL: f64 = 4.0;
/// A step longer than this is a leap or a portal, and gets no line. A knight's move is shorter.
const LONGEST_STEP: f64 = 2.3;

pub fn gif(rehearsal: &Rehearsal) -> Result<Vec<u8>> {
    let (song, drawing) = (&rehearsal.song, rehearsal.drawing());
    let panels = Panel::all(&drawing);
    let mut camera = Camera::new(Page::sized(&panels, SIDES.0, SIDES.1))?;
    let mut show = Show::new(rehearsal)?;

    // A frame for each note, and for the ends of the search and the walk, which may fall between notes.
    let ends = [song.steps() - rehearsal.walk.len() as u64, song.steps()].map(|step| song.time_of(step));
    let notes = song.notes().iter().filter(|note| note.part != Part::Harmony).map(|note| note.start);
    let mut times: Vec<f64> = notes.chain(ends).chain([song.seconds()]).collect();
    times.sort_by(f64::total_cmp);

    let mut reel = Reel::new(camera.backdrop.width(), camera.backdrop.height())?;
    for pair in times.windows(2) {
        if reel.has_room_before(pair[1]) {
            show.advance_to(song.step_at(pair[0]))?;
            reel.add(&camera.shoot(&show), pair[1])?;
        }
    }
    reel.finish()
}

struct Camera<'a> {
    page: Page<'a>,
    /// The bare map, with room below for the caption.
    backdrop: Pixmap,
    /// For each panel, the pixels of the backdrop that it covers and their blocks.
    overlays: Vec<(Overlay<'a>, Vec<(usize, usize)>)>,
}

impl<'a> Camera<'a> {
    fn new(mut page: Page<'a>) -> Result<Self> {
        let (width, height) = (page.size[0].max(caption::WIDTH), page.size[1] + caption::HEIGHT);
        let mut backdrop = Pixmap::new(width, height).context("the picture has no size")?;
        backdrop.fill(Color::WHITE);
        page.widen(width);
        let cells = png::cells(&page)?;
        backdrop.data_mut()[..cells.data().len()].copy_from_slice(cells.data());

        let overlay = |&(corner, panel): &(Spot, &'a Panel)| {
            let overlay = Overlay::new(panel, page.scale);
            let [columns, rows] = panel.geometry.size().map(|side| (side * page.scale).ceil() as usize);
            let [left, top] = corner.map(|n| n as usize);
            let covered =
                |(x, y)| Some(((top + y) * width as usize + left + x, overlay.block_under([x as f64, y as f64])?));
            let pixels = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).filter_map(covered).collect();
            (overlay, pixels)
        };
        Ok(Self { overlays: page.panels.iter().map(overlay).collect(), backdrop, page })
    }

    fn shoot(&mut self, show: &Show) -> Pixmap {
        let mut picture = self.backdrop.clone();
        let pixels = picture.data_mut().as_chunks_mut::<4>().0;
        for (overlay, covered) in &mut self.overlays {
            overlay.catch_up(&show.board);
            // Neighbouring pixels are mostly alike.
            let mut last = ((PAPER, None), PAPER);
            for &(pixel, block) in &*covered {
                let [colour @ .., _] = &mut pixels[pixel];
                let look = (*colour, overlay.mark(block));
                if look != last.0 {
                    last = (look, tinted(look.0, look.1));
                }
                *colour = last.1;
            }
        }

        let (route, is_any_angle) = self.route(show);
        for &(corner, panel) in &self.page.panels {
            let spots: Vec<_> = route.iter().map(|&at| self.pixel(corner, panel, at)).collect();
            self.draw_route(&mut picture, &spots, is_any_angle);
        }
        for stroke in self.page.strokes.iter().filter(|stroke| stroke.colour != PATH) {
            png::draw(&mut picture, stroke);
        }
        for (&(corner, panel), at) in self.page.panels.iter().flat_map(|view| Some(view).zip(show.focus())) {
            for (colour, width, least) in [(PAPER, 0.8, 13.0), (TRAVELLER, 0.6, 9.0)] {
                png::draw(&mut picture, &self.stroke(vec![vec![self.pixel(corner, panel, at)]], colour, width, least));
            }
        }
        caption::draw(&mut picture, show);
        picture
    }

    /// The path or the trail, and whether it is given by the ends of straight lines and not by cells.
    fn route(&self, show: &Show) -> (Vec<Point>, bool) {
        let (rehearsal, lined) = (show.rehearsal, self.page.scale >= LINED_CELL);
        match rehearsal.path().filter(|_| show.is_searched()) {
            Some(path) if lined && path.is_any_angle() => (path.filter(), true),
            Some(_) => (rehearsal.walk.clone(), false),
            None if lined && rehearsal.algorithm == Algorithm::ThetaStar => (show.trail(), true),
            None => (rehearsal.fill(&show.trail()), false),
        }
    }

    fn draw_route(&self, picture: &mut Pixmap, spots: &[Spot], is_any_angle: bool) {
        let scale = self.page.scale;
        if scale < LINED_CELL {
            return spots.iter().for_each(|&spot| dot(picture, spot, scale));
        }
        let joined = |a: &Spot, b: &Spot| is_any_angle || (a[0] - b[0]).hypot(a[1] - b[1]) < LONGEST_STEP * scale;
        png::draw(picture, &self.stroke(spots.chunk_by(joined).map(Vec::from).collect(), PATH, 0.26, 2.5));
    }

    fn pixel(&self, corner: Spot, panel: &Panel, at: Point) -> Spot {
        let spot = panel.spot(at);
        [0, 1].map(|i| corner[i] + spot[i] * self.page.scale)
    }

    /// `width` is in cells, and `least` in pixels.
    fn stroke(&self, lines: Vec<Vec<Spot>>, colour: Rgb, width: f64, least: f64) -> Stroke {
        Stroke { lines, colour, width: least.max(width * self.page.scale), dotted: false }
    }
}

/// A square of the path's colour, at least two pixels wide.
fn dot(picture: &mut Pixmap, centre: Spot, side: f64) {
    let side = side.max(2.0);
    let [left, top] = centre.map(|n| (n - side / 2.0).round() as i32);
    let span = |first: i32| first..first + side.ceil() as i32;
    span(top).for_each(|y| span(left).for_each(|x| set_pixel(picture, x, y, PATH)));
}
