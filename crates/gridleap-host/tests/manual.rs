//! The manual's page of options has everything that the tables declare.

use gridleap_host::*;

const PAGE: &str = include_str!("../../../docs/options.md");

/// Whether the first column of one of the page's tables names an option.
fn has_row(name: &str) -> bool {
    let mut first_cells = PAGE.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    first_cells.any(|cell| cell.contains(&format!("`{name}`")))
}

/// The names that the page lacks, of an option and of the settings and choices inside it.
fn missing(spec: &Spec) -> Vec<&'static str> {
    (!has_row(spec.name)).then_some(spec.name).into_iter().chain(missing_inside(&spec.kind)).collect()
}

fn missing_inside(kind: &Kind) -> Vec<&'static str> {
    match kind {
        Kind::Choice(names) => names.iter().copied().filter(|name| !PAGE.contains(&format!("`{name}`"))).collect(),
        Kind::Table(_, specs) => specs.iter().flat_map(missing).collect(),
        Kind::Either(kinds) => kinds.iter().flat_map(missing_inside).collect(),
        Kind::List(item) | Kind::Pair(item) => missing_inside(item),
        _ => vec![],
    }
}

#[test]
fn every_option_is_in_the_manual() {
    let tables = [
        FileOptions::specs(),
        WorldOptions::specs(),
        ProfileOptions::specs(),
        IndexOptions::specs(),
        PlanOptions::specs(),
        QueryOptions::specs(Call::Any),
    ];
    let names: Vec<_> = tables.iter().flatten().flat_map(missing).collect();
    assert!(names.is_empty(), "docs/options.md lacks {names:?}");
}
