//! What a character does in each step of a path.

use super::Path;
use crate::Result;
use crate::memory::{self, TryGrow};
use std::fmt;

/// What a character does in one step, and so what to animate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// An ordinary move, or a line at any angle.
    #[default]
    Step,
    /// A walker's step to a higher cell, on a ladder too.
    Climb,
    /// A walker's step to a lower cell, on a ladder too.
    Drop,
    /// A walker's jump over one or more columns, at whatever height it lands.
    Jump,
    /// A move that tests only where it lands, such as a knight's.
    Leap,
    /// A teleport.
    Portal,
    /// A move of any sort off one side of the map, which comes back on the other.
    Wrap,
}

impl Action {
    /// In the order of their numbers.
    pub const ALL: [Self; 7] = [Self::Step, Self::Climb, Self::Drop, Self::Jump, Self::Leap, Self::Portal, Self::Wrap];

    /// One lower-case word.
    pub const fn name(self) -> &'static str {
        ["step", "climb", "drop", "jump", "leap", "portal", "wrap"][self as usize]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The action of each step up to the last that is not [`Action::Step`], so that most paths need no memory for
/// them. A line at any angle counts as one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Actions(pub Vec<Action>);

impl Actions {
    /// Notes the action of `count` steps, from number `first` on. It must come after all that were noted.
    #[inline]
    pub fn note(&mut self, first: usize, count: u32, action: Action) -> Result<()> {
        if action == Action::Step {
            return Ok(());
        }
        self.0.try_resize(first, Action::Step)?;
        self.0.try_resize(first + count as usize, action)
    }

    #[inline]
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self(if self.0.is_empty() { Vec::new() } else { memory::copied(&self.0)? }))
    }

    /// Turns round the actions of a path of so many steps.
    pub fn reverse(&mut self, steps: usize) {
        let Some(first) = self.0.iter().position(|&action| action != Action::Step) else { return };
        self.0.resize(steps, Action::Step);
        self.0.reverse();
        self.0.truncate(steps - first);
        for action in &mut self.0 {
            *action = match *action {
                Action::Climb => Action::Drop,
                Action::Drop => Action::Climb,
                other => other,
            };
        }
    }
}

impl Path {
    /// What to do in each step, so one fewer than the cells that iterating gives. On a path
    /// [at any angle](Self::is_any_angle), what to do from each waypoint to the next.
    ///
    /// ```
    /// use gridleap::{Action, Map};
    /// let mut map = Map::from_text("..#.")?;
    /// map.add_portal((1, 0), (3, 0), 1.0)?;
    /// assert!(map.find((0, 0), (3, 0))?.path.unwrap().actions().eq([Action::Step, Action::Portal]));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let (by_legs, mut walked) = (self.is_any_angle(), 0);
        self.legs[1..].iter().flat_map(move |leg| {
            let first = walked;
            walked += leg.steps.max(1) as usize;
            let steps = first..if by_legs { first + 1 } else { walked };
            steps.map(|step| self.actions.0.get(step).copied().unwrap_or_default())
        })
    }

    /// The steps as [`Actions`] counts them.
    pub(super) fn steps_and_lines(&self) -> usize {
        self.legs[1..].iter().map(|leg| leg.steps.max(1) as usize).sum()
    }
}
