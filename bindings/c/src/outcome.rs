use crate::path::Path;
use crate::pointers::Point;
use gridleap_host::Named;
use std::ffi::c_char;
use std::io::Write;

/// How a search ended.
#[repr(u32)]
pub enum Status {
    /// It has not: there is more to do, or the call failed.
    #[expect(dead_code, reason = "it is the status of a zeroed outcome")]
    Unfinished,
    /// The path reaches a goal.
    Found,
    /// No goal can be reached, and the path is the nearest approach that was asked for.
    Nearest,
    /// No goal can be reached.
    Unreachable,
    /// A limit ended the search, so there may be a path beyond it.
    Limit,
}

/// The answer to a search. It owns its paths: call gridleap_outcome_clear before dropping or reusing
/// it. To keep a path, take the pointer and set the field to NULL.
#[repr(C)]
pub struct Outcome {
    pub status: Status,
    /// Whether the algorithm and heuristic promise that no path of steps is cheaper.
    pub shortest: bool,
    /// NULL unless the status is FOUND or NEAREST.
    pub path: Option<Box<Path>>,
    /// When a limit ends a search with `nearest`, the way to the closest cell seen; otherwise NULL.
    pub partial: Option<Box<Path>>,
    /// The cost of `path`, or infinity if the search ended without one.
    pub cost: f64,
    /// How many nodes were expanded.
    pub expanded: u64,
    /// The name of the engine that answered.
    pub engine: [c_char; 16],
    /// Why no goal was reached: "goal-blocked", "cut-off", "no-goals", "max-expansions", "max-cost",
    /// "max-steps", or else "".
    pub reason: [c_char; 24],
    /// The reason as a phrase.
    pub explanation: [c_char; 64],
    /// The goal that was reached, if the status is FOUND.
    pub goal: Point,
    /// With "points_per_round", how many rounds `path` or `partial` takes; otherwise 0.
    pub rounds: u64,
    pub reserved: [u64; 5],
}

impl From<gridleap::Outcome> for Outcome {
    #[inline]
    fn from(outcome: gridleap::Outcome) -> Self {
        let boxed = |path| Box::new(Path(path));
        Self {
            status: match outcome.status {
                gridleap::Status::Found => Status::Found,
                gridleap::Status::Nearest => Status::Nearest,
                gridleap::Status::Unreachable => Status::Unreachable,
                gridleap::Status::Limit => Status::Limit,
            },
            shortest: outcome.shortest,
            cost: outcome.cost().unwrap_or(f64::INFINITY),
            path: outcome.path.map(boxed),
            partial: outcome.partial.map(boxed),
            expanded: outcome.expanded,
            engine: text(|to| to.write_all(outcome.engine.name().as_bytes())),
            reason: text(|to| outcome.reason.iter().try_for_each(|reason| to.write_all(reason.name().as_bytes()))),
            explanation: text(|to| outcome.reason.iter().try_for_each(|reason| write!(to, "{reason}"))),
            goal: outcome.goal.unwrap_or_default().into(),
            rounds: outcome.rounds.unwrap_or(0),
            reserved: [0; _],
        }
    }
}

/// As much of what is written as fits before a closing zero.
#[inline]
pub fn text<const N: usize>(write: impl FnOnce(&mut &mut [u8]) -> std::io::Result<()>) -> [c_char; N] {
    let mut bytes = [0; N];
    _ = write(&mut &mut bytes[..N - 1]);
    bytes.map(|byte| c_char::from_ne_bytes([byte]))
}

/// Frees an outcome's paths and zeroes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_outcome_clear(outcome: Option<&mut Outcome>) {
    outcome.into_iter().for_each(|outcome| *outcome = std::mem::zeroed());
}
