//! Options for map files.

use gridleap::{HexLayout, Movement};
use gridleap_formats::{Layout, no_companions, read};
use gridleap_host::{FileOptions, MoveOptions, Moves, Options, Source, Value};

#[test]
fn a_file_takes_a_legend_and_map_settings() {
    let costs = Value::Table(vec![("~".into(), Value::Number(3.0))]);
    let origin = Value::List(vec![Value::Number(-1.0); 2]);
    let given = [("costs".into(), costs), ("moves".into(), Value::Number(4.0)), ("origin".into(), origin)];
    let options = FileOptions::read(&given, &[]).unwrap();
    let file = read("", b".~\n#E\n", &options.file, &mut no_companions).unwrap();
    let source = Source::from_file(&file, &options.map).unwrap();
    assert_eq!(source.goals(), [(0, 0).into()]);
    assert_eq!(source.map().unwrap().find((-1, -1), (0, 0)).unwrap().cost(), Some(4.0));
}

#[test]
fn square_moves_follow_diamonds_and_are_refused_on_hexes() {
    let four = MoveOptions { moves: Some(Moves::Four), step_costs: Some([2.0, 3.0]), ..Default::default() };
    let sides = Movement::staggered(HexLayout::OddR, false).step_costs(2.0, 3.0);
    assert_eq!(four.movement_on(Layout::Staggered(HexLayout::OddR)).unwrap(), sides);
    assert!(four.movement_on(Layout::Hex(HexLayout::OddR)).is_err());
}

#[test]
fn a_step_size_is_refused_on_diamonds() {
    let on_diamonds = |size| {
        MoveOptions { step_size: Some(size), ..Default::default() }.movement_on(Layout::Staggered(HexLayout::OddR))
    };
    assert!(on_diamonds(1.0).is_ok());
    assert_eq!(on_diamonds(2.0).unwrap_err().to_string(), "a step size cannot be used with a staggered map");
}
