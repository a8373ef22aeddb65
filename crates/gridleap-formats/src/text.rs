//! Maps typed as text, one symbol for each cell.
//!
//! A space is a floor cell, and also what editors leave at the ends of lines. Blanks at the edge
//! are dropped where they cannot be floor that matters: when the map draws its floor with another
//! symbol, or has a wall all round. Otherwise a whole row or column of them is an error.

use crate::legend::{is_wall, standard_cell};
use crate::lines::{Line, lines, odd_one_out, ragged};
use crate::values::{Interner, Values, checked_size};
use crate::wording::quoted;
use crate::{Contents, Error, Format, Options, Value, table};
use gridleap::Cell;

pub fn read(text: &str, options: &Options, contents: &mut Contents) -> Result<Values, Error> {
    if text.contains('\0') {
        return Err(Error::new("this is not text, a PNG or a MagicaVoxel file"));
    }
    if text.starts_with("version ") {
        return Err(Error::new("this is a scenario, not a map"));
    }
    let is_litter = |c: char| matches!(c, '\t' | ',' | ';') && !options.names(&c.to_string());
    let mut rows: Vec<Line> =
        lines(text).map(|line| Line { text: line.text.trim_end_matches(is_litter), ..line }).collect();
    if let Some(separator) = table::separator_in_text(&rows, options) {
        contents.format = Format::Csv;
        contents.notes.push(format!("read as values separated by {separator:?}"));
        return table::read_separated(text, separator, options, contents);
    }
    if let Some(title) = title(&rows, options) {
        contents.notes.push(format!("line {}: skipped the title {}", title.number, quoted(title.text)));
        rows.drain(..title.number);
    }
    let rows = without_stray_blanks(&rows, options)?;
    let width = common_width(&rows)?;
    let values = symbols(&rows, width, Cell::from_symbol)?;
    Ok(Values { has_marks: true, ..values })
}

/// The values of `rows`, which are all `width` symbols long.
pub fn symbols(rows: &[Line], width: usize, meaning: fn(char) -> Option<Cell>) -> Result<Values, Error> {
    let size = checked_size([width as u64, rows.len() as u64])?;
    let mut interner = Interner::new(128);
    let mut codes = Vec::with_capacity(width * rows.len());
    for row in rows {
        for symbol in row.text.chars() {
            codes.push(interner.code(symbol)?);
        }
    }
    // Whatever the legend says of "the rest", these are no cells.
    let is_garbage = |c: &char| c.is_control() || *c == char::REPLACEMENT_CHARACTER;
    let garbage = interner.keys.iter().position(is_garbage);
    let palette = interner.keys.iter().map(|&symbol| Value::new(symbol, meaning(symbol))).collect();
    let row_lines = rows.iter().map(|row| row.number).collect();
    let values = Values { row_lines, ..Values::flat(size, palette, codes) };
    if let Some((at, value)) = garbage.and_then(|bad| values.find(move |code| code == bad).next()) {
        return Err(Error::new(format_args!(
            "line {}, column {}: {value} is not a map symbol; a text map is plain UTF-8",
            rows[at.y as usize].number,
            at.x + 1
        )));
    }
    Ok(values)
}

pub fn width(text: &str) -> usize {
    text.chars().count()
}

fn is_blank(row: &Line) -> bool {
    row.text.trim_ascii().is_empty()
}

/// A first line that is not as wide as the next two and has letters that the map does not use.
fn title<'a>(rows: &[Line<'a>], options: &Options) -> Option<Line<'a>> {
    let mut filled = rows.iter().filter(|row| !is_blank(row));
    let [first, second, third] = [filled.next()?, filled.next()?, filled.next()?];
    let fits = |row: &Line| {
        width(row.text) == width(second.text) || width(row.text.trim_end()) == width(second.text.trim_end())
    };
    if !fits(third) || width(first.text) == width(second.text) {
        return None;
    }
    let mut letters: Vec<char> = first.text.chars().filter(|c| c.is_alphabetic()).collect();
    letters.sort_unstable();
    letters.dedup();
    let foreign = letters.iter().take(64).map(char::to_string).filter(|letter| {
        standard_cell(letter).is_none()
            && !options.names(letter)
            && !rows[first.number..].iter().any(|row| row.text.contains(letter))
    });
    (foreign.count() >= 2).then_some(*first)
}

