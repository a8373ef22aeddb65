//! The flags of a query, which follow from the table of options.

use super::position::{numbers, priced};
use anyhow::{Context, Result};
use clap::builder::{BoolValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use gridleap::Point;
use gridleap_host::{Call, FromValue, Kind, QueryOptions, Spec, UnitSize, Value};

/// The options whose flags have shorter names. The full names work too.
const SHORT_NAMES: [(&str, &str); 4] =
    [("unit_size", "size"), ("extra_costs", "extra-cost"), ("max_expansions", "limit"), ("values", "value")];

pub type SearchArgs = QueryArgs<false>;
pub type FieldArgs = QueryArgs<true>;

#[derive(Clone, Default)]
pub struct QueryArgs<const FIELD: bool> {
    pub options: QueryOptions,
    /// The names of the options that were given.
    pub given: Vec<&'static str>,
}

impl<const FIELD: bool> QueryArgs<FIELD> {
    const CALL: Call = if FIELD { Call::Field } else { Call::Find };

    /// Whether `--avoid` or an infinite `--extra-cost` names a cell.
    pub fn avoids(&self, cell: Point) -> bool {
        self.options.avoided().is_some_and(|set| set.cells().contains(cell))
    }

    /// The unit, as a message calls it.
    pub fn unit(&self) -> String {
        match self.options.unit_size {
            Some(UnitSize::Side(side)) => format!("a unit of size {side}"),
            Some(UnitSize::Sides([width, height, 1])) => format!("a unit of size {width}x{height}"),
            Some(UnitSize::Sides([width, height, depth])) => format!("a unit of size {width}x{height}x{depth}"),
            None => "the unit".into(),
        }
    }

    fn flags() -> impl Iterator<Item = (&'static str, Arg)> {
        // A command has no frames to spread a field over.
        QueryOptions::specs(Self::CALL)
            .into_iter()
            .filter(|spec| spec.name != "deferred")
            .filter_map(|spec| Some((spec.name, flag(&spec)?)))
    }
}

impl<const FIELD: bool> Args for QueryArgs<FIELD> {
    fn augment_args(command: Command) -> Command {
        command.next_help_heading("Searching").args(Self::flags().map(|flag| flag.1))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const FIELD: bool> FromArgMatches for QueryArgs<FIELD> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self::default();
        args.update_from_arg_matches(matches).map(|()| args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (name, flag) in Self::flags() {
            let was_given = matches.value_source(name) == Some(clap::parser::ValueSource::CommandLine);
            let Some(values) = matches.get_many::<Value>(name).filter(|_| was_given) else { continue };
            let mut values: Vec<Value> = values.cloned().collect();
            let is_list = matches!(flag.get_action(), ArgAction::Append);
            let value = if is_list { Value::List(values) } else { values.remove(0) };
            self.options.take(Self::CALL, name, &value).map_err(|error| {
                let message = format!("invalid value for --{}: {error}", flag.get_long().unwrap_or(name));
                clap::Error::raw(clap::error::ErrorKind::ValueValidation, message)
            })?;
            self.given.push(name);
        }
        Ok(())
    }
}

/// The flag for an option, unless that is a function or a handle, which cannot be typed.
fn flag(Spec { name, help, kind }: &Spec) -> Option<Arg> {
    let (full, short) = (name.replace('_', "-"), SHORT_NAMES.iter().find(|names| names.0 == *name));
    let flag = Arg::new(name).help(help.trim_end_matches('.'));
    with_values(if let Some((_, short)) = short { flag.long(short).alias(full) } else { flag.long(full) }, kind)
}

fn with_values(flag: Arg, kind: &Kind) -> Option<Arg> {
    let text = |text: &str| anyhow::Ok(Value::Text(text.into()));
    Some(match kind {
        _ if *kind == UnitSize::kind() => flag.value_name("N|WxH").allow_negative_numbers(true).value_parser(sides),
        Kind::Flag => flag.action(ArgAction::SetTrue).value_parser(BoolValueParser::new().map(Value::Bool)),
        Kind::Count => flag.value_name("N").allow_negative_numbers(true).value_parser(number),
        Kind::Number => flag.value_name("NUMBER").allow_negative_numbers(true).value_parser(number),
        Kind::Text | Kind::Label => flag.value_name("TEXT").value_parser(text),
        Kind::Choice(names) => {
            let names = PossibleValuesParser::new(names.iter().copied());
            flag.value_name("NAME").ignore_case(true).value_parser(names.map(Value::Text))
        }
        Kind::Position | Kind::Pair(_) => flag.value_name("P").allow_hyphen_values(true).value_parser(list),
        Kind::List(item) => with_values(flag, item)?.action(ArgAction::Append).value_delimiter(';'),
        Kind::Costs(_) => flag
            .value_name("P=C")
            .allow_hyphen_values(true)
            .action(ArgAction::Append)
            .value_delimiter(';')
            .value_parser(cell_cost),
        Kind::Either(kinds) => kinds.iter().find_map(|kind| with_values(flag.clone(), kind))?,
        Kind::Table(..) | Kind::Handle(_) | Kind::Function(..) | Kind::Nil => return None,
    })
}

fn number(text: &str) -> Result<Value> {
    Ok(Value::Number(text.trim().parse().context("it is not a number")?))
}

/// `2`, `3x1` or `3x1x2`.
fn sides(text: &str) -> Result<Value> {
    let sides: Result<Vec<Value>> = text.split(['x', 'X', ',']).map(number).collect();
    let mut sides = sides.ok().context("expected a number, or sides such as 3x2")?;
    Ok(if sides.len() == 1 { sides.remove(0) } else { Value::List(sides) })
}

fn list(text: &str) -> Result<Value> {
    Ok(Value::List(numbers(text).context("expected x,y or x,y,z")?.into_iter().map(Value::Number).collect()))
}

fn cell_cost(text: &str) -> Result<Value> {
    let (cell, cost) = priced(text)?;
    Ok(Value::List(vec![list(cell)?, Value::Number(cost.context("expected a cell and a cost, such as 1,2=5")?)]))
}
