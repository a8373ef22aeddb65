//! Bytes to text, and text to numbered lines and fields.

use crate::Error;
use crate::wording::quoted;
use std::borrow::Cow;
use std::str::FromStr;

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// Lines that end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let texts = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    texts.zip(1..).map(|(text, number)| Line { number, text })
}

/// The lines that hold something, without the blanks and commas that editors leave at the end.
pub fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).map(Line::trimmed).filter(|line| !line.text.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

impl<'a> Line<'a> {
    fn trimmed(self) -> Self {
        Self { text: self.text.trim_end_matches(is_separator), ..self }
    }

    /// The fields between blanks, commas or semicolons.
    pub fn fields(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.text.split(is_separator).filter(|field| !field.is_empty())
    }

    /// The first field, in lower case.
    pub fn keyword(self) -> String {
        self.fields().next().unwrap_or_default().to_ascii_lowercase()
    }

    /// Where `part`, a slice of this line, begins: in bytes from the start.
    pub fn offset_of(self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// Parses one of this line's fields, which should be `what`.
    pub fn parse<T: FromStr>(self, field: Option<&str>, what: &str) -> Result<T, Error> {
        let field = field.ok_or_else(|| self.error(format_args!("{what} is missing")))?;
        field.parse().map_err(|_| {
            let column = self.text[..self.offset_of(field)].chars().count() + 1;
            let (line, found) = (self.number, quoted(field));
            Error::new(format_args!("line {line}, column {column}: expected {what}, found {found}"))
        })
    }

    pub fn error(self, message: impl std::fmt::Display) -> Error {
        Error::at_line(self.number, message)
    }
}

/// The first row of an unusual width, and the first of the usual width.
pub fn odd_one_out(widths: &[usize]) -> Option<(usize, usize)> {
    let mut sorted = widths.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    let usual = runs.max_by_key(|run| (run.len(), run[0] == widths[0]))?[0];
    Some((widths.iter().position(|&w| w != usual)?, widths.iter().position(|&w| w == usual)?))
}

/// Takes the line and width of the odd row, then of a usual one.
pub fn ragged([(line, found), (other, usual)]: [(usize, usize); 2], hint: &str) -> Error {
    Error::new(format_args!(
        "line {line}, column {}: this row is {found} wide but line {other} is {usual} wide{hint}",
        found.min(usual) + 1
    ))
}
