//! Walks through XML an element at a time, with the line in each error.

use crate::Error;
use crate::wording::quoted;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;
use std::str::FromStr;

/// Each method that takes an element's start reads up to that element's end.
pub struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The text passed on the way to the latest start or end.
    pub content: Cow<'a, str>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self { text, reader, content: "".into() }
    }

    pub fn root(&mut self, name: &str) -> Result<BytesStart<'a>, Error> {
        match self.child()? {
            Some(root) if root.name().as_ref() == name => Ok(root),
            Some(root) => Err(self.error(format_args!(
                "not a Tiled {name}: it begins with {}, not {name:?}",
                quoted(root.name().as_ref())
            ))),
            None => Err(self.error(format_args!("not a Tiled {name}"))),
        }
    }

    /// The next element inside the current one, or `None` at its end.
    pub fn child(&mut self) -> Result<Option<BytesStart<'a>>, Error> {
        self.content = "".into();
        loop {
            let text = match self.reader.read_event().map_err(|error| self.error(error))? {
                Event::Start(element) => return Ok(Some(element)),
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(self.error("the file is cut short, or is not XML")),
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                _ => continue,
            };
            if self.content.is_empty() {
                self.content = text;
            } else {
                self.content.to_mut().push_str(&text);
            }
        }
    }

    pub fn child_named(&mut self, name: &str) -> Result<Option<BytesStart<'a>>, Error> {
        while let Some(element) = self.child()? {
            if element.name().as_ref() == name {
                return Ok(Some(element));
            }
            self.skip(&element)?;
        }
        Ok(None)
    }

    pub fn skip(&mut self, element: &BytesStart) -> Result<(), Error> {
        self.reader.read_to_end(element.name()).map(drop).map_err(|error| self.error(error))
    }

    pub fn optional<T: FromStr>(&self, element: &BytesStart, name: &str) -> Result<Option<T>, Error> {
        let Some(attribute) = element.try_get_attribute(name).map_err(|error| self.error(error))? else {
            return Ok(None);
        };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.error(error))?;
        let invalid = |_| self.error(format_args!("{} is not a valid {name}", quoted(&value)));
        value.parse().map(Some).map_err(invalid)
    }

    pub fn or_default<T: FromStr + Default>(&self, element: &BytesStart, name: &str) -> Result<T, Error> {
        self.optional(element, name).map(Option::unwrap_or_default)
    }

    pub fn required<T: FromStr>(&self, element: &BytesStart, name: &str) -> Result<T, Error> {
        let missing = || self.error(format_args!("<{}> has no {name}", element.name().as_ref()));
        self.optional(element, name)?.ok_or_else(missing)
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        let read = self.text.bytes().take(self.reader.buffer_position() as usize);
        Error::at_line(read.filter(|&byte| byte == b'\n').count() + 1, message)
    }
}
