//! Values from a host language become the right settings, or an error that names the cause.

use Value::{Bool, List, Nil, Number, Table, Text};
use gridleap::{Algorithm, Axis, ErrorKind, Map, Movement, Offset, Point};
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
    let mut options = QueryOptions::default();
    for (name, value) in [("maxCost", Number(3.0)), ("UNIT_SIZE", Nil)] {
        assert_eq!(options.take(Call::Find, name, &value).unwrap(), None);
    }
    assert_eq!(options, QueryOptions { max_cost: Some(3.0), ..Default::default() });
    let index = IndexOptions::read(&entries(&[("memory", Number(9.0)), ("mine", Bool(true))]), &["mine"]).unwrap();
    assert_eq!(index.max_bytes, Some(9));
}

#[test]
fn a_function_is_handed_back_to_the_binding() {
    let mut options = QueryOptions::default();
    assert_eq!(options.take(Call::Find, "heuristic", &Value::Function).unwrap(), Some(Callback::Heuristic));
    assert_eq!(options.take(Call::Field, "stepRule", &Value::Function).unwrap(), Some(Callback::StepRule));
    assert_eq!(options.take(Call::Batch, "step_rule", &Nil).unwrap(), None);
    let mut refusal = |call, name, value| options.take(call, name, &value).unwrap_err().to_string();
    assert_eq!(refusal(Call::Find, "step_rule", Bool(true)), "step_rule must be a function, not true");
    assert_eq!(
        refusal(Call::Batch, "step_rule", Value::Function),
        "a function for step_rule cannot be used with a batch"
    );
    assert!(refusal(Call::Find, "cell", Value::Function).starts_with("unknown option"));
    assert!(refusal(Call::Find, "goal", Value::Function).starts_with("unknown option"));
    assert_eq!(options.take_goal(Call::Find, &Value::Function).unwrap(), Some(Callback::Goal));
    let message = options.take_goal(Call::Field, &Value::Function).unwrap_err().to_string();
    assert_eq!(message, "a function for the goal cannot be used with a range or field");
}

#[test]
fn a_set_keeps_to_the_dimensions_of_its_cells() {
    let mut set = CellSet::read("avoid", &List(vec![numbers(&[1.0, 2.0])])).unwrap();
    assert_eq!(set.coordinates().unwrap(), [1, 2]);
    assert!(set.check("avoid", Space::endless(2)).is_ok() && set.check("avoid", Space::endless(3)).is_err());
    assert!(set.add(&[1.5, 2.0]).is_err() && set.add(&[1.0, 2.0, 3.0]).is_err());
    assert!(set.remove(&[1.0, 2.0]).unwrap() && set.add(&[1.0, 2.0, 3.0]).unwrap());
    assert_eq!(set.coordinates().unwrap(), [1, 2, 3]);
}

#[test]
fn a_kind_s_cost_is_a_factor_or_a_wall() {
    let table = entries(&[("1", Number(2.0)), ("2", Nil), ("3", Bool(false)), ("4", Number(f64::INFINITY))]);
    assert_eq!(KindCosts::read("costs", &Table(table)).unwrap().0, [(1, Some(2.0)), (2, None), (3, None), (4, None)]);
    assert_eq!(KindCosts::read("costs", &List(vec![numbers(&[7.0, 3.0])])).unwrap().0, [(7, Some(3.0))]);
    for key in ["256", "-1", "1.5", "water"] {
        let message = KindCosts::read("costs", &Table(entries(&[(key, Nil)]))).unwrap_err().to_string();
        assert!(message.starts_with("a kind must be a whole number from 0 to 255") && message.contains(key));
    }
}

#[test]
fn an_unknown_name_lists_the_choices() {
    let message = Algorithm::parse("best").unwrap_err().to_string();
    assert_eq!(message, r#"unknown algorithm "best"; use one of auto, astar, dijkstra, bfs, dfs, jps, theta"#);
    let message = QueryOptions::default().take(Call::Connected, "size", &Nil).unwrap_err().to_string();
    assert!(message.starts_with(r#"unknown option "size"; use one of unit_size, footprint, avoid"#), "{message}");
    assert!(message.ends_with("step_rule, choose_moves") && !message.contains("nearest"), "{message}");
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
