use crate::Contents;
use std::fmt::{self, Display};

/// Why a file was not read. The message is safe to print: it holds no control characters.
#[derive(Debug, Clone)]
pub struct Error {
    message: String,
    needs_choice: bool,
    contents: Option<Box<Contents>>,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        let mut safe = String::new();
        for c in message.to_string().chars() {
            if c.is_control() {
                safe.extend(c.escape_default());
            } else {
                safe.push(c);
            }
        }
        Self { message: safe, needs_choice: false, contents: None }
    }

    /// The file is sound, but an option has to say how to read it.
    pub(crate) fn choice(message: impl Display) -> Self {
        Self { needs_choice: true, ..Self::new(message) }
    }

    pub(crate) fn at_line(line: usize, message: impl Display) -> Self {
        Self::new(format_args!("line {line}: {message}"))
    }

    /// The notes join the message, because they may be why there is a choice to make.
    pub(crate) fn with_contents(self, contents: Contents) -> Self {
        if !self.needs_choice {
            return self;
        }
        let message = contents.notes.iter().fold(self.message, |message, note| format!("{message} ({note})"));
        Self { message, contents: Some(Box::new(contents)), ..self }
    }

    pub(crate) fn in_file(self, name: &str) -> Self {
        if name.is_empty() {
            return self;
        }
        Self { message: Self::new(format_args!("{name}: {self}")).message, ..self }
    }

    /// What there is to choose from, when the file is sound and only lacks a choice of level,
    /// layer or walls.
    pub fn choices(&self) -> Option<&Contents> {
        self.contents.as_deref()
    }

    /// The message with options spelled as keyword arguments: `layer=` for `--layer`.
    pub fn with_keywords(&self) -> String {
        let message = self.message.replace("--grey-cost", "grey_cost=").replace("--cost", "costs=");
        let spell = |message: String, option| message.replace(&format!("--{option}"), &format!("{option}="));
        ["layer", "level", "project", "walkable", "walls", "kinds", "format"].into_iter().fold(message, spell)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<gridleap::Error> for Error {
    fn from(error: gridleap::Error) -> Self {
        Self::new(error)
    }
}
