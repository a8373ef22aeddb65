use super::glyph::Glyph;
use crate::play::show::Show;
use gridleap::Point;

/// Visits the cells that stand out, least important first.
pub fn landmarks(show: &Show, mut visit: impl FnMut(Point, Glyph)) {
    let (rehearsal, trail) = (show.rehearsal, show.rehearsal.fill(&show.trail()));
    let stage = rehearsal.stage;
    let mut mark = |cells: &[Point], glyph| cells.iter().for_each(|&cell| visit(cell, glyph));
    mark(if show.is_searched() { &rehearsal.walk[show.walked().len()..] } else { &trail }, Glyph::PATH);
    mark(show.walked(), Glyph::WALKED);
    for (from, to, _) in stage.level.map().portals() {
        mark(&[from, to], Glyph::PORTAL);
    }
    mark(&stage.goals, Glyph::GOAL);
    mark(&[stage.start], Glyph::START);
    mark(show.focus().as_slice(), Glyph::FOCUS);
}
