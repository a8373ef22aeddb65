//! The show in a terminal: its clock and its keys.

mod borders;
mod controls;
mod glyph;
mod landmarks;
mod layout;
mod map;
mod overview;
mod screen;

use super::show::{Rehearsal, Show};
use super::sound::Speaker;
use super::stage::Stage;
use crate::draw::panel::Panel;
use crate::output::tell;
use anyhow::Result;
use controls::Controls;
use gridleap::Algorithm;
use gridleap_tune::Style;
use map::MapView;
use screen::{Key, Screen};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(20);
/// Speeds are powers of two.
const SPEEDS: RangeInclusive<i32> = -6..=4;
const ALGORITHMS: [Algorithm; 6] = [
    Algorithm::AStar,
    Algorithm::Dijkstra,
    Algorithm::BreadthFirst,
    Algorithm::DepthFirst,
    Algorithm::JumpPoint,
    Algorithm::ThetaStar,
];

/// Plays until the viewer quits, and returns whether the last search reached its goal.
pub fn watch(stages: &[Stage], mut algorithm: Algorithm, style: Style, muted: bool) -> Result<bool> {
    let speaker =
        Speaker::open().inspect_err(|why| tell("note", format!("no sound device, so playing silently ({why})")));
    let mut controls = Controls { paused: false, speed: 0, zoomed: false, muted, speaker: speaker.ok() };
    let mut screen = Screen::enter()?;
    let mut stages = stages.iter().cycle();
    let mut stage = stages.next().expect("there is always a level");
    loop {
        let waiting = |closed| {
            screen.draw(|frame| frame.render_widget(format!("Composing: {closed} nodes (q quits)"), frame.area()))?;
            Ok(screen.key(Some(Duration::ZERO))? != Some(Key::Quit))
        };
        let Some(rehearsal) = Rehearsal::new(stage, algorithm, style, waiting)? else { return Ok(false) };
        let key = perform(&rehearsal, &mut screen, &mut controls)?;
        controls.cue(None);
        match key {
            Key::NextLevel => stage = stages.next().expect("the levels repeat"),
            Key::Quit => {
                drop(screen);
                return rehearsal.report();
            }
            _ => {}
        }
        if key == Key::NextAlgorithm || stage.check(algorithm).is_err() {
            let later = ALGORITHMS.iter().skip_while(|&&other| other != algorithm).skip(1);
            algorithm = later.copied().find(|&next| stage.check(next).is_ok()).unwrap_or(Algorithm::AStar);
        }
    }
}

/// Plays one search, and returns the key that ended it.
fn perform(rehearsal: &Rehearsal, screen: &mut Screen, controls: &mut Controls) -> Result<Key> {
    let (song, drawing) = (&rehearsal.song, rehearsal.drawing());
    let panels = Panel::all(&drawing);
    let begin = || anyhow::Ok((Show::new(rehearsal)?, panels.iter().map(MapView::new).collect::<Vec<_>>()));
    let (mut show, mut views) = begin()?;
    let (mut time, mut then) = (0.0, Instant::now());
    controls.cue(Some((rehearsal, time)));
    loop {
        if song.step_at(time) < show.step {
            (show, views) = begin()?;
        }
        show.advance_to(song.step_at(time))?;
        screen.draw(|frame| layout::render(frame, &show, &mut views, controls))?;

        let running = !controls.paused && time < song.seconds();
        let key = screen.key(running.then(|| FRAME.saturating_sub(then.elapsed())))?;
        let now = Instant::now();
        if running {
            time += (now - then).as_secs_f64() * controls.rate();
        }
        then = now;
        match key {
            None => continue,
            Some(key @ (Key::NextLevel | Key::NextAlgorithm | Key::Quit)) => return Ok(key),
            Some(Key::Zoom) => {
                controls.zoomed ^= true;
                continue;
            }
            Some(key @ (Key::Step | Key::Back)) => {
                let step = if key == Key::Step { show.step + 1 } else { show.step.saturating_sub(1) };
                (time, controls.paused) = (song.time_of(step), true);
                controls.cue(None);
                if let Some((speaker, note)) =
                    controls.audible().zip(song.note_of(step).filter(|_| step <= song.steps()))
                {
                    speaker.player().pluck(note);
                }
                continue;
            }
            Some(Key::Pause) => controls.paused ^= true,
            Some(Key::Faster) => controls.speed = (controls.speed + 1).min(*SPEEDS.end()),
            Some(Key::Slower) => controls.speed = (controls.speed - 1).max(*SPEEDS.start()),
            Some(Key::Restart) => time = 0.0,
            Some(Key::Mute) => controls.muted ^= true,
        }
        controls.cue(Some((rehearsal, time)));
    }
}
