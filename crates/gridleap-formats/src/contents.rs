use crate::Format;
use crate::wording::quoted;
use gridleap::Cell;
use std::fmt::{self, Display};

/// What a file holds: the things that [`Options`](crate::Options) choose among.
///
/// Names and labels are the file's own text; escape them before printing.
#[derive(Debug, Clone)]
pub struct Contents {
    /// The format the file was read as.
    pub format: Format,
    /// The names of its levels.
    pub levels: Vec<String>,
    /// The names of its grid and object layers, as `group/layer` inside a group.
    pub layers: Vec<String>,
    /// Cells along each axis; empty until a level and layer are settled.
    pub size: Vec<u32>,
    /// The values that its cells have; empty until a level and layer are settled.
    pub values: Vec<Value>,
    /// What was skipped or assumed, to tell the user. Safe to print.
    pub notes: Vec<String>,
}

impl Contents {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, levels: vec![], layers: vec![], size: vec![], values: vec![], notes: vec![] }
    }
}

/// One of the distinct values in a map: a symbol, tile id, grey level or palette index.
#[derive(Debug, Clone)]
pub struct Value {
    /// The value, as the legend names it.
    pub label: String,
    /// Its name in the editor, which the legend accepts too.
    pub name: Option<String>,
    /// How many cells have it.
    pub count: u64,
    /// What it means, if the file or the legend says.
    pub cell: Option<Cell>,
    /// The kind that the legend gives its cells, or 0.
    pub kind: u8,
}

impl Value {
    pub(crate) fn new(label: impl ToString, cell: Option<Cell>) -> Self {
        Self { label: label.to_string(), name: None, count: 0, cell, kind: 0 }
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

/// The label and name, safe to print.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.label.parse::<i64>() {
            Ok(_) => f.write_str(&self.label)?,
            Err(_) => f.write_str(&quoted(&self.label))?,
        }
        match &self.name {
            Some(name) => write!(f, " ({})", name.escape_debug()),
            None => Ok(()),
        }
    }
}
