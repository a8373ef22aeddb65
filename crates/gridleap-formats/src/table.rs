//! CSV and TSV, as spreadsheets and map editors save them.

use crate::legend::{canonical, is_wall, standard_cell};
use crate::lines::{Line, lines, odd_one_out, ragged};
use crate::values::{Code, Values, checked_size, next_code};
use crate::wording::quoted;
use crate::{Contents, Error, Options, Value};
use gridleap::Cell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// In order of precedence: a comma beside either of the others is a decimal comma.
const SEPARATORS: [char; 3] = ['\t', ';', ','];
const EMPTY: Code = 0;

pub fn read(text: &str, options: &Options, contents: &mut Contents) -> Result<Values, Error> {
    let rows: Vec<&str> = lines(text).map(|line| line.text.trim()).filter(|row| !row.is_empty()).collect();
    // The last rows, since the first may be a title.
    let sample = &rows[rows.len().saturating_sub(9)..];
    let is_separator = |&separator: &char| {
        let splits = |row: &str| row.split(separator).skip(1).any(|field| !field.trim().is_empty());
        let pads = |row: &str| separator == '\t' && (row.contains(",\t") || row.contains("\t,"));
        sample.iter().any(|row| splits(row) && !pads(row))
            && sample.iter().filter(|row| row.contains(separator)).count() * 2 >= sample.len()
    };
    let separator = SEPARATORS.into_iter().find(is_separator);
    let fallback = SEPARATORS.into_iter().find(|&separator| text.contains(separator));
    read_separated(text, separator.or(fallback).unwrap_or(','), options, contents)
}

/// The separator of what was taken for a text map but has one between all its cells.
pub fn separator_in_text(rows: &[Line], options: &Options) -> Option<char> {
    let filled = || rows.iter().map(|row| row.text.trim()).filter(|row| !row.is_empty());
    let is_symbol = |field: &str| field.chars().count() == 1;
    let splits = |separator: char| {
        let is_cell = |field: &str| is_symbol(field) || separator != ' ' && field.parse::<f64>().is_ok();
        let is_row = |row: &str| row.contains(separator) && row.split(separator).map(str::trim).all(is_cell);
        // Spaces between walls are floor, unless the floor has a symbol of its own.
        let has_floor = || filled().any(|row| row.contains(['0', '.']));
        !options.names(&separator.to_string())
            && filled().next().is_some()
            && filled().skip(usize::from(filled().nth(2).is_some())).all(is_row)
            && (separator != ' ' || has_floor())
    };
    ['\t', ';', ',', ' '].into_iter().find(|&separator| splits(separator))
}

pub fn read_separated(
    text: &str,
    separator: char,
    options: &Options,
    contents: &mut Contents,
) -> Result<Values, Error> {
    let mut table = Table::parse(text, separator)?;
    table.skip_headings(options, contents)?;
    let values = table.into_values(options)?;
    refuse_strays(&values, options)?;
    Ok(values)
}

/// Among numbers, a gap or a word such as `#REF!` is damage, and `walls` or `walkable` must not
/// sweep it up with "the rest".
fn refuse_strays(values: &Values, options: &Options) -> Result<(), Error> {
    let is_number = |value: &Value| value.label.parse::<f64>().is_ok_and(f64::is_finite);
    let is_named = |value: &Value| {
        let own = value.name.as_ref().unwrap_or(&value.label);
        options.named_values().any(|name| name.eq_ignore_ascii_case(own))
    };
    let is_stray =
        |value: &Value| !(is_number(value) || value.label.len() == 1 || value.cell.is_some() || is_named(value));
    let [numbers, strays]: [Vec<bool>; 2] =
        [values.palette.iter().map(is_number).collect(), values.palette.iter().map(is_stray).collect()];
    match values.find(|code| strays[code]).next() {
        Some((at, value)) if values.find(|code| numbers[code]).count() > values.find(|code| !numbers[code]).count() => {
            Err(Error::new(format_args!(
                "line {}, column {}: {value} among numbers; correct it, or name it with --walkable, --walls or --cost",
                values.row_lines[at.y as usize],
                at.x + 1
            )))
        }
        _ => Ok(()),
    }
}

