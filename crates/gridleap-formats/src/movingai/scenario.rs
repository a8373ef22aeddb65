use crate::Error;
use crate::lines::{Line, decode, filled_lines};
use crate::values::checked_size;
use crate::wording::quoted;
use gridleap::Point;

/// Queries with known answers: a Moving AI `.scen` or `.3dscen` file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    /// The map's file, as the scenario names it. A changing-map scenario has none: it starts open.
    pub map: Option<String>,
    /// The width and height that the map should have, if stated.
    pub size: Option<[u32; 2]>,
    /// The file of a changing-map scenario's patches, for [`read_patches`](crate::read_patches).
    pub patches: Option<String>,
    /// What to do, in order.
    pub steps: Vec<Step>,
}

/// One line of a [`Scenario`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    /// Its line in the file, from 1.
    pub line: usize,
    /// What it asks for.
    pub action: Action,
}

/// What a [`Step`] asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    /// Find a path.
    Query {
        /// Where from.
        start: Point,
        /// Where to.
        goal: Point,
        /// The cost of a shortest path, or `None` when there is no path.
        cost: Option<f64>,
    },
    /// Change the map.
    Patch {
        /// Which patch to lay.
        id: usize,
        /// Where its top left goes.
        at: Point,
    },
}

impl Scenario {
    /// Reads a scenario of version 1 or 2, flat or of voxels. `name` is for messages.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(&decode(bytes)).map_err(|error| error.in_file(name))
    }

    fn parse(text: &str) -> Result<Self, Error> {
        let mut lines = filled_lines(text).skip_while(|line| line.keyword() != "version").peekable();
        let header = lines.next().ok_or_else(|| Error::new("not a scenario: it has no \"version\" line"))?;
        let version: f64 = header.parse(header.fields().nth(1), "a version")?;
        let mut scenario = Self::default();
        if version == 2.0 {
            scenario.read_changing(lines)?;
        } else if version != 1.0 {
            return Err(header.error(format_args!("version {version} is unknown; 1 and 2 are read")));
        } else if let Some(name) = lines.next_if(|line| !line.fields().next_back().is_some_and(is_number)) {
            scenario.map = Some(name.text.trim().into());
            lines.try_for_each(|line| scenario.read_voxel_query(line))?;
        } else {
            lines.try_for_each(|line| scenario.read_flat_query(line))?;
        }
        if !scenario.steps.iter().any(|step| matches!(step.action, Action::Query { .. })) {
            return Err(Error::new("the scenario has no queries"));
        }
        Ok(scenario)
    }

    fn push(&mut self, line: Line, action: Action) {
        self.steps.push(Step { line: line.number, action });
    }

    /// Counts fields from the end, because the map's name may hold spaces.
    fn read_flat_query(&mut self, line: Line) -> Result<(), Error> {
        let fields: Vec<&str> = line.fields().collect();
        let (name, width, height) = match fields[..] {
            [_bucket, name, width, height, _, _, _, _, _] => (name, width, height),
            [_bucket, first, .., last, width, height, _, _, _, _, _] if !is_number(last) => {
                (&line.text[line.offset_of(first)..line.offset_of(last) + last.len()], width, height)
            }
            _ => return Err(wrong_fields(line, "bucket, map, width, height, start x y, goal x y, cost")),
        };
        let size = [line.parse(Some(width), "the width")?, line.parse(Some(height), "the height")?];
        if self.map.get_or_insert_with(|| name.into()) != name || *self.size.get_or_insert(size) != size {
            return Err(line.error("this query names another map or size than those before it"));
        }
        self.push(line, query(line, &fields[fields.len() - 5..])?);
        Ok(())
    }

    fn read_voxel_query(&mut self, line: Line) -> Result<(), Error> {
        let fields: Vec<&str> = line.fields().collect();
        if !matches!(fields.len(), 7 | 8) {
            return Err(wrong_fields(line, "start x y z, goal x y z, cost, ratio"));
        }
        self.push(line, query(line, &fields[..7])?);
        Ok(())
    }

    fn read_changing<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>) -> Result<(), Error> {
        let (mut width, mut height) = (None, None);
        for line in lines {
            let fields: Vec<&str> = line.fields().collect();
            match (&*line.keyword(), &fields[1..]) {
                ("width", &[n]) => width = Some(line.parse(Some(n), "the width")?),
                ("height", &[n]) => height = Some(line.parse(Some(n), "the height")?),
                ("patch", &[name, ..]) => self.patches = Some(line.text[line.offset_of(name)..].into()),
                ("cost", ["1", _]) | ("commands", []) => {}
                ("cost", _) => return Err(line.error("only one cost for each query is supported")),
                ("q", [_bucket, rest @ ..]) if rest.len() == 5 => self.push(line, query(line, rest)?),
                ("q", _) => return Err(wrong_fields(line, "Q, bucket, start x y, goal x y, cost")),
                ("p", [_bucket, id, at @ ..]) if at.len() == 2 => {
                    self.push(line, Action::Patch { id: line.parse(Some(id), "a patch id")?, at: point(line, at)? });
                }
                ("p", _) => return Err(wrong_fields(line, "P, bucket, id, x, y")),
                _ => return Err(line.error(format_args!("expected a header, P or Q, found {}", quoted(line.text)))),
            }
        }
        let size = width.zip(height).ok_or_else(|| Error::new("the header needs a height and a width"))?;
        self.size = Some(checked_size(size.into())?);
        Ok(())
    }
}

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok()
}

fn wrong_fields(line: Line, expected: &str) -> Error {
    line.error(format_args!("expected {expected}, found {} fields", line.fields().count()))
}

/// From a start, a goal and a cost.
fn query(line: Line, fields: &[&str]) -> Result<Action, Error> {
    let dimensions = fields.len() / 2;
    let cost: f64 = line.parse(fields.last().copied(), "a cost")?;
    if !cost.is_finite() {
        return Err(line.error(format_args!("the cost is {cost}; write -1 for no path")));
    }
    Ok(Action::Query {
        start: point(line, &fields[..dimensions])?,
        goal: point(line, &fields[dimensions..2 * dimensions])?,
        cost: (cost >= 0.0).then_some(cost),
    })
}

fn point(line: Line, fields: &[&str]) -> Result<Point, Error> {
    let axis = |i| fields.get(i).map_or(Ok(0), |&field| line.parse(Some(field), "a whole coordinate"));
    Ok(Point { x: axis(0)?, y: axis(1)?, z: axis(2)? })
}
