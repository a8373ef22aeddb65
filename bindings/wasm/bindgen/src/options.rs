//! TypeScript's declarations of the facade's options and names.

use gridleap::{Algorithm, Corners, Edge, Heuristic, IndexKind, Reason, Status};
use gridleap_formats::Layout;
use gridleap_host::{
    Call, FromValue, IndexOptions, Kind, MapOptions, MoveOptions, Moves, Options, ProfileOptions, QueryOptions, Spec,
    WorldOptions,
};

const CELL: &str = "readonly number[] | { readonly x: number; readonly y: number; readonly z?: number }";

pub fn declarations() -> String {
    macro_rules! choices {
        ($($name:ident),*) => { [$((stringify!($name), $name::kind())),*] };
    }
    let choices = choices![Algorithm, Corners, Edge, Heuristic, IndexKind, Layout, Moves, Reason, Status];
    let tables = [
        ("MoveOptions", MoveOptions::specs()),
        ("MapOptions", MapOptions::specs()),
        ("WorldOptions", WorldOptions::specs()),
        ("ProfileOptions", ProfileOptions::specs()),
        ("FormatOptions", gridleap_formats::Options::specs()),
        ("IndexBudget", IndexOptions::specs()),
        ("PlanOptions", gridleap_host::PlanOptions::specs()),
        ("QueryOptions", QueryOptions::specs(Call::Find)),
        ("FieldOptions", QueryOptions::specs(Call::Field)),
        ("UnitOptions", QueryOptions::specs(Call::Connected)),
        ("SightOptions", QueryOptions::specs(Call::Sight)),
        ("Callbacks", QueryOptions::specs(Call::Price)),
    ];
    let choices = choices.map(|(name, kind)| format!("export type {name} = {};\n", spell(&kind)));
    choices.concat() + &tables.map(|(name, specs)| format!("export interface {name} {}\n", fields(&specs))).concat()
}

fn fields(specs: &[Spec]) -> String {
    let field =
        |Spec { name, help, kind }: &Spec| format!("  /** {} */\n  {}?: {};\n", camel(help), camel(name), spell(kind));
    format!("{{\n{}}}", specs.iter().map(field).collect::<String>())
}

fn camel(text: &str) -> String {
    let mut parts = text.split('_');
    parts.next().into_iter().map(String::from).chain(parts.map(|part| part[..1].to_uppercase() + &part[1..])).collect()
}

fn spell(kind: &Kind) -> String {
    let either = |types: Vec<String>| types.join(" | ");
    let choice =
        |name: &&str| if name.parse::<u8>().is_ok() { format!("{name} | {name:?}") } else { format!("{name:?}") };
    match kind {
        Kind::Flag => "boolean".into(),
        Kind::Count | Kind::Number => "number".into(),
        Kind::Text => "string".into(),
        Kind::Label => "string | number".into(),
        // A function that forgets to return is a mistake, so nothing is no answer.
        Kind::Nil => "never".into(),
        Kind::Position => "readonly number[]".into(),
        Kind::Choice(names) => either(names.iter().map(choice).collect()),
        Kind::Either(kinds) => either(kinds.iter().map(spell).collect()),
        Kind::Pair(kind) => format!("readonly [{0}, {0}]", spell(kind)),
        Kind::List(kind) => format!("readonly ({})[]", spell(kind)),
        Kind::Costs(key) if **key == Kind::Label => "Record<string, number>".into(),
        Kind::Costs(key) if **key == Kind::Count => {
            "Readonly<Record<number, number | null>> | Iterable<readonly [number, number | null]>".into()
        }
        Kind::Costs(_) => format!("Iterable<readonly [{CELL}, number]>"),
        Kind::Table(_, specs) => fields(specs),
        // The one class is `CellSet`. It is compiled after these types, and any other iterable of cells serves too.
        Kind::Handle(_) => format!("Iterable<{CELL}>"),
        Kind::Function(1, answer) => format!("((cell: number[]) => {})", spell(answer)),
        Kind::Function(_, answer) => format!("((from: number[], to: number[]) => {})", spell(answer)),
    }
}
