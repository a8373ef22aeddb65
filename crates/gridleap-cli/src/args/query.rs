//! The flags of a query, which follow from the table of options.

use super::position::{numbers, priced};
use anyhow::{Context, Result};
use clap::builder::{BoolValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use gridleap_host::{Call, Kind, QueryOptions, Spec, Value};

/// The options whose flags have shorter names. The full names work too.
const SHORT_NAMES: [(&str, &str); 2] = [("unit_size", "size"), ("max_expansions", "limit")];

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

    fn flags() -> impl Iterator<Item = (&'static str, Arg)> {
        QueryOptions::specs(Self::CALL).into_iter().filter_map(|spec| Some((spec.name, flag(&spec)?)))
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
        Kind::Flag => flag.action(ArgAction::SetTrue).value_parser(BoolValueParser::new().map(Value::Bool)),
        Kind::Count => flag.value_name("N").allow_negative_numbers(true).value_parser(number),
        Kind::Number => flag.value_name("NUMBER").allow_negative_numbers(true).value_parser(number),
        Kind::Text | Kind::Label => flag.value_name("TEXT").value_parser(text),
        Kind::Choice(names) => {
            let names = PossibleValuesParser::new(names.iter().copied());
            flag.value_name("NAME").ignore_case(true).value_parser(names.map(Value::Text))
        }
        Kind::Position | Kind::Pair(_) => flag.value_name("P").allow_hyphen_values(true).value_parser(list),
        Kind::List(item) => with_values(flag, item)?.action(ArgAction::Append),
        Kind::Costs(_) => {
            flag.value_name("P=C").allow_hyphen_values(true).action(ArgAction::Append).value_parser(cell_cost)
        }
        Kind::Either(kinds) => kinds.iter().find_map(|kind| with_values(flag.clone(), kind))?,
        Kind::Table(..) | Kind::Handle(_) | Kind::Function(..) | Kind::Nil => return None,
    })
}

fn number(text: &str) -> Result<Value> {
    Ok(Value::Number(text.trim().parse().context("it is not a number")?))
}

fn list(text: &str) -> Result<Value> {
    Ok(Value::List(numbers(text).context("expected x,y or x,y,z")?.into_iter().map(Value::Number).collect()))
}

fn cell_cost(text: &str) -> Result<Value> {
    let (cell, cost) = priced(text)?;
    Ok(Value::List(vec![list(cell)?, Value::Number(cost.context("expected a cell and a cost, such as 1,2=5")?)]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridleap_host::{CellCosts, Cells, FromValue};

    #[test]
    fn options_that_hold_cells_become_flags_that_repeat() {
        let specs = [("near_to", Cells::kind()), ("tolls", CellCosts::kind())];
        let command =
            Command::new("find").args(specs.map(|(name, kind)| flag(&Spec { name, help: "", kind }).unwrap()));
        let matches = command.get_matches_from("find --near-to -1,2 --near-to 3,4 --tolls 5,6=7".split(' '));
        let given = |name| Value::List(matches.get_many(name).unwrap().cloned().collect());
        assert_eq!(*Cells::read("", &given("near_to")).unwrap().points, [(-1, 2), (3, 4)].map(Into::into));
        assert_eq!(*CellCosts::read("", &given("tolls")).unwrap().costs, [7.0]);
    }
}
