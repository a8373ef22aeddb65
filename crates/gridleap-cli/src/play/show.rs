//! A search that can be wound to any step of its song.

use super::board::Board;
use super::stage::Stage;
use crate::draw::Drawing;
use crate::find::summary;
use crate::output::print;
use anyhow::Result;
use gridleap::{Algorithm, Engine, Event, EventKind, Finder, Outcome, Path, Point};
use gridleap_tune::{Cell, Composer, Song, Style};

/// Expansions between chances to interrupt a rehearsal.
const SLICE: u64 = 200_000;

/// A search that has been run once, to its end.
pub struct Rehearsal<'a> {
    pub stage: &'a Stage,
    pub algorithm: Algorithm,
    pub outcome: Outcome,
    pub song: Song,
    /// The cells that the traveller walks.
    pub walk: Vec<Point>,
    /// How many of the song's steps close a node.
    closings: u64,
}

impl<'a> Rehearsal<'a> {
    /// A long search asks `carry_on` now and then, with the nodes closed, and gives `None` if refused.
    pub fn new(
        stage: &'a Stage,
        algorithm: Algorithm,
        style: Style,
        mut carry_on: impl FnMut(u64) -> Result<bool>,
    ) -> Result<Option<Self>> {
        let cells = |points: &[Point]| points.iter().map(|&point| point.into()).collect::<Vec<Cell>>();
        let (map, mut finder, mut closings) = (stage.level.map(), Finder::new(), 0);
        let mut composer = Composer::new(&cells(&stage.goals), map.bounds().min.x..=map.bounds().max.x);
        finder.start(map, &stage.query(algorithm))?;
        let outcome = loop {
            let listen = |event: Event| {
                if event.kind == EventKind::Closed {
                    composer.close(event.at.into());
                    closings += 1;
                }
            };
            match finder.advance_observed(map, SLICE, listen)? {
                Some(outcome) => break outcome,
                None if carry_on(closings)? => {}
                None => return Ok(None),
            }
        };
        let walk = route(&outcome).map(Path::fill).unwrap_or_default();
        let song = composer.finish(&cells(&walk), outcome.is_found(), style);
        Ok(Some(Self { stage, algorithm, outcome, song, walk, closings }))
    }

    pub fn path(&self) -> Option<&Path> {
        route(&self.outcome)
    }

    /// The path is there so that voxels are seen through the depths that it spans.
    /// Prints how the search ended, and returns whether it reached a goal.
    pub fn report(&self) -> Result<bool> {
        let reason = self.outcome.reason.map(|reason| reason.to_string()).unwrap_or_default();
        print(format_args!("{}\n", summary(self.stage.level.map(), &self.outcome, &reason)))?;
        Ok(self.outcome.is_found())
    }

    pub fn drawing(&self) -> Drawing<'_> {
        let Stage { level, start, goals, .. } = self.stage;
        Drawing { path: self.path(), start: Some(*start), goals, ..level.drawing() }
    }

    /// Every cell along a trail, including those that the search jumped over.
    pub fn fill(&self, nodes: &[Point]) -> Vec<Point> {
        let mut cells = nodes.to_vec();
        if self.outcome.engine == Engine::Jump || self.algorithm == Algorithm::ThetaStar {
            cells.truncate(1);
            nodes.windows(2).for_each(|pair| self.fill_jump(pair[0], pair[1], &mut cells));
        }
        cells
    }

    /// Events name only a jump's ends. Theta* goes straight; Jump Point Search may turn once.
    fn fill_jump(&self, from: Point, to: Point, cells: &mut Vec<Point>) {
        let way = to - from;
        let diagonal = way.x.abs().min(way.y.abs());
        let bend = |x, y| from + Point::new(x, y, 0);
        let bends: &[Point] = match self.algorithm {
            Algorithm::ThetaStar => &[to],
            _ if self.stage.is_four_way => &[bend(way.x, 0), bend(0, way.y)],
            _ => &[bend(diagonal * way.x.signum(), diagonal * way.y.signum())],
        };
        let mut ways = bends.iter().map(|&bend| line(from, bend).chain(line(bend, to)));
        match ways.find(|way| way.clone().all(|cell| self.stage.level.map().is_open(cell))) {
            Some(way) => cells.extend(way),
            // The jump took a portal or crossed a seam.
            None => cells.push(to),
        }
    }
}

/// The cells after `from` on a straight line to `to`.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> + Clone {
    let way = <[i32; 3]>::from(to - from);
    let length = way.iter().fold(0, |length, n| n.abs().max(length));
    let part = move |n: i32, step: i32| (f64::from(n) * f64::from(step) / f64::from(length)).round() as i32;
    (1..=length).map(move |step| from + Point::from(way.map(|n| part(n, step))))
}

fn route(outcome: &Outcome) -> Option<&Path> {
    outcome.path.as_ref().or(outcome.partial.as_ref())
}

/// The same search again, stopped part of the way.
pub struct Show<'a> {
    pub rehearsal: &'a Rehearsal<'a>,
    pub board: Board,
    /// The node that was closed last or, once the search is over, the end of its path.
    pub current: Option<Event>,
    pub step: u64,
    finder: Finder,
    closings: u64,
    arrival: Option<Event>,
}

