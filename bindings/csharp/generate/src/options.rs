//! The facade's choices as enums, and its query options as properties.

use crate::{pascal, summary};
use gridleap::{Algorithm, Axis, Corners, Edge, Heuristic, Up};
use gridleap_host::{Call, Kind, Moves, Named, QueryOptions, Spec};
use std::fmt::Debug;

/// An enum, and the method that gives the library's name for each of its values.
fn choice<T: Named + Debug>(name: &str, about: &str) -> String {
    let value = |(text, value): &(&str, T)| {
        summary(&format!("\"{text}\" in the rules.")) + &format!("{value:?},\n").replace(['(', ')'], "")
    };
    let arm = |(number, (text, _)): (usize, &(&str, T))| format!("{number} => \"{text}\", ");
    let values: String = T::NAMES.iter().map(value).collect();
    let arms: String = T::NAMES.iter().enumerate().map(arm).collect();
    format!(
        "{}public enum {name} {{\n{values}}}\n\
         internal static partial class Names {{\n\
         public static string Name(this {name} value) => (int)value switch {{ {arms}_ => value.ToString() }};\n}}\n",
        summary(about)
    )
}

/// The name and type of each property that an option becomes. `NamedOptions.Set` has an overload for each type.
fn properties(name: String, kind: &Kind) -> Vec<(String, String)> {
    let kind = match kind {
        Kind::Flag => "bool".into(),
        Kind::Count => "long?".into(),
        Kind::Number => "double?".into(),
        Kind::Position => "Cell?".into(),
        Kind::Choice(_) => format!("{name}?"),
        Kind::List(item) if **item == Kind::Position => "IEnumerable<Cell>?".into(),
        Kind::List(item) if **item == Kind::Number => "IEnumerable<double>?".into(),
        Kind::Costs(key) if **key == Kind::Position => "IReadOnlyDictionary<Cell, double>?".into(),
        Kind::Function(1, answer) if **answer == Kind::Count => "Func<Cell, int>?".into(),
        Kind::Function(2, _) => "Func<Cell, Cell, double>?".into(),
        Kind::Either(kinds) => match &kinds[..] {
            [Kind::Count, Kind::Position] => "UnitSize?".into(),
            [_, Kind::Handle(class)] => format!("{class}?"),
            [value, function @ Kind::Function(..)] => {
                return [properties(name.clone(), value), properties(name + "Function", function)].concat();
            }
            _ => panic!("{name} needs a type in C#"),
        },
        _ => panic!("{name} needs a type in C#"),
    };
    vec![(name, kind)]
}

fn query_options() -> String {
    let (mut members, mut setters) = (String::new(), String::new());
    for Spec { name: option, help, kind } in QueryOptions::specs(Call::Any) {
        for (name, kind) in properties(pascal(option), &kind) {
            members += &format!(
                "private {kind} _{name};\n{}public {kind} {name} {{ get => _{name}; set {{ _{name} = value; Changed(); }} }}\n",
                summary(help)
            );
            setters += &match kind.as_str() {
                // A set may change between calls, so each call hands it over.
                "CellSet?" => String::new(),
                "Algorithm?" | "Heuristic?" => format!("named.Set(\"{option}\", {name}?.Name());\n"),
                _ => format!("named.Set(\"{option}\", {name});\n"),
            };
        }
    }
    format!(
        "public sealed partial class QueryOptions {{\n{members}private void CopyTo(NamedOptions named) {{\n{setters}}}\n}}\n"
    )
}

pub fn declare() -> String {
    [
        choice::<Algorithm>("Algorithm", "How to search."),
        choice::<Heuristic>("Heuristic", "How to estimate the cost that remains."),
        choice::<Moves>("Moves", "A built-in pattern of moves."),
        choice::<Corners>("Corners", "When a diagonal step may pass walls."),
        choice::<Edge>("Edge", "What lies between two cells that share a side."),
        choice::<Axis>("Axis", "An axis of a map."),
        choice::<Up>("Up", "Which way is up for a walker."),
        query_options(),
    ]
    .concat()
}
