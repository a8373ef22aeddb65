use crate::Point;

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// It was reached for the first time.
    Opened,
    /// It was reached again, more cheaply.
    Improved,
    /// It was taken from the queue, to be expanded or because it is a goal.
    Closed,
}

/// One thing that a search did, as an observer is told of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The node's cell.
    pub at: Point,
    /// The node that it was reached from; `None` where the search began. The fast engines skip cells,
    /// so it may be far away.
    pub parent: Option<Point>,
    /// The cost from the start or, where `Auto` also searches from the goal, from that.
    pub g: f64,
    /// The estimate of the cost that remains.
    pub h: f64,
}

impl Event {
    /// The estimated cost of a whole path through the node.
    pub fn f(&self) -> f64 {
        self.g + self.h
    }
}