fn without_stray_blanks<'a>(rows: &[Line<'a>], options: &Options) -> Result<Vec<Line<'a>>, Error> {
    let (Some(first), Some(last)) =
        (rows.iter().position(|row| !is_blank(row)), rows.iter().rposition(|row| !is_blank(row)))
    else {
        return Err(Error::new("the map is empty"));
    };
    let drawn = &rows[first..=last];
    let drawn_width = drawn.iter().map(|row| width(row.text.trim_ascii_end())).max().unwrap_or(0);
    let cut = |row: &Line<'a>| {
        let spare = width(row.text).saturating_sub(drawn_width);
        Line { text: &row.text[..row.text.len() - spare], ..*row }
    };
    let mut tight: Vec<Line> = drawn.iter().map(cut).collect();
    let other_floor = tight.iter().any(|row| row.text.contains('.') || row.text.contains('0'));
    let space_is_floor = options.names(" ")
        || !other_floor
        || tight.iter().any(|row| !is_blank(row) && row.text.trim_start().contains(' '));
    if !space_is_floor {
        tight.retain(|row| !row.text.is_empty());
        if tight.iter().all(|row| row.text.starts_with(' ')) {
            return Err(Error::new(format_args!(
                "line {}, column 1: every row begins with a space, which would be a floor cell; \
                 remove the indent, or draw that floor as the rest is drawn",
                tight[0].number
            )));
        }
    }
    let leading_floor = tight.iter().any(|row| !is_blank(row) && row.text.starts_with(' '));
    if !(space_is_floor || leading_floor) || is_walled_in(&tight, options) {
        return Ok(tight);
    }

    let full_width = width(drawn[0].text);
    let is_floor_row = |row: &&Line| width(row.text) == full_width;
    let above = rows[..first].iter().rev().take_while(is_floor_row).count();
    let below = rows[last + 1..].iter().take_while(is_floor_row).count();
    let kept = &rows[first - above..=last + below];
    let doubtful = match kept.iter().find(|row| !(first..=last).contains(&(row.number - rows[0].number))) {
        Some(row) => Some((row.number, 1, "a row of spaces")),
        None if kept.iter().all(|row| width(row.text) > drawn_width) => {
            Some((kept[0].number, drawn_width + 1, "a space at the end of every line"))
        }
        None => None,
    };
    if let Some((line, column, what)) = doubtful.filter(|_| !options.names(" ")) {
        return Err(Error::new(format_args!(
            "line {line}, column {column}: {what} could be floor or left over; \
             remove it, or draw that floor with \".\""
        )));
    }
    Ok(kept.to_vec())
}

fn is_walled_in(rows: &[Line], options: &Options) -> bool {
    let is_wall = |symbol: char| is_wall(&symbol.to_string(), options);
    [rows[0], rows[rows.len() - 1]].iter().all(|row| row.text.chars().all(is_wall))
        && rows.iter().all(|row| row.text.starts_with(is_wall) && row.text.ends_with(is_wall))
}

/// The width that all rows have, or an error that points at the odd one out.
fn common_width(rows: &[Line]) -> Result<usize, Error> {
    let widths: Vec<usize> = rows.iter().map(|row| width(row.text)).collect();
    let Some((odd, usual)) = odd_one_out(&widths) else {
        return Ok(widths[0]);
    };
    let hint = if rows[odd].text.ends_with(' ') || rows[usual].text.ends_with(' ') {
        "; a space at the end of a line counts as floor"
    } else if odd == 0 {
        "; if it is a title, remove it"
    } else {
        ""
    };
    Err(ragged([odd, usual].map(|row| (rows[row].number, widths[row])), hint))
}
