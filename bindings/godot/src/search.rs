use crate::error::or_empty;
use crate::lists;
use crate::outcome::GridleapOutcome;
use crate::scene::Scene;
use godot::prelude::*;
use gridleap::Event;
use gridleap_host::{Events, Search, count};

/// A search that runs a slice at a time, from `GridleapMap.search()`.
///
/// The map may be edited between the slices.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapSearch {
    scene: Scene,
    search: Search,
    /// What the last slice did, if the search is observed.
    events: Option<Vec<Event>>,
}

impl GridleapSearch {
    pub fn wrap(scene: Scene, search: Search, is_observed: bool) -> Gd<Self> {
        Gd::from_object(Self { scene, search, events: is_observed.then(Vec::new) })
    }
}

#[godot_api]
impl GridleapSearch {
    /// Expands up to `budget` nodes. Returns the outcome, or `null` while there is more to do. A failure ends the
    /// search, so loop on `is_searching()`.
    #[func]
    fn advance(&mut self, budget: i64) -> Option<Gd<GridleapOutcome>> {
        self.events.iter_mut().for_each(Vec::clear);
        let outcome = or_empty(|| {
            let budget = count("the budget", budget as f64)?;
            self.scene.ask(|on| self.search.advance(on, budget, self.events.as_mut()))
        });
        outcome.map(|outcome| GridleapOutcome::wrap(outcome, self.scene.dimensions()))
    }

    /// Returns whether it has not yet ended, failed or been cancelled.
    #[func]
    fn is_searching(&self) -> bool {
        self.search.is_searching()
    }

    /// Ends it, and gives its memory back to the map.
    #[func]
    fn cancel(&mut self) {
        self.search.cancel();
    }

    /// Returns how often edits have made it start again.
    #[func]
    fn get_restarts(&self) -> u32 {
        self.search.restarts()
    }

    /// Returns what the last slice did, if the search has the option `observe`, as packed arrays of one length:
    /// `kinds` (0 opened, 1 improved, 2 closed), `cells`, `parents`, `g` and `h`.
    #[func]
    fn get_events(&self) -> VarDictionary {
        or_empty(|| {
            let dimensions = self.scene.dimensions();
            let events = Events::new(self.events.as_deref().unwrap_or_default(), dimensions)?;
            Ok(vdict! {
                "kinds" => &PackedArray::from(events.kinds),
                "cells" => &lists::whole_positions(&events.cells, dimensions)?,
                "parents" => &lists::whole_positions(&events.parents, dimensions)?,
                "g" => &PackedArray::from(events.g),
                "h" => &PackedArray::from(events.h),
            })
        })
    }
}