struct Table {
    labels: Vec<String>,
    codes: Vec<Code>,
    rows: Vec<Row>,
}

struct Row {
    line: usize,
    cells: Range<usize>,
}

impl Table {
    fn parse(text: &str, separator: char) -> Result<Self, Error> {
        let mut table = Self { labels: vec![String::new()], codes: vec![], rows: vec![] };
        let mut by_label = HashMap::from([(String::new(), EMPTY)]);
        let mut by_field: HashMap<Vec<u8>, Code> = HashMap::new();
        let mut by_byte = [None; 256];
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator as u8)
            .from_reader(text.as_bytes());
        let mut record = csv::ByteRecord::new();
        // The reader's own count misses blank lines and CR line ends.
        let mut starts = lines(text).map(|line| (line.number, line.text.as_ptr() as usize)).peekable();
        while reader.read_byte_record(&mut record).map_err(Error::new)? {
            let end = text.as_ptr() as usize + reader.position().byte() as usize;
            let passed = std::iter::from_fn(|| starts.next_if(|&(_, start)| start < end));
            let line = passed.last().map_or(0, |(number, _)| number);
            let first = table.codes.len();
            for field in record.iter().map(<[u8]>::trim_ascii) {
                let known = match field {
                    [] if separator == ' ' => continue,
                    [byte] => by_byte[usize::from(*byte)],
                    _ => by_field.get(field).copied(),
                };
                if let Some(code) = known {
                    table.codes.push(code);
                    continue;
                }
                let label = canonical(String::from_utf8_lossy(field).trim().trim_matches('"'));
                let fresh = next_code(table.labels.len())?;
                let code = *by_label.entry(label.clone()).or_insert(fresh);
                if code == fresh {
                    table.labels.push(label);
                }
                match field {
                    [byte] => by_byte[usize::from(*byte)] = Some(code),
                    _ => _ = by_field.insert(field.to_vec(), code),
                }
                table.codes.push(code);
            }
            table.rows.push(Row { line, cells: first..table.codes.len() });
        }
        Ok(table)
    }

    fn cells(&self, row: &Row) -> &[Code] {
        &self.codes[row.cells.clone()]
    }

    fn label(&self, code: Code) -> &str {
        &self.labels[usize::from(code)]
    }

    /// A row's length without its trailing empty cells.
    fn filled_width(&self, row: &Row) -> usize {
        self.cells(row).iter().rposition(|&code| code != EMPTY).map_or(0, |last| last + 1)
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| self.filled_width(row)).max().unwrap_or(0)
    }

    /// Drops titles and column names: rows at the top that begin with a word the map never uses.
    fn skip_headings(&mut self, options: &Options, contents: &mut Contents) -> Result<(), Error> {
        const MOST_HEADINGS: usize = 16;
        let mut last_seen = vec![0; self.labels.len()];
        self.codes.iter().enumerate().for_each(|(i, &code)| last_seen[usize::from(code)] = i);
        for _ in 0..MOST_HEADINGS {
            let Some(top) = self.rows.iter().position(|row| self.filled_width(row) > 0) else { break };
            let row = &self.rows[top];
            let width_below = self.rows[top + 1..].iter().map(|row| self.filled_width(row)).max();
            let Some(width_below @ 1..) = width_below else { break };
            let filled: Vec<Code> = self.cells(row).iter().copied().filter(|&c| c != EMPTY).collect();
            let is_own = |code: Code| last_seen[usize::from(code)] < row.cells.end;
            let is_word = |code: Code| self.label(code).chars().any(char::is_alphabetic);
            let first = self.label(filled[0]);
            let is_foreign = is_word(filled[0])
                && is_own(filled[0])
                && standard_cell(first).is_none()
                && !filled.iter().any(|&code| options.names(self.label(code)) && is_word(code));
            let distinct = filled.iter().collect::<HashSet<_>>().len();
            let is_title = filled.len() < width_below && first.chars().count() > 1;
            let is_names = distinct >= 3 && distinct == filled.len() && filled.iter().all(|&c| is_word(c));
            if !(is_foreign && (is_title || is_names)) {
                let counts_from = |from| (from..).zip(&filled).all(|(n, &c)| self.label(c) == format!("{n}"));
                let values_below = last_seen.iter().filter(|&&seen| seen >= row.cells.end).count();
                if distinct >= 4 && values_below < distinct && (counts_from(0) || counts_from(1)) {
                    let message = "this row looks like column numbers; save the table without them";
                    return Err(Error::at_line(row.line, message));
                }
                break;
            }
            contents.notes.push(format!("line {}: skipped the heading {}", row.line, quoted(first)));
            let gap = self.rows[top + 1..].iter().take_while(|row| self.filled_width(row) == 0).count();
            self.rows.drain(..=top + gap);
        }
        Ok(())
    }

    /// Blank cells past the right or bottom edge could be floor or left over, which matters unless a wall is between.
    fn refuse_blank_margins(&self, rows: &[Row], [width, height]: [usize; 2], options: &Options) -> Result<(), Error> {
        let is_open = |&code: &Code| !is_wall(self.label(code), options);
        let is_beside = |row: &&Row| row.cells.len() > width && is_open(&self.cells(row)[width - 1]);
        let right = rows[..height].iter().find(is_beside).map(|row| (row.line, width + 1));
        let below = rows[height..].iter().find(|row| row.cells.len() >= width);
        let below = below.filter(|_| self.cells(&rows[height - 1]).iter().take(width).any(is_open));
        right.or(below.map(|row| (row.line, 1))).map_or(Ok(()), |(line, column)| {
            Err(Error::new(format_args!(
                "line {line}, column {column}: blank cells at the edge could be floor or left over; \
                 remove them, or fill all the floor with 0"
            )))
        })
    }

    fn into_values(mut self, options: &Options) -> Result<Values, Error> {
        let width = self.width();
        let mut rows = std::mem::take(&mut self.rows);
        let is_floor: Vec<bool> = self.labels.iter().map(|label| label == "0" || label == ".").collect();
        let cells = |row: &Row| &self.codes[row.cells.start..row.cells.end.min(row.cells.start + width)];
        // A sheet may leave its floor blank. Beside a floor symbol, a blank is a gap in the data.
        let blank_is_floor = !rows.iter().flat_map(cells).any(|&code| is_floor[usize::from(code)])
            && rows.iter().any(|row| self.filled_width(row) > 0 && cells(row).contains(&EMPTY));
        let height = rows.iter().rposition(|row| self.filled_width(row) > 0).map_or(0, |last| last + 1);
        if blank_is_floor {
            self.refuse_blank_margins(&rows, [width, height], options)?;
        }
        rows.truncate(height);
        rows.retain(|row| self.filled_width(row) > 0 || blank_is_floor && row.cells.len() >= width);
        if rows.is_empty() {
            return Err(Error::new("the map is empty"));
        }
        let widths: Vec<usize> = rows.iter().map(|row| cells(row).len()).collect();
        if let Some((odd, usual)) = odd_one_out(&widths) {
            return Err(ragged([odd, usual].map(|row| (rows[row].line, widths[row])), ""));
        }
        let size = checked_size([width as u64, rows.len() as u64])?;
        let mut palette: Vec<Value> = self.labels.iter().map(|label| Value::new(label, standard_cell(label))).collect();
        palette[usize::from(EMPTY)] = Value::new("", blank_is_floor.then_some(Cell::FLOOR)).named("empty");
        for (y, row) in rows.iter().enumerate() {
            self.codes.copy_within(row.cells.start..row.cells.start + width, y * width);
        }
        self.codes.truncate(width * rows.len());
        let row_lines = rows.iter().map(|row| row.line).collect();
        Ok(Values { row_lines, has_marks: true, ..Values::flat(size, palette, self.codes) })
    }
}
