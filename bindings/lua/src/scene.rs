//! What a question is asked of: a map, a profile or a world, with the game's functions.

use crate::stack::{Frame, Object, SHARED, Slot, Type};
use gridleap::{Chunk, Point};
use gridleap_host::{
    Call, Callback, ChunkForm, Error, Finders, Functions, Profile, QueryOptions, Result, Searcher, Source, Space,
    Value, arrays, cost,
};
use std::cell::Ref;

const CALLBACKS: usize = Callback::ALL.len();

/// Among the values that an object keeps, what it was made from follows the functions.
const SOURCE_KEY: i32 = CALLBACKS as i32 + 1;

pub struct Scene<'a> {
    frame: &'a Frame,
    object: Slot,
    source: Ref<'a, Source>,
    profile: Option<Ref<'a, Profile>>,
    finders: Ref<'a, Finders>,
    functions: [Option<Slot>; CALLBACKS],
    pub space: Space,
    pub options: QueryOptions,
}

impl<'a> Scene<'a> {
    /// The map, profile or world that is the next argument.
    pub fn take(frame: &'a Frame) -> Result<Self> {
        let object = frame.take();
        Self::new(frame, object, frame.kept(object))
    }

    /// The scene that a field or a paused search began with.
    pub fn kept_by(frame: &'a Frame, holder: Slot) -> Result<Self> {
        let kept = frame.kept(holder).expect("a field or a search keeps its scene");
        Self::new(frame, frame.item(kept, SOURCE_KEY), Some(kept))
    }

    fn new(frame: &'a Frame, object: Slot, kept: Option<Slot>) -> Result<Self> {
        let (source, profile) = match frame.object_of::<Source>(object)? {
            Some(source) => (source, None),
            None => {
                let profile = frame.borrow("a map or world, or a profile", object)?;
                (frame.borrow("a map", kept_map(frame, object))?, Some(profile))
            }
        };
        let finders = frame.borrow("in use", SHARED)?;
        let function = |place| Some(frame.item(kept?, place as i32 + 1)).filter(|&it| frame.type_of(it) != Type::Nil);
        let (space, functions) = (source.space(), std::array::from_fn(function));
        Ok(Self { frame, object, source, profile, finders, functions, space, options: QueryOptions::default() })
    }

    /// Gives Lua a field or a search that keeps this scene, and holds so many bytes.
    pub fn give_holder(&self, holder: Object, bytes: usize) -> Result<()> {
        self.frame.tell_collector(bytes)?;
        self.frame.give(&[&holder])?;
        self.frame.keep(self.functions.into_iter().chain([Some(self.object)]))
    }

    pub fn take_point(&self, what: &str) -> Result<Point> {
        self.frame.take_point(self.space, what)
    }

    /// Reads the goals, or a function or a set in their place, which the facade judges.
    pub fn take_goals(&mut self, call: Call) -> Result<Vec<Point>> {
        let stand_in = match self.frame.type_of(self.frame.peek()) {
            Type::Function => Some(Value::Function),
            Type::Other => self.frame.shared_set(self.frame.peek()).map(Value::CellSet),
            _ => None,
        };
        let Some(stand_in) = stand_in else { return self.frame.take_goals(self.space) };
        let (callback, slot) = (self.options.take_goal(call, &stand_in)?, self.frame.take());
        callback.inspect(|&callback| self.functions[callback as usize] = Some(slot));
        Ok(vec![])
    }

    /// Reads the last argument.
    pub fn take_options(&mut self, call: Call) -> Result<()> {
        // The cells to avoid may be a game's own units, so only their coordinates are read.
        let avoided = |list| self.frame.cell_set("each cell of avoid", list, self.space.dimensions).map(Value::CellSet);
        let (table, entries) = self.frame.entries_with(&|name, slot| (name == "avoid").then(|| avoided(slot)))?;
        for (name, value) in &entries {
            let Some(callback) = self.options.take(call, name, value)? else { continue };
            if self.functions[callback as usize].replace(self.frame.field(table, name)?).is_some() {
                return Err(Error::invalid(format!("{} is given in two spellings", callback.name())));
            }
        }
        Ok(())
    }

    pub fn searcher(&self) -> Searcher<'_, Self> {
        Searcher::new(&self.source, self, &self.finders).through(self.profile.as_deref())
    }
}

impl Functions for Scene<'_> {
    const FIRST_INDEX: usize = 1;

    fn has(&self, callback: Callback) -> bool {
        self.functions[callback as usize].is_some()
    }

    #[inline]
    fn call(&self, callback: Callback, cells: &[Point]) -> gridleap::Result<Value> {
        let (frame, function) = (self.frame, self.functions[callback as usize].expect("it was given"));
        let (mut numbers, count) = ([0; 6], self.space.dimensions);
        for (index, &cell) in cells.iter().enumerate() {
            numbers[index * count..][..3].copy_from_slice(&<[i32; 3]>::from(cell));
        }
        let numbers = &numbers[..cells.len() * count];
        let answer = frame.scope(|| frame.value(frame.call::<1>(function, &[], numbers)?[0], Value::MAX_DEPTH));
        answer.map_err(gridleap::Error::callback)
    }

    fn chunk(&self, number: Point, form: ChunkForm) -> Result<Option<Chunk>> {
        let (frame, function) = (self.frame, self.functions[Callback::Cell as usize].expect("it was given"));
        frame.scope(|| {
            let [answer] = frame.call(function, &[], &<[i32; 3]>::from(number)[..self.space.dimensions])?;
            match frame.type_of(answer) {
                Type::Nil | Type::Bool(false) => Ok(None),
                Type::Text => frame.with_bytes(answer, |kinds| form.of_kinds(kinds)).transpose(),
                Type::Table => {
                    let mut numbers = arrays::with_capacity(form.volume() + 1)?;
                    // One item too many shows that the list is too long.
                    frame.items(answer, 1..=form.volume() as i32 + 1, |slot, _| {
                        frame.cell("a chunk's cell", slot).map(|cell| numbers.push(cost(cell)))
                    })?;
                    form.of_numbers(&numbers).map(Some)
                }
                _ => Err(frame.expected("a chunk", "a list, a string or nil", answer)),
            }
        })
    }
}

/// Gives Lua a world that keeps the function for its cells.
pub fn give_world(frame: &Frame, world: Source, cells: Slot) -> Result<()> {
    frame.give(&[&Object::new(c"World", world)])?;
    frame.keep(Callback::ALL.iter().map(|&callback| (callback == Callback::Cell).then_some(cells)))
}

/// Makes the profile that was given last keep its map.
pub fn keep_map(frame: &Frame, map: Slot) -> Result<()> {
    frame.keep([None; CALLBACKS].into_iter().chain([Some(map)]))
}

/// The map of a profile.
pub fn kept_map(frame: &Frame, profile: Slot) -> Slot {
    frame.item(frame.kept(profile).expect("a profile keeps its map"), SOURCE_KEY)
}
