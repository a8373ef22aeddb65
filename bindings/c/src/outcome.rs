use crate::path::Path;
use std::ffi::c_char;
use std::fmt::Display;
use std::io::Write;

/// How a search ended.
#[repr(C)]
#[derive(Default)]
pub enum Status {
    /// It has not: there is more to do, or the call failed.
    #[default]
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
#[derive(Default)]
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
    /// Why no goal was reached, as a phrase.
    pub reason: Phrase,
}

/// Text that ends with a zero.
#[repr(transparent)]
pub struct Phrase([c_char; 64]);

impl Default for Phrase {
    fn default() -> Self {
        Self([0; _])
    }
}

impl From<gridleap::Outcome> for Outcome {
    #[inline]
    fn from(outcome: gridleap::Outcome) -> Self {
        Self {
            status: match outcome.status {
                gridleap::Status::Found => Status::Found,
                gridleap::Status::Nearest => Status::Nearest,
                gridleap::Status::Unreachable => Status::Unreachable,
                gridleap::Status::Limit => Status::Limit,
            },
            shortest: outcome.shortest,
            cost: outcome.cost().unwrap_or(f64::INFINITY),
            path: outcome.path.map(Path::boxed),
            partial: outcome.partial.map(Path::boxed),
            expanded: outcome.expanded,
            engine: written(outcome.engine),
            reason: outcome.reason.map(written).map(Phrase).unwrap_or_default(),
        }
    }
}

/// As much of the text as fits before a closing zero.
fn written<const N: usize>(text: impl Display) -> [c_char; N] {
    let mut bytes = [0; N];
    _ = write!(&mut bytes[..N - 1], "{text}");
    bytes.map(|byte| c_char::from_ne_bytes([byte]))
}

/// Frees an outcome's paths and zeroes it.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_outcome_clear(outcome: Option<&mut Outcome>) {
    drop(outcome.map(std::mem::take));
}
