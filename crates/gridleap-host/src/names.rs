use crate::{Error, Result};
use gridleap::{Algorithm, Axis, Corners, Edge, EventKind, Heuristic, Status};

/// A choice that users make by name.
pub trait Named: Copy + PartialEq + 'static {
    /// What a message calls it.
    const WHAT: &str;
    /// Every choice.
    const NAMES: &[(&str, Self)];

    /// The choice of this name, in any letter case and with or without `-` and `_`.
    fn parse(name: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|choice| same_name(choice.0, name));
        found.map(|choice| choice.1).ok_or_else(|| unknown(Self::WHAT, name, Self::NAMES.iter().map(|choice| choice.0)))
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
