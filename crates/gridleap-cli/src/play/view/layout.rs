//! The layout of the screen, and all its words.

use super::controls::Controls;
use super::glyph::Glyph;
use super::map::MapView;
use super::screen::KEY_HELP;
use crate::play::board::Mark;
use crate::play::show::Show;
use crate::play::stage::estimates;
use crate::play::words;
use gridleap_formats::Layout as Shape;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph};

const SIDE_WIDTH: u16 = 27;
/// The side panel gives way to two lines under the map on a screen smaller than this.
const ROOMY: (u16, u16) = (64, 20);

pub fn render(frame: &mut Frame, show: &Show, views: &mut [MapView], controls: &Controls) {
    let area = frame.area();
    let is_roomy = area.width >= ROOMY.0 && area.height >= ROOMY.1;
    let algorithm = words::algorithm(show.rehearsal.algorithm);
    let mut footer = vec![status(show, controls)];
    if !is_roomy {
        let sum = words::node(show).map(|(_, [f, g, h])| format!(" F {f} = G {g} + H {h},")).unwrap_or_default();
        let [open, closed] = [Mark::Open, Mark::Closed].map(|mark| show.board.count(mark));
        footer.push(format!("{sum} {open} open, {closed} closed").into());
    }
    footer.extend(keys(area.width));

    let [top, bottom] = Layout::vertical([Fill(1), Length(footer.len() as u16)]).areas(area);
    let [left, side] = Layout::horizontal([Fill(1), Length(if is_roomy { SIDE_WIDTH } else { 0 })]).areas(top);
    let frame_of_side = Block::bordered().title(format!(" {algorithm} ").bold()).padding(Padding::left(1));
    frame.render_widget(Paragraph::new(explanation(show, controls)).block(frame_of_side), side);
    frame.render_widget(Paragraph::new(footer), bottom);

    let stage = show.rehearsal.stage;
    let about = if is_roomy { stage.about } else { Some(algorithm) };
    let about = about.map(|about| format!("{about} ")).unwrap_or_default();
    let border = Block::bordered().title(Line::from(vec![format!(" {} ", stage.name).bold(), about.into()]));
    let inside = border.inner(left);
    frame.render_widget(border, left);
    let areas = split(inside, views.len());
    for (view, area) in views.iter_mut().zip(areas) {
        view.render(show, controls.zoomed, area, frame.buffer_mut());
    }
}

/// Voxels get one view on the left and two on the right.
fn split(area: Rect, views: usize) -> Vec<Rect> {
    if views == 1 {
        return vec![area];
    }
    let [first, rest] = Layout::horizontal([Fill(1); 2]).spacing(1).areas(area);
    let [second, third] = Layout::vertical([Fill(1); 2]).areas(rest);
    vec![first, second, third]
}

fn status(show: &Show, controls: &Controls) -> Line<'static> {
    let mut line = Line::from(format!(" {}", words::status(show)).bold());
    let (walked, cells) = (show.walked().len(), show.rehearsal.walk.len());
    if walked > 0 {
        line.push_span(format!("  walked {} of {}", walked - 1, cells - 1));
    }
    if controls.paused {
        line.extend(["  ".into(), " Paused ".reversed()]);
    }
    line
}

fn explanation(show: &Show, controls: &Controls) -> Vec<Line<'static>> {
    let stage = show.rehearsal.stage;
    let (cell, [f, g, h]) = match words::node(show) {
        Some((cell, sum)) => (cell.to_string(), sum.map(|cost| cost.to_string())),
        None => Default::default(),
    };
    let remains = if estimates(show.rehearsal.algorithm) { "estimate to the goal" } else { "no estimate is used" };
    let steps = match (stage.step_costs, stage.level.layout) {
        (None, _) => String::new(),
        (Some((straight, _)), Shape::Hex(_)) => format!("{straight} a step"),
        (Some((straight, diagonal)), _) => format!("{straight} straight, {diagonal} diagonal"),
    };
    let speed = match controls.speed {
        0.. => format!("{}x", controls.rate()),
        _ => format!("1/{}x", controls.rate().recip()),
    };
    let sound = match controls.speaker {
        None => "no device",
        Some(_) if controls.muted => "muted",
        Some(_) => "on",
    };
    let entry = |glyph: Glyph, text: &str| [glyph.span(), format!(" {text} ").into()];
    let legend = |entries: &[(Glyph, &str)]| entries.iter().flat_map(|&(glyph, text)| entry(glyph, text)).collect();
    let set = |mark, name| legend(&[(Glyph::in_set(mark), &format!("{name:<7}{}", show.board.count(mark)))]);
    vec![
        format!("Node {cell}").into(),
        "F = G + H".into(),
        if f.is_empty() { Line::default() } else { format!("{f} = {g} + {h}").bold().into() },
        "G: cost from the start".into(),
        format!("H: {remains}").into(),
        steps.into(),
        Line::default(),
        set(Mark::Open, "open"),
        set(Mark::Closed, "closed"),
        legend(&[(Glyph::FOCUS, if show.walked().is_empty() { "current node" } else { "traveller" })]),
        legend(&[(Glyph::PATH, "best path"), (Glyph::WALKED, "walked")]),
        legend(&[(Glyph::START, "start"), (Glyph::GOAL, "goal"), (Glyph::WALL, "wall")]),
        Line::default(),
        format!("Speed {speed}").into(),
        format!("Sound {sound}").into(),
    ]
}

/// The keys, on as many lines as they need.
fn keys(width: u16) -> Vec<Line<'static>> {
    let mut lines = vec![Line::default()];
    for (key, action) in KEY_HELP {
        let entry: [Span; 2] = [format!(" {key}").bold(), format!(" {action} ").into()];
        let last = lines.last().map_or(0, Line::width);
        if last + entry.iter().map(Span::width).sum::<usize>() > width.into() {
            lines.push(Line::default());
        }
        lines.last_mut().expect("there is a line").extend(entry);
    }
    lines
}
