//! Lua's values as the facade's.

use crate::stack::{Frame, Slot, Type};
use gridleap_host::{Entries, Error, Result, Value};

/// Reads an option that is a table, given with its name, or declines to.
type Special<'a> = &'a dyn Fn(&str, Slot) -> Option<Result<Value>>;

impl Frame {
    /// Any value, for an option, a callback's answer or a message.
    #[inline]
    pub fn value(&self, slot: Slot, depth: usize) -> Result<Value> {
        Ok(match self.type_of(slot) {
            Type::Nil => Value::Nil,
            Type::Bool(flag) => Value::Bool(flag),
            Type::Number(number) => Value::Number(number),
            Type::Text => Value::Text(self.text("", slot)?),
            Type::Function => Value::Function,
            Type::Table if depth < Value::MAX_DEPTH => table(self.contents(slot, depth, &|_, _| None)?),
            _ => self.other(slot)?,
        })
    }

    fn other(&self, slot: Slot) -> Result<Value> {
        if let Some(set) = self.shared_set(slot) {
            return Ok(Value::CellSet(set));
        }
        Ok(Value::Other(format!("a {}", self.scope(|| self.text("", self.ask_prelude::<1>("type", &[slot])?[0]))?)))
    }

    fn contents(&self, table: Slot, depth: usize, special: Special) -> Result<Vec<(Value, Value)>> {
        let mut pairs = vec![];
        self.pairs(table, None, &mut |key, slot| {
            let key = self.value(key, depth + 1)?;
            let name = if let Value::Text(name) = &key { name.as_str() } else { "" };
            let value = match (self.type_of(slot) == Type::Table).then(|| special(name, slot)).flatten() {
                Some(value) => value?,
                None => self.value(slot, depth + 1)?,
            };
            pairs.try_reserve(1).map(|()| pairs.push((key, value))).map_err(Error::from)
        })?;
        Ok(pairs)
    }

    /// The last argument, which may be left out: a table of options, and its entries.
    pub fn entries(&self) -> Result<(Slot, Entries)> {
        // These are keyed by kinds or by cell values, which may look like a list's keys or a cell's.
        let keyed = |slot| self.contents(slot, 1, &|_, _| None).map(|pairs| Value::Table(entries(pairs)));
        self.entries_with(&|name, slot| matches!(name, "costs" | "kinds").then(|| keyed(slot)))
    }

    /// The entries of a call that makes a map, which reads `kinds` and a legend from the table itself.
    pub fn map_entries(&self) -> Result<(Slot, Entries)> {
        self.entries_with(&|name, _| matches!(name, "costs" | "kinds").then_some(Ok(Value::Bool(true))))
    }

    /// [`Self::entries`] for a call that reads some options in its own way.
    pub fn entries_with(&self, special: Special) -> Result<(Slot, Entries)> {
        let table = self.take();
        let entries = match self.type_of(table) {
            Type::Nil => vec![],
            Type::Table => entries(self.contents(table, 0, special)?),
            _ => return Err(self.expected("the last argument", "a table of options", table)),
        };
        self.end().map(|()| (table, entries))
    }

    pub fn text(&self, what: &str, slot: Slot) -> Result<String> {
        self.with_bytes(slot, |bytes| String::from_utf8_lossy(bytes).into())
            .ok_or_else(|| self.expected(what, "a string", slot))
    }

    /// Refuses further arguments, such as a z on a flat map.
    pub fn end(&self) -> Result<()> {
        let Some(extra) = self.remaining().find(|&slot| self.type_of(slot) != Type::Nil) else { return Ok(()) };
        Err(Error::invalid(format!("there is one argument too many: {}", self.value(extra, 1)?)))
    }

    #[cold]
    pub fn expected(&self, what: &str, wanted: &str, slot: Slot) -> Error {
        let refusal = |given| Error::invalid(format!("{what} must be {wanted}, not {given}"));
        self.value(slot, Value::MAX_DEPTH).map_or_else(|error| error, refusal)
    }
}

/// A cell given by names is a list of its coordinates, and a table keyed by cells is a list of pairs.
fn table(mut pairs: Vec<(Value, Value)>) -> Value {
    let named =
        |name| pairs.iter().find(|pair| matches!(&pair.0, Value::Text(key) if key == name)).map(|pair| pair.1.clone());
    if let [Some(x), Some(y), z] = ["x", "y", "z"].map(named) {
        return Value::List([x, y].into_iter().chain(z).collect());
    }
    pairs.sort_by_key(|pair| if let Value::Number(key) = pair.0 { key as usize } else { 0 });
    if pairs.iter().zip(1..).all(|(pair, place)| pair.0 == Value::Number(place.into())) {
        Value::List(pairs.into_iter().map(|pair| pair.1).collect())
    } else if pairs.iter().all(|pair| matches!(pair.0, Value::List(_))) {
        Value::List(pairs.into_iter().map(|pair| Value::List(<[Value; 2]>::from(pair).into())).collect())
    } else {
        Value::Table(entries(pairs))
    }
}

/// Sorted, so that of two bad options the same one is always reported.
fn entries(pairs: Vec<(Value, Value)>) -> Entries {
    let name = |key| if let Value::Text(name) = key { name } else { key.to_string() };
    let mut entries: Entries = pairs.into_iter().map(|(key, value)| (name(key), value)).collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries
}
