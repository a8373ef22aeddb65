//! Dictionaries of options, and the callables among them.

use crate::values::{self, value};
use godot::builtin::AnyDictionary;
use godot::meta::GodotImmutable;
use godot::prelude::*;
use gridleap::{Chunk, Point};
use gridleap_host::{Call, Callback, ChunkForm, Entries, Options, QueryOptions, Result, Value};

/// A dictionary of options, as an argument that may be left out.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct Given(AnyDictionary);

// SAFETY: Godot shares a default among all calls, so it must not change, and this makes it read-only.
unsafe impl GodotImmutable for Given {
    fn into_runtime_immutable(self) -> Self {
        Self(self.0.into_read_only())
    }
}

impl Given {
    pub fn none() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }

    pub fn entries(&self) -> Entries {
        values::entries(&self.0, Value::MAX_DEPTH)
    }

    /// Reads the options of one of the facade's tables. `others` are those that the caller takes with [`Self::get`].
    pub fn read<O: Options>(&self, others: &[&str]) -> Result<O> {
        O::read(&self.entries(), others)
    }

    pub fn get(&self, name: &str) -> Option<Variant> {
        self.0.get(name).filter(|given| !given.is_nil())
    }

    /// Reads the options of a query, and adds its callables to `functions`.
    pub fn query(&self, call: Call, others: &[&str], functions: &mut Functions) -> Result<QueryOptions> {
        let mut options = QueryOptions::default();
        // Even an empty dictionary takes a while to iterate.
        if self.0.is_empty() {
            return Ok(options);
        }
        for (name, given) in self.0.iter_shared().map(|(name, given)| (name.to_string(), given)) {
            if !others.contains(&name.as_str()) {
                functions.keep(options.take(call, &name, &value(&given))?, &given);
            }
        }
        Ok(options)
    }
}

/// The game's callables, each at the place of its [`Callback`].
#[derive(Clone)]
pub struct Functions {
    callables: [Option<Callable>; Callback::ALL.len()],
    dimensions: usize,
}

impl Functions {
    pub fn new(dimensions: usize) -> Self {
        Self { callables: Default::default(), dimensions }
    }

    pub fn keep(&mut self, role: Option<Callback>, callable: &Variant) {
        if let Some(role) = role {
            self.callables[role as usize] = Some(callable.to());
        }
    }

    fn ask(&self, role: Callback, cells: &[Point]) -> gridleap::Result<Variant> {
        let gone = || gridleap::Error::callback(format!("the callable for {} is null or was freed", role.name()));
        let callable = self.callables[role as usize].as_ref().filter(|it| it.is_valid()).ok_or_else(gone)?;
        let arguments = [0, 1].map(|place| values::vector_or_null(cells.get(place).copied(), self.dimensions));
        Ok(callable.call(&arguments[..cells.len()]))
    }
}

impl gridleap_host::Functions for Functions {
    fn has(&self, role: Callback) -> bool {
        self.callables[role as usize].is_some()
    }

    fn call(&self, role: Callback, cells: &[Point]) -> gridleap::Result<Value> {
        Ok(value(&self.ask(role, cells)?))
    }

    fn chunk(&self, number: Point, form: ChunkForm) -> Result<Option<Chunk>> {
        let answer = self.ask(Callback::Cell, &[number])?;
        match answer.get_type() {
            VariantType::NIL => Ok(None),
            VariantType::PACKED_BYTE_ARRAY => form.of_kinds(answer.to::<PackedByteArray>().as_slice()).map(Some),
            _ => form.of_numbers(&values::numbers("a chunk", &answer)?).map(Some),
        }
    }
}
