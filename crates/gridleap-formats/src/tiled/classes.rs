//! The defaults that a project's classes give to properties, and what stays unknown without them.

use super::document::{Class, MAX_DEPTH, Property, PropertyValue};
use super::properties::{Doubt, Passage};
use crate::Error;
use crate::names::sounds_solid;
use crate::wording::{listed, quoted};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// A kind of thing that has a class, as a project spells it, and the name of a class.
type Key = (String, String);

pub struct Classes {
    /// `None` without a project.
    members: Option<HashMap<Key, Rc<[Property]>>>,
    defaults: HashMap<Key, Passage>,
    doubts: BTreeSet<Doubt>,
}

impl Classes {
    pub fn new(project: Option<Vec<Class>>) -> Self {
        let by_use = |Class { name, uses, members }| {
            let members: Rc<[Property]> = members.into();
            uses.into_iter().map(move |kind| ((kind, name.clone()), members.clone()))
        };
        // Of two namesakes, Tiled takes the first.
        let members = project.map(|classes| classes.into_iter().rev().flat_map(by_use).collect());
        Self { members, defaults: HashMap::new(), doubts: BTreeSet::new() }
    }

    /// What properties say, with the defaults of those whose type is a class.
    pub fn properties(&mut self, properties: &[Property]) -> Result<Passage, Error> {
        self.with_defaults(properties, 0)
    }

    /// What it says of a `tile`, `object` or `layer` to have this class: the defaults, or else a wall name.
    pub fn class(&mut self, kind: &str, name: &str) -> Result<Passage, Error> {
        let defaults = self.defaults(kind, name, 0)?;
        Ok(if sounds_solid(name) { defaults.or(&Passage::blocking(true)) } else { defaults })
    }

    /// Whether something blocks, given all that it inherits. If it does not say, its doubt is kept for the notes.
    pub fn verdict(&mut self, passage: &Passage) -> Option<bool> {
        self.doubts.extend(passage.doubt.clone().filter(|_| passage.blocks.is_none()));
        passage.blocks
    }

    pub fn notes(&self) -> Vec<String> {
        let (mut classes, mut values) = (vec![], vec![]);
        for doubt in &self.doubts {
            match doubt {
                Doubt::Class(name) => classes.push(quoted(name)),
                Doubt::Value(message) => values.push(message.to_string()),
            }
        }
        let note = |lead, items: Vec<String>| (!items.is_empty()).then(|| format!("{lead}: {}", listed(items)));
        let no_project = "no Tiled project was found or given with --project, so these classes have no defaults";
        [note(no_project, classes), note("some properties are not used", values)].into_iter().flatten().collect()
    }

    fn with_defaults(&mut self, properties: &[Property], depth: usize) -> Result<Passage, Error> {
        let mut defaults = Passage::default();
        for property in properties {
            if let PropertyValue::Members { class, .. } = &property.value {
                defaults = defaults.and(self.defaults("property", class, depth)?);
            }
        }
        Ok(Passage::written(properties).or(&defaults))
    }

    fn defaults(&mut self, kind: &str, name: &str, depth: usize) -> Result<Passage, Error> {
        if name.is_empty() {
            return Ok(Passage::default());
        }
        let Some(defined) = &self.members else {
            return Ok(Passage { doubt: Some(Doubt::Class(name.into())), ..Passage::default() });
        };
        let key = (kind.into(), name.into());
        if let Some(known) = self.defaults.get(&key) {
            return Ok(known.clone());
        }
        if depth == MAX_DEPTH {
            return Err(Error::new(format_args!(
                "the class {} contains itself, or is nested too deeply",
                quoted(name)
            )));
        }
        let members = defined.get(&key).cloned().unwrap_or_default();
        let mut defaults = self.with_defaults(&members, depth + 1)?;
        // A new member is 0 until someone sets it, and no cell is free.
        defaults.cost.take_if(|cost| *cost == 0.0);
        self.defaults.insert(key, defaults.clone());
        Ok(defaults)
    }
}
