//! What the table of cases cannot script: arrays, failures and threads.

use gridleap::{Algorithm, Cell, ErrorKind, Map, Point};
use gridleap_host::*;

fn source(text: &str) -> Source {
    Source::new(Map::from_text(text).unwrap(), &MapOptions::default()).unwrap()
}

fn distance(source: &Source, goal: (i32, i32)) -> Option<f64> {
    let finders = Finders::default();
    Searcher::new(source, &(), &finders).distance(Point::default(), &[goal.into()], &QueryOptions::default()).unwrap()
}

/// A step rule.
struct Rule<F>(F);

impl<F: Fn() -> gridleap::Result<Value>> Functions for Rule<F> {
    fn has(&self, callback: Callback) -> bool {
        callback == Callback::StepRule
    }

    fn call(&self, _: Callback, _: &[Point]) -> gridleap::Result<Value> {
        self.0()
    }
}

#[test]
fn fields_and_events_become_flat_arrays() {
    let map = Map::from_text(".#\n..").unwrap().with_origin((-1, 5)).unwrap();
    let (area, finders, source) = (map.bounds(), Finders::default(), Source::new(map, &MapOptions::default()).unwrap());
    let on = Searcher::new(&source, &(), &finders);
    let (field, mut costs, mut flow) = (on.field(&[area.max], &QueryOptions::default()).unwrap(), [0.0; 4], [9; 8]);
    field.write_costs(&on, area, &mut costs).unwrap();
    field.write_flow(&on, area, &mut flow).unwrap();
    assert_eq!((costs, flow), ([2.0, f64::INFINITY, 1.0, 0.0], [0, 1, 0, 0, 1, 0, 0, 0]));
    assert_eq!(field.reached(&on).unwrap().costs.iter().sum::<f64>(), 3.0);

    let (options, mut events) = (QueryOptions { algorithm: Algorithm::AStar, ..Default::default() }, vec![]);
    on.find_observed(area.min, &[area.max], &options, Some(&mut events)).unwrap();
    let events = Events::new(&events, 2).unwrap();
    assert_eq!((events.kinds.last(), events.g.last()), (Some(&2), Some(&2.0)));
    assert!(events.cells.ends_with(&[0, 6]) && events.parents.ends_with(&[-1, 6]));
}

#[test]
fn a_list_too_long_for_memory_is_an_error() {
    assert_eq!(arrays::filled(usize::MAX / 4, 0_u8).unwrap_err().kind(), Some(ErrorKind::TooLarge));
}

#[test]
fn a_panic_leaves_a_map_unlocked_with_all_its_cells() {
    let shared = Shared::new(source("...\n.#."), None);
    shared.write().unwrap().edit(|map| map.set((1, 0), 5.0)).unwrap();
    let in_edit =
        shared.write().unwrap().edit(|map| map.paint((0, 0), (2, 0), |at| at.x == 0 || panic!("lost {}", at.x)));
    let finders = Finders::default();
    let in_search = shared.lend(|source| {
        let rule = Rule(|| panic!("lost {}", 1));
        Searcher::new(source, &rule, &finders).find(Point::default(), &[(2, 0).into()], &QueryOptions::default())
    });
    for error in [in_edit.unwrap_err(), in_search.unwrap_err()] {
        assert_eq!((error.kind(), error.to_string().as_str()), (None, "this is a bug in gridleap: lost 1"));
    }
    assert_eq!(distance(&shared.write().unwrap(), (2, 1)), Some(7.0));
}

#[test]
fn a_function_s_answer_is_judged() {
    let (source, finders) = (source(".."), Finders::default());
    let find = |answer: Value| {
        let rule = Rule(|| Ok(answer.clone()));
        Searcher::new(&source, &rule, &finders).distance(Point::default(), &[(1, 0).into()], &QueryOptions::default())
    };
    let answers = [Value::Bool(true), Value::Number(2.0), Value::Nil, Value::Number(f64::INFINITY)];
    assert_eq!(answers.map(|answer| find(answer).unwrap()), [Some(1.0), Some(3.0), None, None]);
    let message = find(Value::Text("yes".into())).unwrap_err().to_string();
    assert_eq!(message, r#"step_rule must return true, false or a cost, not "yes""#);
}

#[test]
fn a_function_that_fails_stops_the_making_of_a_map() {
    let (options, mut asked) = (MapOptions { origin: Some(Position(vec![5.0, 0.0])), ..Default::default() }, vec![]);
    let made = Source::from_fn(&[4, 4], &options, |at| {
        asked.push(at.x);
        if at.x == 6 { Err(Error::invalid("mine")) } else { Ok(Cell::FLOOR) }
    });
    assert_eq!((made.unwrap_err().to_string().as_str(), asked), ("mine", vec![5, 6]));
}

#[test]
fn a_bad_query_is_named_wherever_it_runs() {
    let (source, finders) =
        (Source::new(Map::open([99, 99]).unwrap(), &MapOptions::default()).unwrap(), Finders::default());
    let ends = (0..=99).map(|x| [Point::default(), (x, 98).into()]);
    for threads in [0, 1] {
        let options = QueryOptions { algorithm: Algorithm::Dijkstra, threads, ..Default::default() };
        let error = Searcher::new(&source, &(), &finders).find_many(ends.clone(), &options).unwrap_err();
        assert!(error.to_string().starts_with("query 99: the goal 99,98 is off the map"), "{error}");
    }
}
