//! Python's types for options are the ones that the tables give.

use gridleap_host::*;
use std::collections::BTreeSet;

const STUB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/python/gridleap/_options.py");
const IMPORTS: &str = "\
# Generated from the tables of options: REWRITE_STUBS=1 cargo test -p gridleap-host --test stubs
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

";
const ALIASES: &str = "\
Position: TypeAlias = Sequence[int | np.integer[Any]] | NDArray[np.integer[Any]]
Cell: TypeAlias = tuple[int, ...]
";

/// Writes the types, and leaves out of each the options that it inherits.
#[derive(Default)]
struct Stub {
    text: String,
    handles: BTreeSet<&'static str>,
    classes: Vec<(&'static str, Vec<Spec>)>,
}

impl Stub {
    fn class(&mut self, name: &'static str, specs: Vec<Spec>) {
        let is_part = |class: &&(&str, Vec<Spec>)| class.1.iter().all(|spec| specs.contains(spec));
        let base = self.classes.iter().filter(is_part).max_by_key(|class| class.1.len()).cloned();
        let (base, inherited) = base.unwrap_or(("TypedDict", vec![]));
        let own = specs.iter().filter(|spec| !inherited.contains(spec));
        let fields: String = own.map(|spec| format!("    {}: {}\n", spec.name, self.option(&spec.kind))).collect();
        self.text += &format!("\n\nclass {name}({base}, total=False):\n{fields}");
        self.classes.push((name, specs));
    }

    fn option(&mut self, kind: &Kind) -> String {
        self.hint(kind) + " | None"
    }

    fn hint(&mut self, kind: &Kind) -> String {
        match kind {
            Kind::Flag => "bool | np.bool_".into(),
            Kind::Count => "int".into(),
            Kind::Number => "float".into(),
            Kind::Text => "str".into(),
            Kind::Label => "str | int".into(),
            Kind::Position => "Position".into(),
            Kind::Nil => "None".into(),
            Kind::Choice(names) => match Vec::from_iter(names.iter().copied().filter(|it| it.parse::<u8>().is_ok())) {
                numbers if numbers.is_empty() => "str".into(),
                numbers => format!("Literal[{}] | str", numbers.join(", ")),
            },
            Kind::Pair(item) => format!("tuple[{0}, {0}]", self.hint(item)),
            Kind::List(item) => format!("Iterable[{}]", self.hint(item)),
            Kind::Costs(key) if **key == Kind::Count => "Mapping[Any, float | None]".into(),
            Kind::Costs(_) => "Mapping[Any, float]".into(),
            Kind::Handle(class) => {
                self.handles.insert(class);
                class.to_string()
            }
            Kind::Function(cells, answer) => {
                format!("Callable[[{}], {}]", vec!["Cell"; *cells].join(", "), self.hint(answer))
            }
            Kind::Either(kinds) => kinds.iter().map(|kind| self.hint(kind)).collect::<Vec<_>>().join(" | "),
            Kind::Table(name, specs) => {
                if self.classes.iter().all(|class| class.0 != *name) {
                    self.class(name, specs.clone());
                }
                name.to_string()
            }
        }
    }
}

#[test]
fn the_python_stub_is_current() {
    let mut stub = Stub::default();
    for (name, specs) in [
        ("MoveOptions", MoveOptions::specs()),
        ("MapOptions", MapOptions::specs()),
        ("FileOptions", FileOptions::specs()),
        ("WorldOptions", WorldOptions::specs()),
        ("ProfileOptions", ProfileOptions::specs()),
        ("IndexOptions", IndexOptions::specs()),
        ("PlanOptions", PlanOptions::specs()),
        ("PriceOptions", QueryOptions::specs(Call::Price)),
        ("SightOptions", QueryOptions::specs(Call::Sight)),
        ("ConnectedOptions", QueryOptions::specs(Call::Connected)),
        ("FieldOptions", QueryOptions::specs(Call::Field)),
        ("FindOptions", QueryOptions::specs(Call::Find)),
        ("BatchOptions", QueryOptions::specs(Call::Batch)),
    ] {
        stub.class(name, specs);
    }
    let handles = Vec::from_iter(stub.handles).join(", ");
    let handles = if handles.is_empty() { handles } else { format!("from gridleap._native import {handles}\n\n") };
    let text = [IMPORTS, &handles, ALIASES, &stub.text].concat();
    if std::env::var_os("REWRITE_STUBS").is_some() {
        std::fs::write(STUB, &text).unwrap();
    }
    assert!(std::fs::read_to_string(STUB).unwrap() == text, "its first line says how to rewrite {STUB}");
}