impl<'a> Show<'a> {
    pub fn new(rehearsal: &'a Rehearsal) -> Result<Self> {
        let (map, mut finder) = (rehearsal.stage.level.map(), Finder::new());
        finder.start(map, &rehearsal.stage.query(rehearsal.algorithm))?;
        Ok(Self { rehearsal, board: Board::new(map), current: None, step: 0, finder, closings: 0, arrival: None })
    }

    /// Winds forwards to a step of the song.
    pub fn advance_to(&mut self, step: u64) -> Result<()> {
        let Rehearsal { stage, walk, .. } = self.rehearsal;
        self.step = step;
        let to_the_end = self.is_searched();
        while self.finder.is_searching() && (to_the_end || self.closings < step) {
            let budget = if to_the_end { u64::MAX } else { step - self.closings };
            self.finder.advance_observed(stage.level.map(), budget, |event| {
                self.board.record(event);
                if event.kind == EventKind::Closed {
                    self.closings += 1;
                    self.current = Some(event);
                    // A search from both ends also sets out from the goal, which is no arrival.
                    if walk.last() == Some(&event.at) && event.parent.is_some() {
                        self.arrival = Some(event);
                    }
                }
            })?;
        }
        if to_the_end {
            self.current = self.arrival.or(self.current);
        }
        Ok(())
    }

    pub fn is_searched(&self) -> bool {
        self.step >= self.rehearsal.closings
    }

    /// The cells that the traveller has stood on.
    pub fn walked(&self) -> &'a [Point] {
        &self.rehearsal.walk[..self.step.saturating_sub(self.rehearsal.closings) as usize]
    }

    /// The traveller or, before the walk, the current node. A search that ran out has neither.
    pub fn focus(&self) -> Option<Point> {
        let node = self.current.filter(|_| !self.is_searched() || self.arrival.is_some());
        self.walked().last().copied().or(node.map(|node| node.at))
    }

    /// The nodes of the best path to the current node, while the search lasts.
    pub fn trail(&self) -> Vec<Point> {
        self.current.filter(|_| !self.is_searched()).map_or(vec![], |node| self.board.trail(node.at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::board::Mark;
    use crate::play::stage::StageArgs;
    use clap::{Args, Command, FromArgMatches};
    use std::collections::HashMap;

    fn stage(args: &str) -> Stage {
        let matches = StageArgs::augment_args(Command::new("play")).get_matches_from(format!("play {args}").split(' '));
        Stage::chosen(&StageArgs::from_arg_matches(&matches).unwrap()).unwrap().remove(0)
    }

    fn rehearse(stage: &Stage, algorithm: Algorithm) -> Rehearsal<'_> {
        Rehearsal::new(stage, algorithm, Style::default(), |_| Ok(true)).unwrap().unwrap()
    }

    #[test]
    fn each_trail_is_a_walk_that_costs_g() {
        for rules in ["", " --moves 4", " --corners cut", " --corners tunnel", " --heuristic manhattan"] {
            for level in ["trap", "forest", "rooms", "island"] {
                let stage = stage(&format!("{level}{rules}"));
                for algorithm in [Algorithm::AStar, Algorithm::DepthFirst, Algorithm::JumpPoint] {
                    let rehearsal = rehearse(&stage, algorithm);
                    let mut show = Show::new(&rehearsal).unwrap();
                    for step in 1..rehearsal.closings {
                        show.advance_to(step).unwrap();
                        let (trail, node) = (rehearsal.fill(&show.trail()), show.current.unwrap());
                        assert_eq!((trail[0], trail[trail.len() - 1]), (stage.start, node.at));
                        let price = |pair: &[Point]| match [pair[0].x - pair[1].x, pair[0].y - pair[1].y] {
                            [0, 1 | -1] | [1 | -1, 0] => 10.0,
                            [1 | -1, 1 | -1] if !stage.is_four_way => 14.0,
                            _ => panic!("{level}{rules} {algorithm}: a gap at {pair:?}"),
                        };
                        let cost: f64 = trail.windows(2).map(price).sum();
                        // A jump point may be improved after its children were queued.
                        let margin = if algorithm == Algorithm::JumpPoint { f64::INFINITY } else { 1e-3 };
                        assert!((node.g - margin..node.g + 1e-3).contains(&cost), "{level}{rules} {algorithm}");
                    }
                }
            }
        }
    }

    #[test]
    fn the_show_ends_where_the_rehearsal_did() {
        for args in ["trap", "island --nearest", "forest --step 0.5", "rooms --moves knight", "trap --limit 9"] {
            let stage = stage(args);
            let rehearsal = rehearse(&stage, Algorithm::AStar);
            let mut show = Show::new(&rehearsal).unwrap();
            for step in 0..=rehearsal.song.steps() {
                show.advance_to(step).unwrap();
                assert!(show.trail().first().is_none_or(|&first| first == stage.start), "{args}");
            }
            let mut last_seen = HashMap::new();
            let observer = |event: Event| _ = last_seen.insert(event.at, event.kind);
            Finder::new().find_observed(stage.level.map(), &stage.query(Algorithm::AStar), observer).unwrap();
            let closed = last_seen.values().filter(|&&kind| kind == EventKind::Closed).count();
            assert_eq!(show.board.count(Mark::Closed), closed, "{args}");
            assert_eq!(show.board.count(Mark::Open), last_seen.len() - closed, "{args}");
            assert_eq!(show.focus(), rehearsal.path().map(Path::end), "{args}");
        }
    }
}
