use crate::error::{Error, Result};
use gridleap::{Algorithm, Axis, Corners, Edge, Engine, EventKind, Heuristic, HexLayout, IndexKind, Reason, Status};
use gridleap_formats::Layout;

/// A choice that users make by name.
pub trait Named: Copy + PartialEq + 'static {
    /// What a message calls it.
    const WHAT: &str;
    /// Every choice.
    const NAMES: &[(&str, Self)];

    /// The choice of this name, in any letter case and with or without `-` and `_`.
    fn parse(name: &str) -> Result<Self> {
        let names = Self::NAMES.iter().map(|choice| choice.0);
        position(names.clone(), name).map(|at| Self::NAMES[at].1).ok_or_else(|| unknown(Self::WHAT, name, names))
    }

    /// Its name.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|choice| choice.1 == self).expect("every choice is listed").0
    }
}

/// Lets each language spell names its own way: `max_cost`, `maxCost` or `max-cost`.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// The place of a name in a list. The usual exact spelling is tried first, as it is much quicker.
pub(crate) fn position<'a>(mut names: impl Iterator<Item = &'a str> + Clone, given: &str) -> Option<usize> {
    names.clone().position(|name| name == given).or_else(|| names.position(|name| same_name(name, given)))
}

pub(crate) fn unknown<'a>(what: &str, name: &str, choices: impl Iterator<Item = &'a str>) -> Error {
    Error::invalid(format!("unknown {what} {name:?}; use one of {}", choices.collect::<Vec<_>>().join(", ")))
}

/// The axes named by letters such as `x` or `xy`; none for an empty name.
pub fn parse_wrap(name: &str) -> Result<Vec<Axis>> {
    let axes = name.matches(|letter| !", ".contains(letter)).map(Axis::parse).collect::<Result<_>>();
    axes.map_err(|_| unknown("wrap", name, ["x", "y", "z", "xy", "xz", "yz", "xyz"].into_iter()))
}

impl Named for Algorithm {
    const WHAT: &str = "algorithm";
    const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("astar", Self::AStar),
        ("dijkstra", Self::Dijkstra),
        ("bfs", Self::BreadthFirst),
        ("dfs", Self::DepthFirst),
        ("jps", Self::JumpPoint),
        ("theta", Self::ThetaStar),
    ];
}

impl Named for Heuristic {
    const WHAT: &str = "heuristic";
    const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("manhattan", Self::Manhattan),
        ("euclidean", Self::Euclidean),
        ("chebyshev", Self::Chebyshev),
        ("octile", Self::Octile),
    ];
}

impl Named for Corners {
    const WHAT: &str = "corner rule";
    const NAMES: &[(&str, Self)] = &[("avoid", Self::Avoid), ("cut", Self::Cut), ("tunnel", Self::Tunnel)];
}

impl Named for Edge {
    const WHAT: &str = "edge";
    const NAMES: &[(&str, Self)] = &[("open", Self::Open), ("wall", Self::Wall), ("one-way", Self::OneWay)];
}

impl Named for Axis {
    const WHAT: &str = "axis";
    const NAMES: &[(&str, Self)] = &[("x", Self::X), ("y", Self::Y), ("z", Self::Z)];
}

impl Named for EventKind {
    const WHAT: &str = "event";
    const NAMES: &[(&str, Self)] = &[("opened", Self::Opened), ("improved", Self::Improved), ("closed", Self::Closed)];
}

impl Named for Status {
    const WHAT: &str = "status";
    const NAMES: &[(&str, Self)] = &[
        ("found", Self::Found),
        ("nearest", Self::Nearest),
        ("unreachable", Self::Unreachable),
        ("limit", Self::Limit),
    ];
}

/// A reason's `Display` is its explanation.
impl Named for Reason {
    const WHAT: &str = "reason";
    const NAMES: &[(&str, Self)] = &[
        ("goal-blocked", Self::GoalBlocked),
        ("cut-off", Self::CutOff),
        ("max-expansions", Self::Expansions),
        ("max-cost", Self::Cost),
        ("max-steps", Self::Steps),
        ("no-goals", Self::NoGoals),
    ];
}

impl Named for Engine {
    const WHAT: &str = "engine";
    const NAMES: &[(&str, Self)] = &[
        ("regions", Self::Regions),
        ("index", Self::Index),
        ("jump", Self::Jump),
        ("grid", Self::Grid),
        ("general", Self::General),
    ];
}

impl Named for IndexKind {
    const WHAT: &str = "index";
    const NAMES: &[(&str, Self)] = &[("labels", Self::Labels), ("landmarks", Self::Landmarks), ("none", Self::None)];
}

impl Named for Layout {
    const WHAT: &str = "layout";
    const NAMES: &[(&str, Self)] = &[
        ("square", Self::Square),
        ("voxel", Self::Voxel),
        ("hex-odd-r", Self::Hex(HexLayout::OddR)),
        ("hex-even-r", Self::Hex(HexLayout::EvenR)),
        ("hex-odd-q", Self::Hex(HexLayout::OddQ)),
        ("hex-even-q", Self::Hex(HexLayout::EvenQ)),
        ("hex-axial", Self::Hex(HexLayout::Axial)),
        ("staggered-odd-r", Self::Staggered(HexLayout::OddR)),
        ("staggered-even-r", Self::Staggered(HexLayout::EvenR)),
        ("staggered-odd-q", Self::Staggered(HexLayout::OddQ)),
        ("staggered-even-q", Self::Staggered(HexLayout::EvenQ)),
    ];
}
