//! Values from a host language become the right settings, or an error that names the cause.

use Value::{Bool, List, Nil, Number, Table, Text};
use gridleap::{Algorithm, Axis, Cell, ErrorKind, Finder, Map, Movement, Offset, Point, Query};
use gridleap_host::*;

fn numbers(numbers: &[f64]) -> Value {
    List(numbers.iter().copied().map(Number).collect())
}

fn entries(entries: &[(&str, Value)]) -> Vec<(String, Value)> {
    entries.iter().map(|(name, value)| (name.to_string(), value.clone())).collect()
}

fn movement(given: &[(&str, Value)]) -> Result<Movement> {
    MoveOptions::read(&entries(given), &[])?.movement(&Movement::default())
}

#[test]
fn names_are_read_in_any_spelling() {
    assert_eq!(Algorithm::parse("A_Star").unwrap(), Algorithm::AStar);
    assert_eq!(Moves::parse("HEX_ODD_R").unwrap().name(), "hex-odd-r");
    assert_eq!(parse_wrap("XY").unwrap(), [Axis::X, Axis::Y]);
    let given = entries(&[("maxCost", Number(3.0)), ("UNIT_SIZE", Nil), ("mine", Bool(true))]);
    assert_eq!(
        QueryOptions::read(&given, &["mine"]).unwrap(),
        QueryOptions { max_cost: Some(3.0), ..Default::default() }
    );
}

#[test]
fn an_unknown_name_lists_the_choices() {
    let message = Algorithm::parse("best").unwrap_err().to_string();
    assert_eq!(message, r#"unknown algorithm "best"; use one of auto, astar, dijkstra, bfs, dfs, jps, theta"#);
    let message = SpreadOptions::read(&entries(&[("size", Nil)]), &["rule"]).unwrap_err().to_string();
    assert_eq!(message, r#"unknown option "size"; use one of unit_size, max_cost, max_expansions, rule"#);
    assert!(parse_wrap("both").unwrap_err().to_string().contains("xy"));
}

#[test]
fn a_bad_position_gives_the_value_and_the_bounds() {
    let space = Space::of(&Map::open([3, 1]).unwrap());
    assert_eq!(space.point("the start", &[2.0, -0.0]).unwrap(), Point::new(2, 0, 0));
    for (given, written, kind) in [
        (&[64.0, 32.0][..], "64,32", ErrorKind::OutOfBounds),
        (&[4294967296.0, 0.0], "4294967296,0", ErrorKind::OutOfBounds),
        (&[1.5, 0.0], "1.5,0", ErrorKind::Invalid),
        (&[f64::NAN, 0.0], "NaN,0", ErrorKind::Invalid),
        (&[1.0], "1", ErrorKind::Invalid),
        (&[1.0, 0.0, 0.0], "1,0,0", ErrorKind::Invalid),
    ] {
        let error = space.point("the start", given).unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("the start {written} ")) && message.ends_with("from 0,0 to 2,0"),
            "{message}"
        );
        assert_eq!(error.kind(), Some(kind));
    }
    assert!(space.points("a goal", &[0.0, 0.0, 1.0]).is_err());
}

#[test]
fn sizes_and_counts_are_whole_and_within_the_limits() {
    assert_eq!(size(&[3.0, 2.0]).unwrap(), [3, 2]);
    assert_eq!(size(&[1e5, 1e5]).unwrap_err().kind(), Some(ErrorKind::TooLarge));
    assert_eq!(size(&[4294967297.0, 0.0]).unwrap_err().kind(), Some(ErrorKind::TooLarge));
    assert_eq!(count("the budget", f64::INFINITY).unwrap(), u64::MAX);
    assert!([-1.0, 0.5, f64::NAN].iter().all(|&bad| count("the budget", bad).is_err()));
}

#[test]
fn offsets_take_details_and_patterns_do_not_mix() {
    let blink = Table(entries(&[("to", numbers(&[5.0, 0.0])), ("cost", Number(2.0)), ("leap", Bool(true))]));
    let offsets = ("offsets", List(vec![numbers(&[1.0, 0.0]), blink]));
    let expected = Movement::offsets([(1, 0).into(), Offset::from((5, 0)).leap().cost(2.0)]);
    assert_eq!(movement(std::slice::from_ref(&offsets)).unwrap(), expected);
    assert_eq!(movement(&[offsets.clone(), ("moves", Number(4.0))]).unwrap_err().kind(), Some(ErrorKind::Conflict));
    assert!(movement(&[offsets, ("alternate", Text("y".into()))]).is_err());
    assert!(movement(&[("leap", Bool(true))]).is_err());
    let message = movement(&[("step_costs", numbers(&[10.0]))]).unwrap_err().to_string();
    assert_eq!(message, "step_costs must be a list of two, not [10]");
}

#[test]
fn a_world_needs_its_cheapest_cost_before_it_gives_costs() {
    let find = |cheapest| {
        let world = World::new(&WorldOptions { cheapest, ..Default::default() }).unwrap();
        Finder::new().find(&world.scene(|_| Ok(Cell::Open(2.0))), &Query::new((-1, 0), (2, 0)))
    };
    assert!(find(None).unwrap_err().to_string().contains("`cheapest`"));
    assert_eq!(find(Some(2.0)).unwrap().cost(), Some(6.0));
}

#[test]
fn fields_and_events_become_flat_arrays() {
    let map = Map::from_text(".#\n..").unwrap().with_origin((-1, 5)).unwrap();
    let field = map.field([(0, 6)]).unwrap();
    let (field, mut costs, mut flow) = (field.on(&map).unwrap(), [0.0; 4], [9; 8]);
    flat::write_costs(&field, map.bounds(), &mut costs);
    flat::write_flow(&field, map.bounds(), 2, &mut flow);
    assert_eq!((costs, flow), ([2.0, f64::INFINITY, 1.0, 0.0], [0, 1, 0, 0, 1, 0, 0, 0]));
    assert_eq!(flat::Reached::new(&field, 2).costs.iter().sum::<f64>(), 3.0);

    let mut events = flat::Events::default();
    let query = Query::new((-1, 5), (0, 6)).algorithm(Algorithm::AStar);
    Finder::new().find_observed(&map, &query, events.observer(2)).unwrap();
    assert_eq!((events.kinds.last(), events.g.last()), (Some(&2), Some(&2.0)));
    assert!(events.cells.ends_with(&[0, 6]) && events.parents.ends_with(&[-1, 6]));
}

#[test]
fn a_panic_becomes_an_error() {
    let error = guard::<(), Error>(|| panic!("lost {}", 1 + 1)).unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (None, "this is a bug in gridleap: lost 2"));
}
